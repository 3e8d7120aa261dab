#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    for start in ["", "MAP", "W"] {
        cellforge_fuzz::check_rule(&format!("{start}{text}"));
    }
    cellforge_fuzz::check_rule(&format!("{text}History"));
});
