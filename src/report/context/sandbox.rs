//! Runs a program's top-level forms again, in an interpreter that can change nothing.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use super::record::Record;
use crate::eval::host::denied;
use crate::eval::journal::Entry;
use crate::eval::{FileInfo, Host, Interpreter, Var};
use crate::library::{self, Builtins};
use crate::source::{SourceFile, Span};
use crate::value::error::Stop;
use crate::value::{Fault, Result, Value, print};

const MAX_STEPS_PER_FORM: u64 = 400_000;
const MAX_DEPTH: usize = 4000;
const MAX_MEMORY: usize = 128 << 20;

/// A form, and what is written in its place.
pub(crate) type Edit = (Span, String);

/// What to run again.
pub(super) struct Plan {
    pub(super) entries: Vec<Entry>,
    /// The entry that defines a test or `-main`, which was called from outside any form.
    pub(super) called: Option<Span>,
}

pub(super) struct Run {
    lisp: Rc<Interpreter>,
    pub(super) record: Rc<Record>,
    /// The entries that took too many steps or too much memory.
    pub(super) exhausted: Vec<Span>,
}

impl Plan {
    /// Absent if it takes longer than `time`.
    pub(super) fn run(&self, real: &Interpreter, edits: &[Edit], time: Duration) -> Option<Run> {
        let host = Rc::new(Harmless(Rc::clone(&real.host)));
        let lisp = Interpreter::new(real.library.clone(), host).map_err(|it| it.catch()).ok()?;
        let record = Rc::new(Record::default());
        lisp.watch.is_compiled_in.set(true);
        lisp.watch.set_watcher(Some(record.clone()));
        lisp.classpath.replace(real.classpath.borrow().clone());
        // The forms of each loaded file are entries of their own.
        lisp.loader.set(Some(|_, _| Ok(Value::Nil)));
        lisp.budget.max_depth.set(MAX_DEPTH);
        lisp.budget.limit_memory(MAX_MEMORY);
        let mut run = Run { lisp: Rc::clone(&lisp), record, exhausted: Vec::new() };
        let seed = fastrand::get_seed();
        let ended = lisp.run(|| {
            let _deadline = lisp.stop_after(time)?;
            library::use_builtins(&lisp, Builtins::Offered)?;
            if let Some(arguments) = real.core.own_var("*command-line-args*") {
                lisp.var("clojure.core", arguments.name.name())?.set_root(arguments.get()?);
            }
            self.go_through(&mut run, edits)
        });
        fastrand::seed(seed);
        ended.map_err(|thrown| thrown.catch()).ok().map(|()| run)
    }

    fn go_through(&self, run: &mut Run, edits: &[Edit]) -> Result<()> {
        let (lisp, mut called, mut last) = (Rc::clone(&run.lisp), None, None);
        for entry in &self.entries {
            fastrand::seed(entry.seed);
            last = run.attempt(&entry.span, || {
                lisp.ns_var.set_root(lisp.namespace(&entry.namespace).into());
                let (file, start) = edited(&entry.span, edits);
                let mut reader = Interpreter::code_reader(&file, true).skip_to(start);
                let form = reader.read(&*lisp)?.unwrap_or_default();
                lisp.eval_at(&form, Some(&reader.span()))
            })?;
            if self.called.as_ref() == Some(&entry.span) {
                called = last.as_ref().and_then(Value::downcast_rc::<Var>);
            }
        }
        let Some(Entry { span, .. }) = self.entries.last() else { return Ok(()) };
        let finish = || match (called, last) {
            (Some(var), _) if var.name.name() == "-main" => var.get()?.call(&mut []),
            (Some(var), _) if let Some(test) = var.meta()?.get(&Value::keyword("test"))? => {
                test.call(&mut [])
            }
            // The REPL prints a value, and so runs what is lazy in it.
            (_, last) => print::pr_str(&last.unwrap_or_default()).map(|_| Value::Nil),
        };
        run.attempt(span, finish).map(drop)
    }
}

impl Run {
    /// Fails only when the time is over.
    fn attempt(
        &mut self,
        span: &Span,
        work: impl FnOnce() -> Result<Value>,
    ) -> Result<Option<Value>> {
        let (budget, record) = (&self.lisp.budget, &self.record);
        let before = (record.moments.borrow().len(), record.errors.borrow().len());
        budget.steps_left.set(Some(MAX_STEPS_PER_FORM));
        budget.signal.ring();
        let error = match work() {
            Ok(value) => return Ok(Some(value)),
            Err(thrown) => thrown.catch(),
        };
        if budget.signal.raised() == Some(Stop::TimeLimit) {
            return Err(error.rethrow());
        }
        budget.recover();
        let is_exhausted = |fault: &Fault| matches!(fault, Fault::Stop(_) | Fault::OutOfMemory);
        if error.chain().any(|it| is_exhausted(&it.fault)) {
            record.moments.borrow_mut().truncate(before.0);
            record.errors.borrow_mut().truncate(before.1);
            self.exhausted.push(span.clone());
        } else {
            record.note_error(&error);
        }
        Ok(None)
    }
}

impl Drop for Run {
    /// The record holds code that holds the record.
    fn drop(&mut self) {
        self.lisp.watch.set_watcher(None);
        let record = &self.record;
        self.lisp.budget.account_for(|| drop((record.moments.take(), record.errors.take())));
    }
}

/// The file that holds `form` with those of the edits that lie in it, and where the form starts.
fn edited(form: &Span, edits: &[Edit]) -> (Rc<SourceFile>, usize) {
    let mut inside: Vec<_> = edits.iter().filter(|(span, _)| form.holds(span)).collect();
    if inside.is_empty() {
        return (Rc::clone(form.file()), form.range().start);
    }
    inside.sort_by_key(|(span, _)| span.range().start);
    let (mut text, origin) = (form.text().to_owned(), form.range().start);
    for (span, replacement) in inside.into_iter().rev() {
        let Range { start, end } = span.range();
        text.replace_range(start - origin..end - origin, replacement);
    }
    (SourceFile::new(form.file().name(), &text), 0)
}

/// Reads what the real program may read. What it would write or print goes nowhere.
struct Harmless(Rc<dyn Host>);

impl Host for Harmless {
    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Reading a pipe would take what is in it.
        if self.metadata(path)?.is_file { self.0.read_file(path) } else { Err(denied("read that")) }
    }

    fn write_file(&self, _path: &Path, _bytes: &[u8], _append: bool) -> io::Result<()> {
        Ok(())
    }

    fn metadata(&self, path: &Path) -> io::Result<FileInfo> {
        self.0.metadata(path)
    }

    fn list_folder(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        self.0.list_folder(path)
    }
}
