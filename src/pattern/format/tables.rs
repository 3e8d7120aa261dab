//! Finds the rule that a name stands for, which may be a table in a `.rule` file or in a pattern.

use std::{
    env,
    path::{Path, PathBuf},
    str::FromStr,
};

use super::{
    extension, input,
    text::{Line, Lines, Member, Tables, is_blank, printable, quoted, strip_prefix_in_any_case},
};
use crate::{
    error::{Error, Result},
    grid::{Edges, Size},
    platform::{IS_PAGE, files, golly_rule_folders},
    rule::{NotBuiltIn, Rule},
};

/// A list of folders, written as the system writes `PATH`.
const VARIABLE: &str = "CELLFORGE_RULES";
/// Golly's older files have only the section that their extension names, without its heading.
const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];
/// Follows the name of a table that would otherwise have that of a built-in rule.
const BUILT_IN_ENDING: &str = "-table";
const LONGEST_NAME: usize = 200;

/// The tables that come with cellforge, as examples to copy, each with its name and a description.
pub(crate) const EXAMPLE_TABLES: [(&str, &str, &str); 2] = [
    (
        "Example-Ant",
        include_str!("../../../patterns/tables/Example-Ant.rule"),
        "Langton's ant turns right on dark and left on light. Draw one",
    ),
    (
        "Example-Sandpile",
        include_str!("../../../patterns/tables/Example-Sandpile.rule"),
        "Piles of four grains topple onto their neighbours",
    ),
];

impl<'a> Tables<'a> {
    pub(super) fn beside(file: Option<&'a Path>) -> Self {
        let folder = file.and_then(Path::parent);
        let folder = folder.map(|folder| if folder == "" { Path::new(".") } else { folder });
        Self { folder, ..Self::default() }
    }

    pub(super) fn with_inline(self, inline: Option<&'a (String, usize)>) -> Self {
        Self { inline: inline.map(|(text, lines_before)| (text.as_str(), *lines_before)), ..self }
    }

    pub(super) fn has_typed_rule(&self) -> bool {
        self.chosen.is_some()
    }

    /// The rule of the table that the pattern file holds.
    pub(super) fn inline_rule(&self) -> Option<Result<Rule>> {
        Some(self.find(declared_name(self.inline?.0)?))
    }

    /// Refuses a pattern that holds the table of another rule than its own. Returns a warning if
    /// the table is left out for a reason: the user has chosen, or its name is built in.
    pub(super) fn check_inline(&self, own: Rule) -> Result<Option<String>> {
        let Some((text, lines_before)) = self.inline else { return Ok(None) };
        let (name, rule) = (declared_name(text).unwrap_or_default(), self.chosen.unwrap_or(own));
        let is_its_name =
            |ending| rule.to_string().eq_ignore_ascii_case(&format!("{name}{ending}"));
        if rule.definition().is_some() && (is_its_name("") || is_its_name(BUILT_IN_ENDING)) {
            return Ok(None);
        }
        let table = format!("line {}: the table {}", lines_before + 1, quoted(name));
        if self.has_typed_rule() || is_built_in(name) {
            return Ok(Some(format!("{table} is left out, as the rule is {rule}")));
        }
        let remedy = "delete one, or choose with --rule";
        Err(Error::Pattern(format!("{table} is not the file's rule, {rule}: {remedy}")))
    }

    /// The rule that the user has typed, which unlike a file's may be the path of a table.
    pub(super) fn choose(&mut self, typed: &str) -> Result<Rule> {
        let path = Path::new(typed.trim());
        let rule = if is_table_file(path) { Rule::open(path)? } else { self.find(typed)? };
        self.chosen = Some(rule);
        Ok(rule)
    }

    pub(super) fn find(&self, text: &str) -> Result<Rule> {
        // A saved pattern keeps its table, even if a rule of that name has been built in since.
        let saved =
            self.inline.filter(|_| self.is_saved_table).and_then(|(table, _)| declared_name(table));
        let not_built_in = match Rule::built_in(text) {
            Ok(_) if saved == Some(text.trim()) => NotBuiltIn::Unknown,
            Ok(rule) => return Ok(rule),
            Err(why) => why,
        };
        let name = text.trim();
        let found = if is_table_name(name) { self.find_table(name) } else { None };
        found
            .unwrap_or_else(|| match not_built_in {
                NotBuiltIn::Faulty(reason) => Err(reason),
                NotBuiltIn::Unknown => Err(self.missing(name)),
            })
            .map_err(|reason| Error::of_rule(name, reason))
    }

