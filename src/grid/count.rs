//! Counts as people write them: `1000`, `1,000`, `1_000`, `1e3` and `2^10`.

use std::num::NonZeroU128;

const EXAMPLES: &str = "such as 1000, 1,000, 1_000, 1e9 or 2^30";

enum Problem {
    NotACount,
    TooLarge,
}

pub(crate) fn parse(text: &str) -> Result<u128, String> {
    value(text).map_err(|problem| explain(problem, 0))
}

pub(crate) fn parse_positive(text: &str) -> Result<NonZeroU128, String> {
    let count = value(text).and_then(|count| NonZeroU128::new(count).ok_or(Problem::NotACount));
    count.map_err(|problem| explain(problem, 1))
}

/// For counts that are stepped through one by one.
pub(crate) fn narrowed(count: u128) -> Result<u64, String> {
    count
        .try_into()
        .map_err(|_| format!("the largest count here is {}, one less than 2^64", u64::MAX))
}

fn explain(problem: Problem, least: u128) -> String {
    match problem {
        Problem::NotACount => format!("give a whole number from {least} up, {EXAMPLES}"),
        Problem::TooLarge => "the largest count is one less than 2^128".into(),
    }
}

fn value(text: &str) -> Result<u128, Problem> {
    let text = text.trim();
    if let Some((base, exponent)) = text.split_once('^') {
        power(whole_number(base)?, whole_number(exponent)?)
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        scientific(mantissa, whole_number(exponent)?)
    } else {
        whole_number(text)
    }
}

fn power(base: u128, exponent: u128) -> Result<u128, Problem> {
    let exponent = u32::try_from(exponent).unwrap_or(u32::MAX);
    base.checked_pow(exponent).ok_or(Problem::TooLarge)
}

/// `mantissa` times 10 to the `exponent`, which must come out whole. No digit is rounded.
fn scientific(mantissa: &str, exponent: u128) -> Result<u128, Problem> {
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // A comma here is more likely a decimal comma, as in 1,500e6, than a separator of thousands.
    if whole.is_empty() || mantissa.contains([',', '_']) {
        return Err(Problem::NotACount);
    }
    let fraction = fraction.trim_end_matches('0');
    let digits = whole_number(&format!("{whole}{fraction}"))?;
    let zeros = exponent.checked_sub(fraction.len() as u128).ok_or(Problem::NotACount)?;
    digits.checked_mul(power(10, zeros)?).ok_or(Problem::TooLarge)
}

/// Digits, in groups or not. Commas must set off thousands, so that `1,5` is not taken for 15.
fn whole_number(text: &str) -> Result<u128, Problem> {
    let text = text.strip_prefix('+').unwrap_or(text);
    let has_commas = text.contains(',');
    let groups: Vec<&str> = text.split(if has_commas { ',' } else { '_' }).collect();
    let is_digits = |group: &&str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    let is_thousands = groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    if !groups.iter().all(is_digits) || has_commas && !is_thousands {
        return Err(Problem::NotACount);
    }
    groups.concat().parse().map_err(|_| Problem::TooLarge)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_read_exactly() {
        for (text, count) in [
            ("0", 0),
            (" +007 ", 7),
            ("1,000", 1000),
            ("12,345,678", 12_345_678),
            ("1_0000_0000", 100_000_000),
            ("1e9", 1_000_000_000),
            ("2.50E+3", 2500),
            ("1.0e0", 1),
            ("1.8446744073709551615e19", u64::MAX.into()),
            ("2^30", 1 << 30),
            ("10^19", 10u128.pow(19)),
            ("2^100", 1 << 100),
            ("3e21", 3 * 10u128.pow(21)),
        ] {
            assert_eq!(parse(text), Ok(count), "{text}");
        }
    }

    #[test]
    fn what_is_no_whole_number_or_could_be_misread_is_refused() {
        let texts = "-1 1.5 1.000 1,5 1,0000 1234,567 ,100 1, 1__0 _1 1,000_000 1e e3 .e3 1e-3 \
                     1.25e1 1,500e6 2^ ^2 2^3^4 2^1e1 0x10 inf 1k ٣";
        for text in texts.split(' ').chain([""]) {
            assert!(parse(text).unwrap_err().contains("whole number from 0 up"), "{text}");
        }
        assert!(parse_positive("0e3").unwrap_err().contains("from 1 up"));
    }

    #[test]
    fn a_count_past_the_limit_is_told_the_limit() {
        for text in ["340282366920938463463374607431768211456", "2^128", "4e38", "1e99999999999"] {
            assert!(parse(text).unwrap_err().contains("2^128"), "{text}");
        }
        assert!(narrowed(1 << 64).unwrap_err().contains(&u64::MAX.to_string()));
    }
}
