//! `falken new`: writes the assignment's starter files, and overwrites nothing.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::failure::{Failure, finish};
use crate::eval::host::reason;

/// Stands for the student's name, in the names and the text of the files.
const PLACEHOLDER: &str = "LASTNAME";
const MAX_NAME_LENGTH: usize = 50;

const STARTER: [(&str, &str); 4] = [
    ("LASTNAME_project1.clj", include_str!("starter/project1.clj")),
    ("public_test.clj", include_str!("starter/public_test.clj")),
    ("plot.clj", include_str!("starter/plot.clj")),
    ("README.md", include_str!("starter/README.md")),
];

#[derive(clap::Args)]
#[command(after_help = "Example:\n  falken new queens --name smith")]
pub(super) struct Args {
    /// The folder for the files, which is made if need be
    dir: PathBuf,
    /// Your last name, as in LASTNAME_project1.clj
    #[arg(long, value_name = "LASTNAME", value_parser = last_name)]
    name: String,
}

/// The name goes into file names, Clojure strings and commands to type.
fn last_name(text: &str) -> Result<String, String> {
    let name = text.trim();
    let is_plain = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    if name.starts_with(char::is_alphanumeric)
        && name.chars().all(is_plain)
        && name.chars().count() <= MAX_NAME_LENGTH
    {
        Ok(name.into())
    } else {
        Err(format!(
            "write the name in up to {MAX_NAME_LENGTH} letters, digits, - and _, as in obrien or van_dyke"
        ))
    }
}

pub(super) fn run(args: Args) -> ExitCode {
    finish(write_starter(&args))
}

fn write_starter(Args { dir, name }: &Args) -> Result<(), Failure> {
    let files = STARTER.map(|(file, text)| {
        (dir.join(file.replace(PLACEHOLDER, name)), text.replace(PLACEHOLDER, name))
    });
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        let path = path.display();
        return Err(format!(
            "{path} is already there, so nothing was written\nhint: choose a new folder."
        )
        .into());
    }
    fs::create_dir_all(dir)
        .map_err(|cause| format!("cannot make the folder {}: {}", dir.display(), reason(&cause)))?;
    let mut summary = String::new();
    for (path, text) in &files {
        create_file(dir, path, text).map_err(|cause| Failure::cannot_write(path, &cause))?;
        summary += &format!("Wrote {}\n", path.display());
    }
    Ok(writeln!(
        io::stdout(),
        "{summary}Go to that folder and run `falken test`. Its README.md says what comes next."
    )?)
}

/// The file appears whole or not at all, and never in place of another.
fn create_file(folder: &Path, path: &Path, text: &str) -> io::Result<()> {
    let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    draft.write_all(text.as_bytes())?;
    draft.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}
