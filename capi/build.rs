//! Names the shared library, so that programs do not record the path that they were linked from.

fn main() {
    let is = |key: &str, value: &str| std::env::var(key).is_ok_and(|ours| ours == value);
    if is("CARGO_CFG_TARGET_VENDOR", "apple") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libtoleft_c.dylib");
    } else if is("CARGO_CFG_TARGET_FAMILY", "unix") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libtoleft_c.so");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
