//! `cellforge list`.

use anyhow::Result;

use super::{print, warn};
use crate::{
    gpu::{Adapters, NO_ADAPTER},
    pattern::{
        format::EXAMPLE_TABLES,
        gallery::{ENTRIES, SHOWPIECES, Showpiece},
    },
    platform::turns::block_on,
    rule::{LARGER_PRESETS, PRESETS, Preset, WELL_KNOWN},
};

#[derive(clap::Args)]
pub(super) struct Args {
    what: What,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum What {
    /// Names that can stand for a pattern file
    Patterns,
    /// Names for --rule
    Rules,
    /// Names for --adapter, best first
    Adapters,
}

pub(super) fn run(args: &Args) -> Result<()> {
    match args.what {
        What::Patterns => {
            for entry in ENTRIES {
                let pattern = entry.pattern()?;
                let description = pattern.comments().first().map_or("", String::as_str);
                print(format_args!("{:<17} {:<17} {description}", entry.name, entry.group))?;
            }
            for Showpiece { name, description, .. } in SHOWPIECES {
                print(format_args!("{name:<17} {:<17} {description}", "Showpieces"))?;
            }
        }
        What::Rules => {
            for Preset { name, title, rule, description } in PRESETS {
                print(format_args!("{name:<18} {rule:<13} {title}: {description}"))?;
            }
            for (title, notation, description) in LARGER_PRESETS {
                print(format_args!("{:<18} {notation} {description}", title.to_lowercase()))?;
            }
            for (name, _, description) in EXAMPLE_TABLES {
                print(format_args!("{:<18} {:<13} {description}", name.to_lowercase(), "a table"))?;
            }
            for (title, notation) in WELL_KNOWN {
                let name = title.to_lowercase().replace(' ', "-");
                print(format_args!("{name:<18} {notation}"))?;
            }
        }
        What::Adapters => {
            let adapters = block_on(Adapters::find()).descriptions();
            if adapters.is_empty() {
                warn(NO_ADAPTER);
            }
            for adapter in adapters {
                print(adapter)?;
            }
        }
    }
    Ok(())
}
