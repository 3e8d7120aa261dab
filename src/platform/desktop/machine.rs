//! What a report says about this computer.

use sysinfo::{CpuRefreshKind, RefreshKind, System};

pub(crate) fn system() -> String {
    let name = System::long_os_version().unwrap_or_else(|_| std::env::consts::OS.into());
    format!("{name}, {}", std::env::consts::ARCH)
}

pub(crate) fn processor() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let first = system.as_ref().ok().and_then(|system| system.cpus().first());
    let brand = first.map(|cpu| cpu.brand().trim());
    brand.filter(|brand| !brand.is_empty()).unwrap_or("unknown").into()
}
