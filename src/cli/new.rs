//! `falken new`: writes an assignment's handout, and overwrites nothing.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::assignment::{self, Chosen};
use super::failure::{self, Failure, finish};
use crate::eval::host::reason;
use crate::tools::handout::{self, Files};
use crate::tools::spec::Spec;
use crate::tools::why;

const MAX_NAME_LENGTH: usize = 50;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  falken new queens --name smith
  falken new handout --spec streams/spec.edn")]
pub(super) struct Args {
    /// The folder for the files, which is made if need be
    dir: PathBuf,
    /// Your last name, as in LASTNAME_project1.clj
    #[arg(long, value_name = "LASTNAME", value_parser = last_name, required_unless_present = "spec")]
    name: Option<String>,
    /// The assignment [default: N-queens]
    #[arg(long, value_name = "FILE")]
    spec: Option<PathBuf>,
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
    match make(&args) {
        Ok(files) => finish(write_all(&args.dir, files)),
        Err(message) => failure::relay(&message),
    }
}

fn make(args: &Args) -> Result<Files, String> {
    let chosen =
        args.spec.as_deref().map_or_else(Chosen::queens, |it| Chosen::of(Spec::read(it)?))?;
    let record = || {
        let public = handout::public_part(&chosen.assignment)?;
        why::record(&public, assignment::worker("why")).map_err(|it| format!("error: {it}\n"))
    };
    let answers = chosen.assignment.spec.handout.has_answers.then(record).transpose()?;
    handout::make(&chosen.assignment, args.name.as_deref().unwrap_or("lastname"), answers)
}

fn write_all(dir: &Path, files: Files) -> Result<(), Failure> {
    let files: Files = files.into_iter().map(|(path, bytes)| (dir.join(path), bytes)).collect();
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
        create_file(path, text).map_err(|cause| Failure::cannot_write(path, &cause))?;
        summary += &format!("Wrote {}\n", path.display());
    }
    Ok(writeln!(
        io::stdout(),
        "{summary}Go to that folder and run `falken test`. Its README.md says what comes next."
    )?)
}

/// The file appears whole or not at all, and never in place of another.
pub(super) fn create_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = crate::tools::files::folder_of(path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    draft.write_all(bytes)?;
    draft.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}
