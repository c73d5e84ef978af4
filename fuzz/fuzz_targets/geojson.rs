//! GeoJSON.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| toleft_fuzz::read("geojson", bytes));
