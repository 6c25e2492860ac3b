//! The host of a survey: it reads source files when told to, and grants nothing else.

use std::cell::Cell;
use std::io;
use std::path::Path;
use std::rc::Rc;

use crate::eval::host::denied;
use crate::eval::{FileInfo, Host};
use crate::system;

pub(super) struct SourcesOnly {
    /// True only while the survey itself follows a `load-file` or a `require`.
    pub(super) is_open: Cell<bool>,
    within: Option<Rc<dyn Host>>,
}

impl SourcesOnly {
    pub(super) fn new(within: Option<Rc<dyn Host>>) -> Self {
        Self { is_open: Cell::new(false), within }
    }
}

impl Host for SourcesOnly {
    fn metadata(&self, path: &Path) -> io::Result<FileInfo> {
        if !self.is_open.get() {
            return Err(denied("read files while it is only checked"));
        }
        self.within.as_ref().map_or_else(|| system::metadata(path), |host| host.metadata(path))
    }

    fn takes_options(&self) -> bool {
        self.within.is_none()
    }

    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Reading a pipe or a device might never end.
        let info = self.metadata(path)?;
        if info.is_file || info.is_folder {
            self.within
                .as_ref()
                .map_or_else(|| system::read_file(path), |host| host.read_file(path))
        } else {
            Err(denied("read a device"))
        }
    }
}
