//! Numbers, as each language writes them. One that another language would write is refused.

use super::Language;
use crate::grid::count;

impl Language {
    /// The marks between thousands and before a fraction.
    fn marks(self) -> (char, char) {
        let mark = |id| self.message(id, None, None)?.chars().next();
        (mark("thousands-mark").unwrap_or(','), mark("decimal-mark").unwrap_or('.'))
    }

    /// -1234567.5 as -1,234,567.5 in English.
    pub(crate) fn grouped(self, number: impl ToString) -> String {
        let (text, (thousands, decimal)) = (number.to_string(), self.marks());
        let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
        let mut written = String::new();
        for (index, digit) in whole.char_indices() {
            let follows_digit = written.ends_with(|last: char| last.is_ascii_digit());
            if follows_digit && (whole.len() - index).is_multiple_of(3) {
                written.push(thousands);
            }
            written.push(digit);
        }
        written.extend(fraction.chars().map(|letter| if letter == '.' { decimal } else { letter }));
        written
    }

    /// As [`Language::grouped`], or as `1.2346e30` where that would be too long to read.
    pub(crate) fn compact(self, number: impl ToString) -> String {
        const MOST_DIGITS: usize = 15;
        let digits = number.to_string();
        match digits.parse::<f64>() {
            Ok(rounded) if digits.len() > MOST_DIGITS => self.grouped(format!("{rounded:.4e}")),
            _ => self.grouped(digits),
        }
    }

    /// A whole number in any of the spellings of [`count`].
    pub(crate) fn read_count(self, text: &str) -> Option<u128> {
        count::parse(&self.with_english_marks(text)?).ok()
    }

    /// A number that may have a sign and a fraction.
    pub(crate) fn read_decimal(self, text: &str) -> Option<f64> {
        let text = self.with_english_marks(text)?;
        let (sign, digits) = match text.strip_prefix(['-', '−']) {
            Some(digits) => ("-", digits),
            None => ("", text.as_str()),
        };
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let whole = if whole.is_empty() && !fraction.is_empty() { "0" } else { whole };
        format!("{sign}{}.{fraction}", count::parse(whole).ok()?).parse().ok()
    }

    /// Any language may set off thousands with spaces.
    fn with_english_marks(self, text: &str) -> Option<String> {
        let (thousands, decimal) = self.marks();
        let parts: Vec<_> = text.split('^').map(str::trim).collect();
        let english = |letter: char| match letter {
            _ if letter == decimal => Some('.'),
            _ if letter == thousands || letter.is_whitespace() => Some(','),
            ',' | '.' => None,
            _ => Some(letter),
        };
        let text: String = parts.join("^").chars().map(english).collect::<Option<_>>()?;
        // 0,125 is a fraction in some other language, and never a hundred and twenty-five.
        (!text.trim_start_matches(['-', '−']).starts_with("0,")).then_some(text)
    }
}