    fn find_table(&self, name: &str) -> Option<Result<Rule, String>> {
        if let Some(chosen) = self.chosen.filter(|rule| rule.definition().is_some()) {
            return Some(Ok(chosen));
        }
        if let Some((text, lines_before)) = self.inline
            && let Some(own) = declared_name(text).filter(|own| own.eq_ignore_ascii_case(name))
        {
            let inline = compile(text, Some(own), lines_before as isize, None);
            // The window reloads a table whose file is edited, so the same one in a file is better.
            let in_file = self.in_folders(name).filter(|found| found.is_ok() && *found == inline);
            return in_file.or(Some(inline));
        }
        self.in_archive(name).or_else(|| self.in_folders(name)).or_else(|| {
            let (_, text, _) =
                EXAMPLE_TABLES.iter().find(|(own, ..)| own.eq_ignore_ascii_case(name))?;
            Some(compile(text, None, 0, None))
        })
    }

    fn in_archive(&self, name: &str) -> Option<Result<Rule, String>> {
        let Member { name: file, text } = EXTENSIONS.iter().find_map(|ending| {
            self.archived
                .iter()
                .find(|table| table.name.eq_ignore_ascii_case(&format!("{name}.{ending}")))
        })?;
        Some(
            compile_file(Path::new(file), text, None)
                .map_err(|why| format!("{}: {why}", quoted(file))),
        )
    }

    fn in_folders(&self, name: &str) -> Option<Result<Rule, String>> {
        let in_folder = |folder: &PathBuf| {
            EXTENSIONS.iter().find_map(|ending| file_in(folder, format!("{name}.{ending}")))
        };
        let path = self.folders().iter().find_map(in_folder)?;
        Some(open(&path).map_err(|why| format!("{}: {why}", shown(&path))))
    }

    fn folders(&self) -> Vec<PathBuf> {
        let mut folders = Vec::from_iter(self.folder.map(Path::to_path_buf));
        let listed = env::var_os(VARIABLE);
        folders.extend(
            listed
                .iter()
                .flat_map(env::split_paths)
                .filter(|folder| !folder.as_os_str().is_empty()),
        );
        folders.extend(golly_rule_folders());
        folders
    }

    fn missing(&self, name: &str) -> String {
        let start = "it is neither notation such as B3/S23 nor a name in `cellforge list rules`";
        if !is_table_name(name) {
            return format!("{start}, and no rule table can have such a name");
        }
        if IS_PAGE {
            return format!("it is not built in: open its table, {name}.rule, with the pattern");
        }
        let folders: Vec<_> = self.folders().iter().map(|folder| shown(folder)).collect();
        let folders = folders.join(", ");
        format!(
            "{start}, and there is no rule table {name}.rule in {folders} ({VARIABLE} adds folders)"
        )
    }
}

pub(crate) fn is_table_file(path: &Path) -> bool {
    EXTENSIONS.contains(&extension(path).as_str())
}

/// Whether a name can only mean a file within a folder, and can stand in a pattern's header.
fn is_table_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_alphanumeric() || "-_+.'()[]&~^@".contains(c);
    (1..=LONGEST_NAME).contains(&name.len())
        && name.chars().all(is_allowed)
        && !name.starts_with('.')
}

/// The file of this name in a folder, in any letter case, as on Windows and macOS.
fn file_in(folder: &Path, wanted: String) -> Option<PathBuf> {
    let names = files::list(folder).filter_map(|path| Some(path.file_name()?.to_owned()));
    let alike = names.filter(|found| found.eq_ignore_ascii_case(&wanted));
    let best = alike.min_by_key(|found| (*found != *wanted, found.clone()));
    Some(folder.join(best.unwrap_or(wanted.into()))).filter(|path| files::is_file(path))
}

/// What follows `@RULE`, if the line starts so.
pub(super) fn heading(line: Line<'_>) -> Option<&str> {
    let rest = strip_prefix_in_any_case(line.text, "@RULE")?;
    (rest.is_empty() || rest.starts_with(is_blank)).then(|| rest.trim_start())
}

