//! The checked-in header is what the source generates. `TOLEFT_BLESS=1` rewrites it.

use std::path::Path;

#[test]
fn the_header_is_current() -> Result<(), Box<dyn std::error::Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml"))?;
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let (mut generated, header) = (Vec::new(), root.join("include/toleft.h"));
    builder.generate()?.write(&mut generated);
    if std::env::var_os("TOLEFT_BLESS").is_some_and(|value| value == "1") {
        std::fs::write(&header, &generated)?;
    }
    assert!(std::fs::read(header)? == generated, "run this test with TOLEFT_BLESS=1");
    Ok(())
}
