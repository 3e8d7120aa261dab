//! The rule of a file that has none in its header, and names one in a remark.

use super::{
    setting::Setting,
    text::{Line, is_blank, quoted},
};
use crate::{error::Result, rule::Rule};

/// A line that is longer is no remark about a rule, and is not searched for one.
const LONGEST_REMARK: usize = 1000;
/// Trying a word as a rule is slow, so only this many are tried.
const MOST_WORDS: usize = 100;

#[derive(Clone, Copy)]
struct Mention<'a> {
    line: Line<'a>,
    rule: &'a str,
    /// Whether the line is nothing but `Rule:` and this, which outweighs what prose mentions.
    is_labelled: bool,
}

#[derive(Default)]
pub(super) struct Remarks<'a> {
    mentions: Vec<Mention<'a>>,
    words_tried: usize,
}

impl<'a> Remarks<'a> {
    /// Notes the rules that a line speaks of, as in `Rule: 23/36`, `for B36/S23` or `runs in Seeds`.
    pub(super) fn look_at(&mut self, line: Line<'a>) {
        if self.words_tried > MOST_WORDS || line.text.len() > LONGEST_REMARK {
            return;
        }
        let text = ["#C ", "#D "].iter().find_map(|tag| line.text.strip_prefix(tag));
        let is_gap = |c: char| is_blank(c) || c.is_control() || "!=;()\"".contains(c);
        let words = text.unwrap_or(line.text).split(is_gap);
        let words = words.map(|word| word.trim_start_matches('#').trim_end_matches(['.', ',']));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let is_among =
            |word: &str, all: &[&str]| all.iter().any(|it| word.eq_ignore_ascii_case(it));
        if let [label, rule] = words[..]
            && is_among(label, &["rule:"])
        {
            self.words_tried += 1;
            return self.mentions.push(Mention { line, rule, is_labelled: true });
        }
        // A rule in which a pattern "also" works is not its own.
        for (at, &word) in words.iter().enumerate().take_while(|(_, it)| !is_among(it, &["also"])) {
            let is_announced = match words[..at] {
                [.., verb, "in" | "under"] => is_among(verb, &["run", "runs"]),
                [.., label] => is_among(label, &["rule", "rule:", "rules:"]),
                [] => false,
            };
            let is_notation =
                word.starts_with(['B', 'b']) && word.to_ascii_lowercase().contains("/s");
            if is_announced || is_notation {
                self.words_tried += 1;
                if built_in(word).is_some() {
                    self.mentions.push(Mention { line, rule: word, is_labelled: false });
                }
            }
        }
    }

    /// Gives `setting` the rule that the remarks agree on. If that is only mentioned in passing,
    /// and is not Life, the user is to be told where it is from.
    pub(super) fn apply(&self, setting: &mut Setting) -> Result<Option<String>> {
        let has_label = self.mentions.iter().any(|mention| mention.is_labelled);
        let mut mentions = self.mentions.iter().filter(|it| it.is_labelled == has_label).peekable();
        let Some(&&Mention { line, rule, .. }) = mentions.peek() else { return Ok(None) };
        mentions.try_for_each(|mention| setting.read_rule(mention.line, mention.rule))?;
        Ok((!has_label && setting.rule != Rule::LIFE).then(|| {
            let source = "is taken from this remark; --rule sets another";
            line.warning(format_args!("the rule {} {source}", quoted(rule)))
        }))
    }
}

fn built_in(word: &str) -> Option<Rule> {
    Rule::built_in(word.split(':').next()?).ok()
}
