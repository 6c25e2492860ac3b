//! The server's host: the standard streams are the editor's, and all else is another host's.

use std::cell::{Cell, RefCell};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::bencode::Item;
use super::queue::Queue;
use super::request::Request;
use crate::eval::{FileInfo, Host, Stream, Warning};
use crate::report;
use crate::system::check_for_stop;

/// Output is sent at the end of a line, or when there is this much.
const BATCH: usize = 4096;

pub(crate) struct Relay {
    system: Box<dyn Host>,
    /// The latest evaluation. It also gets what futures print after it has ended.
    audience: RefCell<Option<(Arc<Request>, Arc<Queue>)>>,
    waiting: RefCell<String>,
    waiting_for: Cell<Stream>,
    is_mid_line: Cell<bool>,
}

impl Relay {
    pub(crate) fn new(system: impl Host + 'static) -> Relay {
        let (audience, waiting, is_mid_line) = Default::default();
        Relay {
            system: Box::new(system),
            audience,
            waiting,
            waiting_for: Cell::new(Stream::Out),
            is_mid_line,
        }
    }

    pub(super) fn direct_to(&self, request: &Arc<Request>, queue: &Arc<Queue>) {
        self.audience.replace(Some((Arc::clone(request), Arc::clone(queue))));
        self.is_mid_line.set(false);
    }

    pub(super) fn send_waiting(&self) {
        let (text, stream) = (self.waiting.take(), self.waiting_for.get());
        match &*self.audience.borrow() {
            _ if text.is_empty() => {}
            Some((request, _)) => {
                request.reply([(if stream == Stream::Out { "out" } else { "err" }, text.into())]);
            }
            None => drop(self.system.write(stream, &text)),
        }
    }
}

impl Host for Relay {
    fn write(&self, stream: Stream, text: &str) -> io::Result<()> {
        if stream != self.waiting_for.get() {
            self.send_waiting();
            self.waiting_for.set(stream);
        }
        self.waiting.borrow_mut().push_str(text);
        if stream == Stream::Out && !text.is_empty() {
            self.is_mid_line.set(!text.ends_with('\n'));
        }
        if text.contains('\n') || self.waiting.borrow().len() > BATCH {
            self.send_waiting();
        }
        Ok(())
    }

    fn flush(&self, _: Stream) -> io::Result<()> {
        self.send_waiting();
        Ok(())
    }

    fn is_mid_line(&self) -> bool {
        self.is_mid_line.get()
    }

    /// It may give several lines at once, as the editor sent them.
    fn read_line(&self) -> io::Result<Option<String>> {
        self.send_waiting();
        let Some((request, queue)) = self.audience.borrow().clone() else { return Ok(None) };
        let (mut line, mut has_asked) = (String::new(), false);
        // A future that reads after its evaluation has ended could not be interrupted.
        while !line.ends_with('\n') && queue.is_evaluating_in(&request.session) {
            check_for_stop()?;
            match queue.take_input(&request.session) {
                Some(text) if text.is_empty() => break,
                Some(text) => (line, has_asked) = (line + &text, false),
                None if request.client.has_left.load(Ordering::Relaxed) => break,
                None if has_asked => {}
                None => {
                    request.reply([("status", Item::list(["need-input"]))]);
                    has_asked = true;
                }
            }
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }

    fn takes_options(&self) -> bool {
        self.system.takes_options()
    }

    fn warn(&self, warning: &Warning) {
        let _ = self.write(Stream::Err, &report::render_warning(warning, false));
    }

    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.system.read_file(path)
    }

    fn write_file(&self, path: &Path, bytes: &[u8], append: bool) -> io::Result<()> {
        self.system.write_file(path, bytes, append)
    }

    fn metadata(&self, path: &Path) -> io::Result<FileInfo> {
        self.system.metadata(path)
    }

    fn list_folder(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        self.system.list_folder(path)
    }

    fn create_folders(&self, path: &Path) -> io::Result<()> {
        self.system.create_folders(path)
    }

    fn delete(&self, path: &Path) -> io::Result<()> {
        self.system.delete(path)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.system.rename(from, to)
    }

    fn environment(&self) -> io::Result<Vec<(String, String)>> {
        self.system.environment()
    }

    fn may_exit(&self) -> bool {
        self.system.may_exit()
    }
}
