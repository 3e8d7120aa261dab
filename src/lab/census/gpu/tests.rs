use super::{
    kernel::{Batch, WORLD_BYTES, source},
    stepped::{Listed, Outcome},
    *,
};
use crate::shader_checks::{Shader, assert_chromium_accepts, assert_layout};

static GO_ON: AtomicBool = AtomicBool::new(false);

/// One rule for each kind of circuit.
const RULES: [&str; 4] = ["life", "B36/S23", "B2/S34H", "B2-a/S12"];

fn every_variant() -> [Shader; 4] {
    RULES.map(|rule| Shader::new(format!("soups of {rule}"), source(rule.parse().unwrap())))
}

#[test]
fn naga_accepts_every_variant_and_they_agree_with_rust() {
    for shader in every_variant() {
        assert_layout!(shader, "Batch", Batch: soups most_passes begun finished ash_blocks);
        assert_layout!(shader, "Outcome", Outcome: passes first_block blocks);
        assert_layout!(shader, "Listed", Listed: place cells);
        assert_eq!(4 * shader.fields_of("World").len(), WORLD_BYTES);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn chromium_accepts_every_variant() {
    assert_chromium_accepts(&every_variant());
}

/// The generation at which each soup is handed over, whose cells must be the CPU's.
fn handed_over(rule: &str, labels: &[String], generations: u64) -> Vec<Option<u64>> {
    let rule = rule.parse().unwrap();
    let soups = || labels.iter().map(|label| NamedSoup::labelled(label));
    let kernel = Kernel::new(Gpu::shared().clone(), &source(rule)).unwrap();
    let stepped = kernel.step(soups(), generations, &GO_ON).unwrap();
    let (mut plane, mut cells) = (Plane::new(rule), Vec::new());
    let check = |(index, soup)| {
        let generation = stepped.read(index, &mut cells)?;
        plane.load(&cells_of(&soup));
        plane.advance(generation);
        assert!(plane.cells() == cells, "{rule}, soup {index}, generation {generation}");
        Some(generation)
    };
    soups().enumerate().map(check).collect()
}

#[test]
fn soups_are_handed_over_with_the_cpus_cells() {
    // There are more soups than worlds, so that some workgroups take a second.
    let labels = Vec::from_iter((0..80).map(|soup| format!("{soup}{}", ["", "/D8_4"][soup % 2])));
    for rule in RULES {
        let generations = handed_over(rule, &labels, 1000);
        assert!(generations.iter().all(|at| at.is_some_and(|at| at <= 1000)), "{rule}");
        assert!(generations.iter().any(|at| *at < Some(500)), "{rule}");
    }
}

#[test]
fn a_soup_that_outgrows_its_table_is_handed_over_as_it_is() {
    let [Some(generation)] = handed_over("seeds", &["a".into()], 4000)[..] else { panic!() };
    assert!((200..1000).contains(&generation), "{generation}");
}

#[test]
fn soups_whose_ash_finds_no_room_are_left_to_the_cpu() {
    let labels = Vec::from_iter((0..48).map(|soup| soup.to_string()));
    let generations = handed_over("B1357/S012345678", &labels, 4000);
    assert!(generations.contains(&None) && generations.iter().any(Option::is_some));
}

#[test]
fn a_kernel_that_gives_wrong_cells_is_refused() {
    let kernel = Kernel::new(Gpu::shared().clone(), &source("B36/S23".parse().unwrap())).unwrap();
    let refusal = SoupStepper::checked(kernel, Rule::LIFE).err().unwrap();
    assert!(refusal.to_string().contains("wrong cells"), "{refusal}");
}
