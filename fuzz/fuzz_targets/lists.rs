//! Scenes, Crossroad files, queries and tables of points, and telling a format by its content.
#![no_main]

use toleft_fuzz::{assert_names_the_file, file, read};

const QUERIES: [&str; 5] = ["orient", "in", "relate", "closest", "distance"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Starting the program takes far longer than reading a file.
    if QUERIES.iter().any(|query| bytes.starts_with(query.as_bytes())) {
        let status = toleft_cli::run(["toleft".into(), "eval".into(), file("txt", bytes).into()]);
        assert!(status == 0 || status == 2);
        return;
    }
    read("", bytes);
    if let Err(error) = toleft_io::internal::PointList::read(&file("csv", bytes)) {
        assert_names_the_file(&error);
    }
});
