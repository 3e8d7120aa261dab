#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| cellforge_fuzz::check("PK\x03\x04", data));
