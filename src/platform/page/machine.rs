//! What a report says about this computer. A browser keeps most of that to itself.

pub(crate) fn system() -> String {
    "a browser, WebAssembly".into()
}

pub(crate) fn processor() -> String {
    "unknown".into()
}

#[wasm_bindgen::prelude::wasm_bindgen(raw_module = "./webgpu.js")]
extern "C" {
    /// Whether the page's graphics device has subgroups, of which wgpu knows nothing.
    #[wasm_bindgen(js_name = hasSubgroups)]
    pub(crate) fn has_subgroups() -> bool;
}
