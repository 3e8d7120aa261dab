//! What an object is called: its apgcode, and its common name if it has one.

use super::{
    cells::{Bounds, Cell},
    orbit::Orbit,
};
use crate::{pattern::format::apgcode_strips, rule::Rule};

/// Catagolue's limit. An object with a longer code is called oversized, as in `ov_p177`.
const LONGEST_CODE: usize = 1280;
/// No symbol of a code stands for more live cells, or for more columns.
const CELLS_A_SYMBOL: usize = 5;
const COLUMNS_A_SYMBOL: usize = 20;
pub(super) const OVERSIZED: &str = "ov_";

/// One of the eight ways to turn or flip a square.
#[derive(Clone, Copy)]
pub(super) struct Symmetry(u8);

impl Symmetry {
    /// Those under which an object is still the same object in this rule.
    pub(super) fn all_of(rule: Rule) -> Vec<Self> {
        let fires: Vec<_> = (0..512).map(|block| rule.fires(block)).collect();
        let holds = |symmetry: &Self| {
            let moved_bits: [_; 9] = std::array::from_fn(|bit| {
                let cell = symmetry.apply(Cell { y: bit as i32 / 3 - 1, x: bit as i32 % 3 - 1 });
                cell.y * 3 + cell.x + 4
            });
            (0..512).all(|block: usize| {
                let moved: usize = (0..9).map(|bit| (block >> bit & 1) << moved_bits[bit]).sum();
                fires[block] == fires[moved]
            })
        };
        (0..8).map(Self).filter(holds).collect()
    }

    fn apply(self, Cell { y, x }: Cell) -> Cell {
        let (y, x) = if self.0 & 4 == 0 { (y, x) } else { (x, y) };
        Cell { y: if self.0 & 2 == 0 { y } else { -y }, x: if self.0 & 1 == 0 { x } else { -x } }
    }
}

/// Of the codes of all phases and orientations, it is the shortest, and then the first in order.
pub(super) fn apgcode(orbit: &Orbit, symmetries: &[Symmetry]) -> String {
    let kind = match orbit.period() {
        period if orbit.moves() => format!("q{period}"),
        1 => format!("s{}", orbit.phases[0].len()),
        period => format!("p{period}"),
    };
    let could_fit = |phase: &&Vec<Cell>| {
        let side = Bounds::of(phase).side() as usize - 1;
        phase.len() <= LONGEST_CODE * CELLS_A_SYMBOL && side <= LONGEST_CODE * COLUMNS_A_SYMBOL
    };
    let codes = orbit.phases.iter().filter(could_fit).flat_map(|phase| {
        symmetries.iter().map(|symmetry| {
            let turned: Vec<_> = phase.iter().map(|&cell| symmetry.apply(cell)).collect();
            let corner = Bounds::of(&turned).low;
            let cells = turned.iter().map(|&cell| cell - corner);
            apgcode_strips(cells.map(|cell| (cell.x as usize, cell.y as usize)))
        })
    });
    match codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))) {
        Some(strips) if strips.len() <= LONGEST_CODE => format!("x{kind}_{strips}"),
        _ => format!("{OVERSIZED}{kind}"),
    }
}

pub(crate) fn common_name(apgcode: &str) -> Option<&'static str> {
    COMMON_NAMES.iter().find(|(code, _)| *code == apgcode).map(|&(_, name)| name)
}

/// What Life's soups most often leave, by the names that LifeWiki and Catagolue use.
pub(super) const COMMON_NAMES: &[(&str, &str)] = &[
    ("xs4_33", "block"),
    ("xs4_252", "tub"),
    ("xs5_253", "boat"),
    ("xs6_696", "beehive"),
    ("xs6_356", "ship"),
    ("xs6_25a4", "barge"),
    ("xs6_39c", "aircraft carrier"),
    ("xs6_bd", "snake"),
    ("xs7_2596", "loaf"),
    ("xs7_25ac", "long boat"),
    ("xs7_178c", "eater 1"),
    ("xs7_3lo", "long snake"),
    ("xs8_6996", "pond"),
    ("xs8_69ic", "mango"),
    ("xs8_25ak8", "long barge"),
    ("xs8_35ac", "long ship"),
    ("xs8_3pm", "shillelagh"),
    ("xs8_312ko", "canoe"),
    ("xs8_178k8", "tub with tail"),
    ("xs8_31248c", "very long snake"),
    ("xs8_32qk", "hook with tail"),
    ("xs9_31ego", "integral sign"),
    ("xs9_178ko", "trans-boat with tail"),
    ("xs9_178kc", "cis-boat with tail"),
    ("xs9_25ako", "very long boat"),
    ("xs9_4aar", "hat"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs10_35ako", "very long ship"),
    ("xs10_32qr", "block on table"),
    ("xs10_69ar", "loop"),
    ("xs10_178kk8", "beehive with tail"),
    ("xs10_g8ka52z01", "very long barge"),
    ("xs11_g8o652z11", "boat tie ship"),
    ("xs11_g0s453z11", "elevener"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs12_raar", "table on table"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs14_69bqic", "paperclip"),
    ("xs14_g88b96z123", "big S"),
    ("xs14_j1u066z11", "block on dock"),
    ("xs15_354cgc453", "moose antlers"),
    ("xs16_g88m996z1221", "bipond"),
    ("xs16_j1u0696z11", "beehive on dock"),
    ("xs16_69egmiczx1", "scorpion"),
    ("xs17_2ege1ege2", "twin hat"),
    ("xs18_rhe0ehr", "dead spark coil"),
    ("xp2_7", "blinker"),
    ("xp2_7e", "toad"),
    ("xp2_318c", "beacon"),
    ("xp2_2a54", "clock"),
    ("xp2_31ago", "bipole"),
    ("xp2_rhewehr", "spark coil"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xp4_37bkic", "mold"),
    ("xp8_gk2gb3z11", "figure eight"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xq4_153", "glider"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xq4_27deee6", "heavyweight spaceship"),
    ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine"),
    ("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine"),
];
