//! Finding the pattern that a name stands for.

use std::path::Path;

use super::{Showpiece, USUAL_SEED};
use crate::{
    error::{Error, Result},
    pattern::{Pattern, format::is_apgcode},
    rule::Rule,
};

impl Pattern {
    /// Reads what the command line takes as a pattern: a file, a bundled name such as `glider`, an
    /// apgcode, or `soup:NAME`. An existing file wins.
    ///
    /// # Errors
    /// If the name is none of these, or as for [`Pattern::open`].
    pub fn load(name: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::load_for_rule(name.as_ref(), None)?.0)
    }

    /// Also finds the rule that the user has `typed`, whose table may be inside or beside the file.
    pub(crate) fn load_for_rule(name: &Path, typed: Option<&str>) -> Result<(Self, Option<Rule>)> {
        let with_rule = |pattern| Ok((pattern, typed.map(Rule::typed).transpose()?));
        if let Some(code) = name.to_str().filter(|code| is_apgcode(code) && !name.exists()) {
            let refusal = |why| Error::Pattern(format!("cannot use the apgcode {code:?}: {why}"));
            return with_rule(code.parse().map_err(refusal)?);
        }
        if let Some(soup) = soup_name(name) {
            return with_rule(Self::named_soup(soup));
        }
        if let Some(piece) = Showpiece::named(name) {
            return with_rule(piece.pattern(piece.size, USUAL_SEED)?);
        }
        let is_bare_name = name.extension().is_none() && name.components().count() == 1;
        match name.to_str().and_then(super::find) {
            Some(entry) if !name.is_file() => with_rule(entry.pattern()?),
            None if is_bare_name && !name.exists() => Err(Error::Pattern(format!(
                "{name:?} is neither a file nor a bundled pattern: see `cellforge list patterns`"
            ))),
            _ => Self::open_for_rule(name, typed),
        }
    }
}

/// The NAME of `soup:NAME`, unless that is a file.
pub(crate) fn soup_name(pattern: &Path) -> Option<&str> {
    pattern.to_str()?.strip_prefix("soup:").filter(|_| !pattern.exists())
}
