//! Which vector instructions the CPU engine uses.

use std::{ffi::OsStr, sync::LazyLock};

use fearless_simd::{Level, dispatch};

/// Names the widest instruction set that may be used, to time a narrower one on a newer machine.
const VARIABLE: &str = "CELLFORGE_SIMD";

/// The values of [`VARIABLE`], widest first.
const CAPS: [&str; 3] = ["avx512", "avx2", "sse2"];

/// The names that [`VARIABLE`] rules out, or a message if it has no such value.
static RULED_OUT: LazyLock<Result<&[&str], String>> =
    LazyLock::new(|| wider_than(&std::env::var_os(VARIABLE).unwrap_or_default()));

/// Says what is wrong with `CELLFORGE_SIMD`. The engine itself ignores a bad value.
pub(crate) fn check_cap() -> Result<(), String> {
    RULED_OUT.clone().map(drop)
}

fn wider_than(cap: &OsStr) -> Result<&'static [&'static str], String> {
    if cap.is_empty() {
        return Ok(&[]);
    }
    match CAPS.iter().position(|name| cap.eq_ignore_ascii_case(name)) {
        Some(place) => Ok(&CAPS[..place]),
        None => Err(format!("{VARIABLE} is avx512, avx2 or sse2, not {cap:?}")),
    }
}

/// One instruction set for each vector width that this machine has and may use, widest first.
pub(super) fn allowed() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best];
    #[cfg(target_arch = "x86_64")]
    {
        levels.extend(best.as_avx2().map(Level::Avx2));
        levels.extend(best.as_sse2().map(Level::Sse2));
    }
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    let ruled_out = RULED_OUT.as_deref().unwrap_or_default();
    levels.retain(|&level| !ruled_out.contains(&name(level).as_str()));
    levels
}

/// The instruction set that does the stepping.
pub(crate) fn widest() -> Level {
    static WIDEST: LazyLock<Level> =
        LazyLock::new(|| allowed().first().copied().unwrap_or(Level::baseline()));
    *WIDEST
}

/// Runs plain loops, which the compiler turns into the [`widest`] vectors. That reaches only
/// what is inlined, so `work` and the functions that it calls are `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    dispatch!(widest(), _simd => work())
}

/// As reports give it: `avx2`, for instance.
pub(super) fn name(level: Level) -> String {
    let level = format!("{level:?}").to_lowercase();
    level.split('(').next().unwrap_or_default().into()
}
