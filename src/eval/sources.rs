//! Which files have been loaded, so that a REPL can tell when one has changed.

use std::cell::RefCell;
use std::path::Path;
use std::time::SystemTime;

use super::Interpreter;

/// When a file was last changed, and its size.
pub(crate) type Stamp = (SystemTime, u64);

/// Names and stamps, in the order in which their loading ended: each file after those that it needs.
#[derive(Default)]
struct Loaded(RefCell<Vec<(String, Stamp)>>);

impl Interpreter {
    pub(crate) fn stamp_of(&self, name: &str) -> Option<Stamp> {
        let file = self.host.metadata(Path::new(name)).ok().filter(|it| it.is_file)?;
        Some((file.modified?, file.size))
    }

    pub(super) fn note_loaded(&self, name: &str, stamp: Stamp) {
        let loaded = self.state::<Loaded>();
        loaded.0.borrow_mut().retain(|(other, _)| other != name);
        loaded.0.borrow_mut().push((name.to_owned(), stamp));
    }

    /// Each file that has been loaded, with its new stamp if it has changed since.
    pub(crate) fn loaded_files(&self) -> Vec<(String, Option<Stamp>)> {
        let loaded = self.state::<Loaded>().0.borrow().clone();
        let with_change = |(name, then): (String, Stamp)| {
            let now = self.stamp_of(&name).filter(|now| *now != then);
            (name, now)
        };
        loaded.into_iter().map(with_change).collect()
    }
}
