//! Puts complete WGSL together from the files in `shaders/`. Only a few constants, the rule's
//! circuit and the unrolling are generated.

use std::fmt;

use super::{
    diagram::{Choice, Diagram},
    formula::{Formula, SIGNALS},
    rule_data::{LargerData, margin, weight_bits},
    shape::{Block, Shape, Strip, TEXEL_THREADS, Team},
};
use crate::{
    grid::{Edges, Size},
    rule::{Counted, Family, Larger, Rule, Tree},
};

macro_rules! shader {
    ($name:literal) => {
        include_str!(concat!("../../../shaders/", $name, ".wgsl"))
    };
}

/// How a kernel finds the cells beyond the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Seam {
    Dead,
    /// A torus of whole texels, at least as tall as a kernel's margin.
    Even,
    Ragged,
}

impl Seam {
    pub(super) fn of(edges: Edges, size: Size) -> Self {
        let whole = size.width().is_multiple_of(32) && size.height().is_multiple_of(4);
        match edges {
            Edges::Wrap if whole && size.height() >= 32 => Self::Even,
            Edges::Wrap => Self::Ragged,
            // The stepper gives kernels no other seams than a torus's.
            _ => Self::Dead,
        }
    }
}

/// The entry points of `shaders/step/survey.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum SurveyStage {
    Forget,
    Rate,
    Spread,
}

impl SurveyStage {
    /// In the order in which they run.
    pub(super) const ALL: [Self; 3] = [Self::Forget, Self::Rate, Self::Spread];

    pub(super) fn threads_a_tile(self) -> u32 {
        match self {
            Self::Rate => 8,
            Self::Forget | Self::Spread => 1,
        }
    }
}

/// What is done before a step of Larger than Life. See `shaders/step/sums.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum SumsStage {
    Along,
    /// With the index of its slope.
    Down(usize),
}

/// Everything that a compute pipeline's code depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Program {
    Step { rule: Rule, seam: Seam, shape: Shape },
    Sums { rule: Rule, seam: Seam, stage: SumsStage },
    Survey { planes: usize, stage: SurveyStage },
    Census { rule: Rule },
    Tally,
}

impl Program {
    pub(super) fn entry_point(self) -> &'static str {
        match self {
            Self::Survey { stage: SurveyStage::Forget, .. } => "forget",
            Self::Survey { stage: SurveyStage::Rate, .. } => "rate",
            Self::Survey { stage: SurveyStage::Spread, .. } => "spread",
            Self::Step { .. } | Self::Sums { .. } | Self::Census { .. } | Self::Tally => "main",
        }
    }

    /// Whether it binds a table or the numbers of Larger than Life.
    pub(super) fn takes_rule_data(self) -> bool {
        matches!(self, Self::Step { shape: Shape::Texels, .. } | Self::Sums { .. })
    }

    pub(super) fn wgsl(self) -> String {
        let mut source = Source::default();
        match self {
            Self::Step { rule, seam, shape } => {
                source.grid(rule, seam, shape);
                source.kernel(rule, shape);
            }
            Self::Sums { rule, seam, stage } => {
                source.grid(rule, seam, Shape::Texels);
                if let Some(rule) = rule.larger() {
                    source.sums(rule, Some(stage));
                }
            }
            Self::Survey { planes, .. } => {
                source.number("PLANES", planes as u32);
                source.add(shader!("step/job"));
                source.add(shader!("step/survey"));
            }
            Self::Census { rule } => {
                source.states(rule);
                source.add(shader!("step/census"));
            }
            Self::Tally => source.add(shader!("step/tally")),
        }
        source.text
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step { rule, seam, shape } => write!(f, "step of {rule}, {seam:?}, {shape:?}"),
            Self::Sums { rule, seam, stage } => write!(f, "sums for {rule}, {seam:?}, {stage:?}"),
            Self::Survey { .. } => write!(f, "survey, {}", self.entry_point()),
            Self::Census { rule } => write!(f, "census of {rule}"),
            Self::Tally => f.write_str("tally"),
        }
    }
}

