//! The gallery in the window's language. The English stands in the patterns' own files.

use super::locale::Text;
use crate::pattern::gallery::{Entry, Group, Showpiece};

impl Entry {
    /// In this thread's language.
    pub(crate) fn title(&self) -> String {
        self.words().0.to_string()
    }

    /// One line, in this thread's language.
    pub(crate) fn description(&self) -> String {
        self.words().1.to_string()
    }

    /// The title and the description, for whichever thread comes to show them.
    pub(crate) fn words(&self) -> (Text, Text) {
        let notes = self.pattern().map(|pattern| pattern.notes).unwrap_or_default();
        let title = notes.name.as_deref().unwrap_or(self.name);
        let description = notes.comments.first().map_or("", String::as_str);
        (Text::name("pattern", title), Text::about("pattern", title, description))
    }
}

impl Showpiece {
    /// The title and the description, for whichever thread comes to show them.
    pub(crate) fn words(&self) -> (Text, Text) {
        (
            Text::name("showpiece", self.title),
            Text::about("showpiece", self.title, self.description),
        )
    }
}

impl Group {
    /// In this thread's language.
    pub(crate) fn title(self) -> String {
        self.words().to_string()
    }

    fn words(self) -> Text {
        Text::name("group", &self.to_string())
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::{pattern::gallery::ENTRIES, window::locale::Language};

    /// The numbers of a text, in order. Each must be written as its language writes it.
    pub(crate) fn numbers_in(text: &str, language: Language) -> Vec<u128> {
        let words = text.split(|c: char| !c.is_ascii_digit() && !".,".contains(c));
        let number = |digits: &str| {
            let number = language.read_count(digits).unwrap_or_else(|| panic!("{digits}: {text}"));
            assert_eq!(language.grouped(number), digits, "{text}");
            number
        };
        let words = words.map(|word| word.trim_matches(['.', ',']));
        words.filter(|word| !word.is_empty()).map(number).collect()
    }

    /// Fails unless every language has these words, with the same numbers in them.
    pub(crate) fn assert_translated(words: &Text) {
        let as_in = |language: Language| {
            language.make_current();
            let text = words.to_string();
            Language::ENGLISH.make_current();
            // A rule such as B3/S12345 is the same in every language.
            let (rules, prose): (Vec<_>, Vec<_>) =
                text.split(' ').partition(|it| it.contains("/S"));
            (rules.concat().replace(['.', ',', ':'], ""), numbers_in(&prose.join(" "), language))
        };
        for language in Language::all().filter(|&language| language != Language::ENGLISH) {
            assert!(words.is_in(language), "{language:?} lacks {words:?}");
            assert_eq!(as_in(language), as_in(Language::ENGLISH), "{language:?}: {words:?}");
        }
    }

    #[test]
    fn every_language_has_the_whole_gallery() {
        for entry in ENTRIES {
            let (title, description) = entry.words();
            [title, description, entry.group.words()].iter().for_each(assert_translated);
            assert_eq!(ENTRIES.iter().filter(|other| other.title() == entry.title()).count(), 1);
        }
        for (title, description) in crate::pattern::gallery::SHOWPIECES.iter().map(Showpiece::words)
        {
            [title, description].iter().for_each(assert_translated);
        }
        Language::named("es").unwrap().make_current();
        let acorn = crate::pattern::gallery::find("acorn").unwrap();
        assert_eq!([acorn.title(), acorn.group.title()], ["Bellota", "Matusalenes"]);
        assert!(acorn.description().contains("5.206"));
    }
}
