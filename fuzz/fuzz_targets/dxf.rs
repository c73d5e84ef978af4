//! DXF, in text and in binary.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| toleft_fuzz::read("dxf", bytes));
