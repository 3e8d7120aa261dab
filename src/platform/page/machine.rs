//! What a report says about this computer. A browser keeps most of that to itself.

pub(crate) fn system() -> String {
    "a browser, WebAssembly".into()
}

pub(crate) fn processor() -> String {
    "unknown".into()
}
