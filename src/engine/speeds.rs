//! Measured speeds, as a table to paste into a report.

use super::Engine;
use crate::{gpu::Gpu, pattern::format::printable, platform::machine, rule::Rule};

/// How fast one engine stepped one world.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Speeds {
    pub(crate) rule: Rule,
    /// The grid, and what was on it if that was not the usual soup.
    pub(crate) world: String,
    pub(crate) engine: Engine,
    pub(crate) kernel: String,
    pub(crate) generations_a_second: f64,
    pub(crate) updates_a_second: f64,
}

/// The version, the processor, the adapter with its driver, and then a row for each of `rows`.
pub(crate) fn markdown<'a>(
    gpu: Option<&Gpu>,
    rows: impl IntoIterator<Item = &'a Speeds>,
) -> String {
    let facts = [
        ("Version", format!("cellforge {}", env!("CARGO_PKG_VERSION"))),
        ("System", machine::system()),
        ("Processor", machine::processor()),
        ("Threads", rayon::current_num_threads().to_string()),
        ("Adapter", gpu.map_or("none".into(), Gpu::description)),
        ("Driver", gpu.map_or("none".into(), Gpu::driver)),
    ];
    let mut text: String =
        facts.iter().map(|(name, fact)| format!("- {name}: {}\n", escaped(fact))).collect();
    text += "\n| Rule | World | Engine | Kernel | Generations/s | Cell updates/s |\n";
    text += "|---|---|---|---|--:|--:|\n";
    for row in rows {
        let cells = [
            row.rule.to_string(),
            row.world.clone(),
            row.engine.to_string(),
            row.kernel.clone(),
            abbreviated(row.generations_a_second),
            abbreviated(row.updates_a_second),
        ];
        text += &format!("| {} |\n", cells.map(|cell| escaped(&cell)).join(" | "));
    }
    text
}

/// Names come from files and drivers, and must not become markup.
fn escaped(words: &str) -> String {
    let mut text = String::new();
    for letter in printable(words).chars() {
        text.extend("\\`*_[]<>|~&$@#".contains(letter).then_some('\\'));
        text.push(if letter.is_whitespace() { ' ' } else { letter });
    }
    text
}

/// A rate to three figures, with k, M, G or T.
pub(crate) fn abbreviated(rate: f64) -> String {
    let thousands = (rate.log10() / 3.0).floor().clamp(0.0, 4.0);
    let scaled = rate / 1000f64.powf(thousands);
    let decimals = (2.0 - scaled.log10().floor()).clamp(0.0, 2.0) as usize;
    format!("{scaled:.decimals$}{}", ["", " k", " M", " G", " T"][thousands as usize])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_text_in_its_own_cell() {
        let row = Speeds {
            rule: Rule::LIFE,
            world: "a|b\n<img> [c](d)".into(),
            engine: Engine::Cpu,
            kernel: "avx2".into(),
            generations_a_second: 1234.0,
            updates_a_second: 5.6e10,
        };
        let report = markdown(None, [&row]);
        let last = report.lines().last().unwrap();
        assert!(
            last.starts_with(r"| B3/S23 | a\|b") && last.contains(r"\<img\> \[c\](d)"),
            "{last}"
        );
        assert!(last.ends_with("| cpu | avx2 | 1.23 k | 56.0 G |"), "{last}");
    }
}
