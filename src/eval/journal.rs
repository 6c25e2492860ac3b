//! The top-level forms of a run, kept so that an error can be made to happen again.

use std::time::Duration;

use crate::source::Span;

/// A program of more top-level forms than this is not worth running again.
const MAX_ENTRIES: usize = 5000;

#[derive(Default)]
pub(crate) struct Journal {
    /// In the order in which they ended: a file's forms come before the `require` of it.
    pub(crate) entries: Vec<Entry>,
    /// How long they have been run again since the last of them.
    pub(crate) time_replayed: Duration,
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) span: Span,
    pub(crate) namespace: String,
    /// The state of `rand` before it.
    pub(crate) seed: u64,
    pub(crate) has_failed: bool,
}

impl Journal {
    /// The journal with one more entry, unless that makes it too long to keep.
    pub(super) fn with(mut self, entry: Entry) -> Option<Journal> {
        self.entries.push(entry);
        self.time_replayed = Duration::ZERO;
        (self.entries.len() <= MAX_ENTRIES).then_some(self)
    }
}
