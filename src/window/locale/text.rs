//! Something to say, in whichever language it comes to be shown.

use std::fmt;

use fluent_bundle::{FluentArgs, FluentValue};

use super::Language;

/// It prints in the language of the thread that prints it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Text(Words);

#[derive(Clone, Debug, PartialEq)]
enum Words {
    /// An id is a message's name, or `name.attribute`.
    Message {
        id: String,
        arguments: Vec<(&'static str, Argument)>,
    },
    /// Words whose English is data, and which a language may translate.
    Translatable {
        id: String,
        english: String,
    },
    Verbatim(String),
    List {
        items: Vec<Text>,
        separator: &'static str,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Argument {
    Text(Text),
    /// As Rust prints it, so that no digit is lost.
    Number(String),
}

/// The [`Text`] of a message: `text!("saved", file = name)`.
macro_rules! text {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::window::locale::Text::message(
            $id,
            vec![$((stringify!($name), $crate::window::locale::Argument::from($value))),*],
        )
    };
}

/// As [`text!`], but as words in this thread's language.
macro_rules! tr {
    ($($message:tt)+) => { $crate::window::locale::text!($($message)+).to_string() };
}

pub(crate) use text;
pub(crate) use tr;

impl Text {
    pub(crate) fn message(id: impl Into<String>, arguments: Vec<(&'static str, Argument)>) -> Self {
        Self(Words::Message { id: id.into(), arguments })
    }

    /// The name of a rule, a palette or some other `kind` of thing. The rule Day & Night has the
    /// message `rule-day-night`.
    pub(crate) fn name(kind: &str, english: &str) -> Self {
        Self(Words::Translatable { id: id_of(kind, english), english: english.into() })
    }

    /// The description of such a thing, which is its message's attribute `about`.
    pub(crate) fn about(kind: &str, name: &str, english: &str) -> Self {
        let id = format!("{}.about", id_of(kind, name));
        Self(Words::Translatable { id, english: english.into() })
    }

    /// Words that are never translated, such as the user's own.
    pub(crate) fn verbatim(words: impl ToString) -> Self {
        Self(Words::Verbatim(words.to_string()))
    }

    pub(crate) fn list(items: impl IntoIterator<Item = Self>, separator: &'static str) -> Self {
        Self(Words::List { items: items.into_iter().collect(), separator })
    }

    /// Whether a language has the message itself, and need not fall back on English.
    #[cfg(test)]
    pub(crate) fn is_in(&self, language: Language) -> bool {
        match &self.0 {
            Words::Message { id, .. } | Words::Translatable { id, .. } => {
                look_up(language, id, None).is_some()
            }
            Words::Verbatim(_) => true,
            Words::List { items, .. } => items.iter().all(|item| item.is_in(language)),
        }
    }
}

fn id_of(kind: &str, name: &str) -> String {
    format!("{kind}-{}", slug(name))
}

/// An English name in small letters, with hyphens between its words.
pub(crate) fn slug(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join("-").to_lowercase()
}

fn look_up(language: Language, id: &str, arguments: Option<&FluentArgs<'_>>) -> Option<String> {
    match id.split_once('.') {
        Some((id, attribute)) => language.message(id, Some(attribute), arguments),
        None => language.message(id, None, arguments),
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let language = Language::current();
        match &self.0 {
            Words::Message { id, arguments } => {
                let values = arguments.iter().map(|(name, value)| (*name, value.to_fluent()));
                let values: FluentArgs<'_> = values.collect();
                let words = look_up(language, id, Some(&values))
                    .or_else(|| look_up(Language::ENGLISH, id, Some(&values)));
                debug_assert!(words.is_some(), "there is no message {id}");
                f.write_str(words.as_ref().unwrap_or(id))
            }
            Words::Translatable { id, english } => {
                f.write_str(look_up(language, id, None).as_ref().unwrap_or(english))
            }
            Words::Verbatim(words) => f.write_str(words),
            Words::List { items, separator } => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                f.write_str(&items.join(separator))
            }
        }
    }
}

impl std::error::Error for Text {}

impl Argument {
    pub(crate) fn number(number: impl ToString) -> Self {
        Self::Number(number.to_string())
    }

    fn to_fluent(&self) -> FluentValue<'static> {
        /// Fluent chooses a plural by a float, which holds this many digits exactly.
        const MOST_DIGITS: usize = 15;
        match self {
            Self::Text(text) => text.to_string().into(),
            Self::Number(digits) => match digits.parse::<f64>() {
                Ok(number) if digits.len() <= MOST_DIGITS => number.into(),
                _ => Language::current().grouped(digits).into(),
            },
        }
    }
}

impl From<Text> for Argument {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

impl From<String> for Argument {
    fn from(words: String) -> Self {
        Self::Text(Text(Words::Verbatim(words)))
    }
}

impl From<&str> for Argument {
    fn from(words: &str) -> Self {
        String::from(words).into()
    }
}

macro_rules! numbers_are_arguments {
    ($($number:ty),+) => {
        $(impl From<$number> for Argument {
            fn from(number: $number) -> Self {
                Self::number(number)
            }
        })+
    };
}

numbers_are_arguments!(u8, u16, u32, u64, u128, usize, i32, i128, f64);
