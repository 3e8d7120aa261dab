#![no_main]

use cellforge_fuzz::check;

const PATTERN: &str = "x = 1, y = 1, rule = T\nA!\n@RULE T\n";
/// The fuzzer would be slow to find these settings by itself.
const STARTS: [&str; 5] = [
    "",
    "@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:rotate4\nvar a={0,1,2}\n",
    "@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:permute\nvar a={0,1}\n",
    "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n",
    "@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n@ICONS\nXPM\n\"2 2 1 1\"\n\"a c #FFFFFF\"\n",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [kind, rest @ ..] = data {
        check(&format!("{PATTERN}{}", STARTS[usize::from(*kind) % STARTS.len()]), rest);
    }
});
