#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    cellforge_fuzz::check_formulas(text);
    cellforge_fuzz::check_formulas(&format!("y = {text}"));
});
