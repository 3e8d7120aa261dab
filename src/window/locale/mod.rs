//! The window's languages. Each is a folder of Fluent files in `locales/`.
//!
//! The language belongs to the thread that shows the window. Other threads describe what they have
//! to say as a [`Text`], which becomes words only when it is shown.

mod numbers;
#[cfg(test)]
mod tests;
mod text;

use std::{cell::Cell, sync::LazyLock};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use include_dir::{Dir, include_dir};

pub(crate) use text::{Argument, Text, slug, text, tr};

static FOLDERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/locales");
static CATALOGUES: LazyLock<Vec<(Language, Catalogue)>> = LazyLock::new(|| {
    Language::all().map(|language| (language, language.load_catalogue())).collect()
});

thread_local! {
    static CURRENT: Cell<Language> = const { Cell::new(Language::ENGLISH) };
}

/// All the messages of one language.
type Catalogue = FluentBundle<FluentResource>;

/// It holds the name of its folder, such as `es`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Language(&'static str);

impl Language {
    pub(crate) const ENGLISH: Self = Self("en");

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        FOLDERS.dirs().filter_map(|folder| folder.path().to_str()).map(Self)
    }

    /// The language of a tag such as `es`, `es-MX` or `es_AR.UTF-8`.
    pub(crate) fn named(tag: &str) -> Option<Self> {
        let code = tag.trim().split(['-', '_', '.']).next()?;
        Self::all().find(|language| language.0.eq_ignore_ascii_case(code))
    }

    /// The first of the user's preferred languages that there is a folder for.
    pub(crate) fn of_system() -> Self {
        sys_locale::get_locales().find_map(|tag| Self::named(&tag)).unwrap_or(Self::ENGLISH)
    }

    pub(crate) fn current() -> Self {
        CURRENT.get()
    }

    /// Makes it the language of this thread.
    pub(crate) fn make_current(self) {
        CURRENT.set(self);
    }

    pub(crate) fn code(self) -> &'static str {
        self.0
    }

    /// What its speakers call it.
    pub(crate) fn own_name(self) -> String {
        self.message("language-name", None, None).unwrap_or_else(|| self.0.into())
    }

    fn files(self) -> impl Iterator<Item = &'static str> {
        let files = FOLDERS.get_dir(self.0).into_iter().flat_map(Dir::files);
        files.filter_map(|file| file.contents_utf8())
    }

    /// Tests find a file's mistakes. Here they only cost the messages that they are in.
    fn load_catalogue(self) -> Catalogue {
        let mut catalogue = Catalogue::new_concurrent(self.0.parse().into_iter().collect());
        // The fonts have no glyphs for the marks that isolate an argument's direction.
        catalogue.set_use_isolating(false);
        catalogue.set_formatter(Some(|value, _| match value {
            FluentValue::Number(number) => Some(Self::current().grouped(number.value)),
            _ => None,
        }));
        for file in self.files() {
            let messages = FluentResource::try_new(file.into()).unwrap_or_else(|(read, _)| read);
            catalogue.add_resource_overriding(messages);
        }
        catalogue
    }

    fn message(
        self,
        id: &str,
        attribute: Option<&str>,
        arguments: Option<&FluentArgs<'_>>,
    ) -> Option<String> {
        let (_, catalogue) = CATALOGUES.iter().find(|(language, _)| *language == self)?;
        let message = catalogue.get_message(id)?;
        let pattern = match attribute {
            Some(attribute) => message.get_attribute(attribute)?.value(),
            None => message.value()?,
        };
        Some(catalogue.format_pattern(pattern, arguments, &mut Vec::new()).into())
    }
}
