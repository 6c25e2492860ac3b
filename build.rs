//! Prepares the `falken` command: links it at a fixed address on Linux, and lists the playground's
//! files for it to carry, if `web/build` has made them.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name: &str| env::var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default();
    // Otherwise each start relocates the tables of natives, tens of thousands of pointers.
    if setting("OS") == "linux"
        && setting("ENV") == "gnu"
        && !setting("FEATURE").contains("crt-static")
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    if env::var_os("CARGO_FEATURE_CLI").is_some() { list_playground() } else { Ok(()) }
}

fn list_playground() -> io::Result<()> {
    let folder = |name| PathBuf::from(env::var_os(name).unwrap_or_default());
    let dist = folder("CARGO_MANIFEST_DIR").join("web").join("dist");
    let mut files = Vec::new();
    if dist.is_dir() {
        println!("cargo::rerun-if-changed=web/dist");
    }
    if dist.join("index.html").is_file() {
        files = fs::read_dir(&dist)?.map(|it| Ok(it?.path())).collect::<io::Result<_>>()?;
        files.sort();
    }
    let entry = |path: &Path| {
        format!("({:?}, include_bytes!({path:?})),", path.file_name().unwrap_or_default())
    };
    let entries: String = files.iter().map(|path| entry(path)).collect();
    fs::write(folder("OUT_DIR").join("playground.rs"), format!("&[{entries}]"))
}
