//! The window, on a desktop or in a page. Everything that needs the feature `gui` is here.
//!
//! `app` turns input into commands for the `editor`, and shows what that sends back.

pub(crate) mod app;
mod circuit_words;
pub(crate) mod editor;
pub(crate) mod gallery_words;
pub(crate) mod lesson;
pub(crate) mod locale;
pub(crate) mod render;
pub(crate) mod rule_defaults;
