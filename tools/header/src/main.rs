//! Generates the C header from `src/ffi`, into the file that its argument names. Run it from the checkout's root.

use std::error::Error;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("name the file to write")?;
    let config = cbindgen::Config::from_file("tools/header/cbindgen.toml")?;
    let mut template = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src("src/ffi/mod.rs").generate()?.write(&mut template);
    let header = String::from_utf8(template)?
        .replace("@MAJOR@", env!("CARGO_PKG_VERSION_MAJOR"))
        .replace("@MINOR@", env!("CARGO_PKG_VERSION_MINOR"))
        .replace("@PATCH@", env!("CARGO_PKG_VERSION_PATCH"));
    Ok(fs::write(path, header)?)
}