/// The WGSL of another kind of kernel, after these constants and the rule's `Signals` and `fires`.
pub(crate) fn with_circuit(rule: Rule, numbers: &[(&'static str, u32)], kernel: &str) -> String {
    let mut source = Source::default();
    numbers.iter().for_each(|&(name, value)| source.number(name, value));
    source.circuit(rule);
    source.add(kernel);
    source.text
}

#[derive(Default)]
struct Source {
    text: String,
    numbers: Vec<(&'static str, u32)>,
}

impl Source {
    fn flag(&mut self, name: &str, value: bool) {
        self.text += &format!("const {name} = {value};\n");
    }

    fn number(&mut self, name: &'static str, value: u32) {
        self.numbers.push((name, value));
        self.text += &format!("const {name} = {value};\n");
    }

    fn add(&mut self, file: &str) {
        self.text.push('\n');
        self.unroll(&file.lines().collect::<Vec<_>>());
    }

    /// naga unrolls nothing, and an array stays in registers only if its indices are constant.
    fn unroll(&mut self, mut lines: &[&str]) {
        while let [line, rest @ ..] = lines {
            lines = rest;
            let Some((counter, count)) = self.marked_loop(line) else {
                self.text += &format!("{line}\n");
                continue;
            };
            let indent = &line[..line.len() - line.trim_start().len()];
            let closing = format!("{indent}}}");
            let length = rest.iter().take_while(|line| **line != closing).count();
            for value in 0..count {
                self.text += &format!("{indent}{{\n{indent}    const {counter} = {value};\n");
                self.unroll(&rest[..length]);
                self.text += &format!("{closing}\n");
            }
            lines = &rest[length + 1..];
        }
    }

    /// The counter and count of `for (var i = 0; i < COUNT; i++) { // unrolled`.
    fn marked_loop<'a>(&self, line: &'a str) -> Option<(&'a str, u32)> {
        let head = line.trim().strip_suffix("// unrolled")?.strip_prefix("for (var ")?;
        let (counter, rest) = head.split_once(' ')?;
        let (limit, _) = rest.split_once("< ")?.1.split_once(';')?;
        self.numbers.iter().find(|(name, _)| *name == limit).map(|&(_, count)| (counter, count))
    }

    /// What every kernel that steps begins with.
    fn grid(&mut self, rule: Rule, seam: Seam, shape: Shape) {
        self.flag("WRAP", seam != Seam::Dead);
        self.flag("RAGGED", seam == Seam::Ragged);

        self.flag("WALLED", seam == Seam::Dead && rule.describe().can_grow);
        self.number("THREADS", shape.threads());
        self.states(rule);
        self.add(shader!("step/job"));
        self.add(shader!("step/grid"));
    }

    fn states(&mut self, rule: Rule) {
        self.number("PLANES", rule.planes() as u32);
        self.number("LAST_STATE", u32::from(rule.states()) - 1);
        self.add(match rule.family() {
            Family::TwoState => shader!("rule/two_state"),
            Family::Marked(_) if rule.describe().counted == Counted::OddStates => {
                shader!("rule/marked")
            }
            // Of this a table uses only `firing`, for the census.
            Family::Generations { .. } | Family::Table { .. } | Family::Marked(_) => {
                shader!("rule/generations")
            }
            Family::Wireworld => shader!("rule/wireworld"),
        });
    }

    fn circuit(&mut self, rule: Rule) {
        let Some((birth, survival)) = rule.moore_masks() else {
            self.add(shader!("rule/arranged"));
            return self.add(&diagram_function(&Diagram::of(rule)));
        };
        self.add(shader!("rule/counted"));
        if rule.moore_masks() == Rule::LIFE.moore_masks() {
            return self.add(shader!("rule/life"));
        }
        let survival = (rule.family() != Family::Wireworld).then_some(survival);
        let formula = Formula::for_rule(birth, survival).text;
        let parameters = SIGNALS.map(|name| format!("{name}: vec4u")).join(", ");
        self.add(shader!("rule/any_count"));
        self.add(&format!("fn formula({parameters}) -> vec4u {{\n    return {formula};\n}}"));
    }

    fn kernel(&mut self, rule: Rule, shape: Shape) {
        if matches!(shape, Shape::Strip(Strip { is_fused: true, .. })) {
            self.add(shader!("rule/counted"));
            self.add(shader!("rule/life_fused"));
        } else if rule.describe().has_circuit {
            self.circuit(rule);
        }
        if rule.describe().has_circuit {
            self.add(shader!("step/signals"));
        }
        match shape {
            Shape::Texels => self.texels(rule),
            Shape::Strip(strip) => self.strip(strip),
            Shape::Part { block, generations } => {
                self.number("GENERATIONS", generations);
                self.block(block);
                self.add(shader!("step/block_part"));
            }
            Shape::Whole(block) => {
                self.block(block);
                self.add(shader!("step/block_whole"));
            }
        }
    }

    fn texels(&mut self, rule: Rule) {
        self.number("THREADS_ACROSS", TEXEL_THREADS[0]);
        self.add(shader!("step/texels"));
        if let Some(table) = rule.table() {
            self.flag("KEEPS_EMPTY", !rule.fills_empty_space());
            self.add(shader!("step/table"));
            self.add(&walk_function(&table.tree));
        } else if let Some(rule) = rule.larger() {
            self.sums(rule, None);
        }
    }

    /// One of the stages that make the running sums, or else the step that follows them.
    fn sums(&mut self, rule: &Larger, stage: Option<SumsStage>) {
        let ([words, rows], data) = (margin(rule), LargerData::of(rule));
        self.number("MARGIN_WORDS", words);
        self.number("MARGIN_ROWS", rows);
        self.number("WEIGHT_BITS", weight_bits(rule));
        self.number("FIRST_ODD_TAP", data.first_odd_tap);
        self.number("FIRST_BIRTH", data.first_birth);
        self.number("FIRST_SURVIVAL", data.first_survival);
        self.number("FIRST_STATE_WEIGHT", data.first_state_weight);
        self.number("BATCH", 8);
        self.add(shader!("step/sums"));
        match stage {
            Some(SumsStage::Along) => self.add(shader!("step/sums_along")),
            Some(SumsStage::Down(index)) => {
                self.flag("IS_FIRST", index == 0);
                self.add(&format!("const SLOPE = {};", rule.sums.slopes[index]));
                self.add(shader!("step/sums_down"));
            }
            None => self.add(shader!("step/sums_decide")),
        }
    }

    fn block(&mut self, block: Block) {
        self.number("TEXELS", block.texels);
        self.add(shader!("step/block"));
    }

    fn strip(&mut self, strip: Strip) {
        self.number("WORDS", strip.words);
        self.number("KEPT_WORDS", strip.kept_words());
        self.number("GENERATIONS", strip.generations);
        self.add(shader!("step/strip"));
        self.add(match strip.team {
            Team::Solo => shader!("step/team_solo"),
            Team::Subgroup => shader!("step/team_subgroup"),
        });
    }
}

fn diagram_function(diagram: &Diagram) -> String {
    let mut text = String::from("fn circuit(block: array<vec4u, 9>) -> vec4u {\n");
    text += "    let v0 = vec4u();\n    let v1 = ~v0;\n";
    for (value, Choice { input, low, high }) in (2..).zip(&diagram.choices) {
        let cell = format!("block[{input}]");
        text += &format!("    let v{value} = (v{low} & ~{cell}) | (v{high} & {cell});\n");
    }
    text + &format!("    return v{};\n}}", diagram.result)
}

fn walk_function(tree: &Tree) -> String {
    let mut text = String::from("fn walk(block: array<vec4u, 9>) -> vec4u {\n");
    text += &format!("    var node = vec4u({}u);\n", tree.root);
    for place in &tree.places {
        text += &format!("    node = entries(node + block[{place}]);\n");
    }
    text + "    return node;\n}"
}
