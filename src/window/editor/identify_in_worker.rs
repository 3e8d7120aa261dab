//! Identify in a browser. It cannot give way as it goes, so a worker does it, with a second copy of
//! the program. The other half of this is `web/src/identify.js`.

use std::sync::atomic::{AtomicBool, Ordering};

use wasm_bindgen::prelude::wasm_bindgen;

use super::{event::Findings, identity};
use crate::{
    error::{Error, Result},
    pattern::Pattern,
    platform::Stop,
    window::locale::{Language, Text},
};

#[wasm_bindgen(raw_module = "./identify.js")]
extern "C" {
    type Question;

    #[wasm_bindgen(constructor)]
    fn new(rle: &str, is_selection: bool, language: &str) -> Question;
    /// Gives the answer, or nothing if that has not come after a moment.
    #[wasm_bindgen(method, catch)]
    async fn wait(this: &Question) -> Result<wasm_bindgen::JsValue, wasm_bindgen::JsValue>;
    #[wasm_bindgen(method)]
    fn close(this: &Question);
}

/// As [`identity::find`].
pub(super) async fn find(
    pattern: &Pattern,
    is_selection: bool,
    stop: &AtomicBool,
) -> Result<Findings> {
    let question = Question::new(&pattern.to_rle(), is_selection, Language::current().code());
    let mut answer = Ok(None);
    while answer == Ok(None) && !stop.is_raised() {
        answer = question.wait().await.map(|words| words.as_string());
    }
    question.close();
    let answer = answer.map_err(|why| Error::System(why.as_string().unwrap_or_default()))?;
    let (words, objects): (String, Vec<(String, String)>) =
        serde_json::from_str(&answer.unwrap_or_default()).unwrap_or_default();
    let objects = objects.into_iter().map(|(code, label)| (code, Text::verbatim(label)));
    Ok(Findings { words: Text::verbatim(words), objects: objects.collect() })
}

/// What the worker calls. The answer is JSON: the words, and each object's code and label.
///
/// # Errors
/// With the words for the user, if the pattern cannot be run.
#[wasm_bindgen]
pub async fn identify(rle: String, is_selection: bool, language: String) -> Result<String, String> {
    Language::named(&language).unwrap_or(Language::ENGLISH).make_current();
    let find = async { identity::find(&rle.parse()?, is_selection, &AtomicBool::new(false)).await };
    let Findings { words, objects } = find.await.map_err(|why| why.to_string())?;
    let objects =
        Vec::from_iter(objects.into_iter().map(|(code, label)| (code, label.to_string())));
    serde_json::to_string(&(words.to_string(), objects)).map_err(|why| why.to_string())
}
