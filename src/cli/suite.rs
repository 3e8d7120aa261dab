//! `cellforge bench --suite`.

use anyhow::{Result, ensure};
use serde_json::json;

use super::{args::EngineArgs, print, progress, warn};
use crate::{
    engine::{
        Choice, Engine, Speeds, Workload, abbreviated, choose, markdown,
        suite::{Measurement, Suite},
    },
    gpu::Gpu,
    grid::Size,
    platform::turns::block_on,
};

/// How the rows are printed.
#[derive(Clone, Copy)]
pub(super) enum Style {
    Plain,
    Json,
    Markdown,
}

pub(super) fn run(args: &EngineArgs, largest: Option<Size>, style: Style) -> Result<()> {
    // The suite tests a software driver too, and does its own checking of kernels.
    let mut request = args.options().request();
    let gpu_is_optional = request.is_auto();
    if gpu_is_optional {
        request.engine = Engine::Gpu;
    }
    let gpu = match block_on(choose(&request, Workload::Heavy, async |_| Ok(()))) {
        Ok(Choice::Gpu(gpu)) => Some(gpu),
        Ok(Choice::Cpu | Choice::Reference) => None,
        Err(why) if gpu_is_optional => {
            warn(why);
            None
        }
        Err(why) => return Err(why.into()),
    };
    let adapter = gpu.as_ref().map(Gpu::description);
    let mut suite = Suite::new(gpu.clone(), args.engine != Engine::Gpu);
    let sizes = Suite::sizes(largest);
    let bar = progress::bar(sizes.len() as u64, "sizes");
    let mut rows = Vec::new();
    for size in sizes {
        let (measured, left_out) = suite.measure(size)?;
        bar.suspend(|| left_out.iter().for_each(warn));
        rows.extend(measured);
        bar.inc(1);
    }
    drop(bar);
    rows.sort_by_key(|row| row.rule.to_string());

    match style {
        Style::Json => {
            let results = Vec::from_iter(rows.iter().map(json_row));
            print(json!({"adapter": adapter, "results": results}))?
        }
        Style::Markdown => {
            print(markdown(gpu.as_ref(), &Vec::from_iter(rows.iter().map(speeds))).trim_end())?
        }
        Style::Plain => {
            print(format_args!("adapter: {}\n", adapter.as_deref().unwrap_or("none")))?;
            print_row(
                ["rule", "size", "engine", "kernel", "check", "generations/s", "cell updates/s"]
                    .map(String::from),
            )?;
            rows.iter().try_for_each(|row| print_row(table_row(row)))?;
        }
    }
    ensure!(rows.iter().all(|row| row.correct), "a kernel gave wrong cells");
    Ok(())
}

fn json_row(row: &Measurement) -> serde_json::Value {
    json!({
        "rule": row.rule.to_string(),
        "width": row.size.width(),
        "height": row.size.height(),
        "engine": row.engine.to_string(),
        "kernel": row.kernel,
        "correct": row.correct,
        "generations_per_second": row.generations_a_second,
        "cell_updates_per_second": row.updates_a_second(),
    })
}

fn speeds(row: &Measurement) -> Speeds {
    Speeds {
        rule: row.rule,
        world: row.size.to_string(),
        engine: row.engine,
        kernel: format!("{} ({})", row.kernel, if row.correct { "ok" } else { "WRONG" }),
        generations_a_second: row.generations_a_second,
        updates_a_second: row.updates_a_second(),
    }
}

fn table_row(row: &Measurement) -> [String; 7] {
    [
        row.rule.to_string(),
        row.size.to_string(),
        row.engine.to_string(),
        row.kernel.clone(),
        if row.correct { "ok" } else { "WRONG" }.into(),
        abbreviated(row.generations_a_second),
        abbreviated(row.updates_a_second()),
    ]
}

fn print_row(
    [rule, size, engine, kernel, check, generations, updates]: [String; 7],
) -> std::io::Result<()> {
    print(format_args!(
        "{rule:<10} {size:<12} {engine:<7} {kernel:<21} {check:<6} {generations:>13} {updates:>15}"
    ))
}
