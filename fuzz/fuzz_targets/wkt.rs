//! WKT, and tables of geometries or segments.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    toleft_fuzz::read("wkt", bytes);
    toleft_fuzz::read("csv", bytes);
});