fn declared_name(text: &str) -> Option<&str> {
    Lines::new(text).find_map(heading)?.split(is_blank).next()
}

fn open(path: &Path) -> Result<Rule, String> {
    let file = files::open(path).map_err(|why| why.to_string())?;
    let text = input::read_text(file).map_err(|why| why.to_string())?;
    compile_file(path, &text, Some(files::absolute(path).map_err(|why| why.to_string())?))
}

/// Compiles the text of a file of this name. `file` is where it lies on the disk, if it does.
fn compile_file(path: &Path, text: &str, file: Option<PathBuf>) -> Result<Rule, String> {
    // Patterns find a table by the name of its file, whatever it calls itself.
    let name = path.file_stem().and_then(|stem| stem.to_str()).filter(|stem| is_table_name(stem));
    match extension(path).to_uppercase().as_str() {
        section @ ("TABLE" | "TREE") if declared_name(text).is_none() => {
            // The two headings are not in the file, so its own first line is still line 1.
            compile(&format!("@RULE\n@{section}\n{text}"), name, -2, file)
        }
        _ => compile(text, name, 0, file),
    }
}

/// Compiles a table under `name`, or else under the name that it gives itself.
fn compile(
    text: &str,
    name: Option<&str>,
    lines_before: isize,
    file: Option<PathBuf>,
) -> Result<Rule, String> {
    input::check_limits(text.as_bytes()).map_err(|why| why.to_string())?;
    let mut lines = Lines::new(text);
    let first = lines.find(|&line| heading(line).is_some());
    let first = first.ok_or("a rule table starts with a line of @RULE and its name")?;
    let name = name.or(declared_name(text).filter(|name| is_table_name(name)));
    let name = name.ok_or("@RULE must be followed by a name of letters, digits and hyphens")?;
    // In a saved pattern the bare name would mean the built-in rule.
    let suffix = if is_built_in(name) { BUILT_IN_ENDING } else { "" };
    let mut whole = format!("@RULE {name}{suffix}\n");
    let cleaned = lines.map(|line| printable(line.untrimmed).replace(is_blank, " "));
    for line in cleaned.take_while(|line| declared_name(line).is_none()) {
        whole += line.trim_end();
        whole.push('\n');
    }
    // A table is known by its text, which must be the same after it is saved and read again.
    whole.truncate(whole.trim_end().len() + 1);
    Rule::from_table_text(whole, lines_before + first.number() as isize, file)
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

impl Rule {
    /// Reads a rule table from one of Golly's `.rule` files, or its older `.table` and `.tree` files.
    ///
    /// # Errors
    /// If the file cannot be read, has a fault, whose line the message gives, or would take too
    /// many steps or more than 1 GiB to compile.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        open(path).map_err(|reason| Error::Rule { text: shown(path), reason })
    }

    /// Reads the text of a `.rule` file.
    ///
    /// ```
    /// let text = "@RULE Fall\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n\
    ///             010001\n100000";
    /// assert_eq!(cellforge::Rule::from_table(text)?.to_string(), "Fall");
    /// # Ok::<(), cellforge::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Rule::open`].
    pub fn from_table(text: &str) -> Result<Self> {
        let name = declared_name(text).unwrap_or_default();
        compile(text, None, 0, None).map_err(|reason| Error::of_rule(name, reason))
    }

    /// Reads a rule as `--rule` does: notation, a name or the path of a table, perhaps with a grid
    /// as in `B3/S23:T64,32`. Also returns the size and the edges that such a suffix gives.
    ///
    /// # Errors
    /// If the rule or the grid is one that cellforge lacks.
    pub fn parse_with_grid(text: &str) -> Result<(Self, Option<Size>, Option<Edges>)> {
        let (rule, size, edges) = super::split_off_grid(text)?;
        Ok((Self::typed(rule)?, size, edges))
    }

    /// A rule as the user types it: notation, a name, or the path of a table.
    pub(crate) fn typed(text: &str) -> Result<Self> {
        Tables::default().choose(text)
    }
}

/// Reads notation or a name. A name that is not built in is that of a table, which is looked for in
/// the folders of `CELLFORGE_RULES` and then in an installed Golly's.
impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Tables::default().find(text)
    }
}

/// Whether a name in a file has a meaning without any table.
pub(super) fn is_built_in(name: &str) -> bool {
    Rule::built_in(name).is_ok()
}
