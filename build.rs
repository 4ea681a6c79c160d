//! Builds every file in `assets/` into the program, so that there is no list to keep by hand.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=assets");
    let mut names = Vec::new();
    for entry in fs::read_dir("assets")? {
        let entry = entry?;
        if entry.path().is_file() {
            names
                .extend(entry.file_name().into_string().ok().filter(|name| !name.starts_with('.')));
        }
    }
    names.sort();
    let mut list = String::from("&[");
    for name in names {
        write!(
            list,
            r#"({name:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", {name:?}))),"#
        )?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("assets.rs"), list + "]")?)
}
