//! The job that the guide to Rust shows whole is `examples/plate.rs`, and it runs.
#![cfg(feature = "dxf")]

mod plate {
    include!("../examples/plate.rs");

    #[test]
    fn the_guide_shows_it_and_it_runs() {
        std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap();
        let (_, code) = include_str!("../examples/plate.rs").split_once("\n\n").unwrap();
        assert!(std::fs::read_to_string("docs/guide/rust.md").unwrap().contains(code));
        main().unwrap();
    }
}
