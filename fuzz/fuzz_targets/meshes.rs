//! STL and OBJ.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    toleft_fuzz::read("stl", bytes);
    toleft_fuzz::read("obj", bytes);
});
