//! What the commands that only read code have in common.

use std::io::{self, ErrorKind, Read};
use std::path::Path;

use crate::tools::survey::Surroundings;

const MAX_FILE_SIZE: u64 = 8 << 20;

#[derive(clap::Args)]
pub(super) struct Classpath {
    /// More folders in which `require` looks, separated as in PATH (also -cp)
    #[arg(long, value_name = "DIRS")]
    classpath: Option<String>,
}

impl Classpath {
    pub(super) fn surroundings(&self) -> Surroundings {
        let classpath = self.classpath.iter().flat_map(std::env::split_paths).collect();
        Surroundings { classpath, within: None }
    }
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, String> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes));
    match read {
        Ok(size) if size as u64 <= MAX_FILE_SIZE => Ok(bytes),
        Ok(_) => Err(format!("{name} is larger than the limit of {} MiB", MAX_FILE_SIZE >> 20)),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(format!("there is no file called {name}"))
        }
        Err(_) if path.is_dir() => Err(format!("{name} is a folder, not a file")),
        Err(error) => Err(format!("{name} cannot be read: {error}")),
    }
}

pub(super) fn use_colour_on_stdout() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// "1 error", "2 errors".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
