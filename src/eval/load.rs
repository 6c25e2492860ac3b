//! Evaluates forms, texts and files.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::rc::Rc;

use super::analyzer::{Analyzer, TopLevel, compile_error};
use super::host::reason;
use super::journal::Entry;
use super::{Interpreter, Warning};
use crate::reader::{Conditionals, Options, Reader};
use crate::source::{self, Flaw, SourceFile, Span};
use crate::value::error::BadState;
use crate::value::{JavaClass, Result, Thrown, Value, meter};

impl Interpreter {
    /// What `eval` gives.
    pub(crate) fn eval(&self, form: &Value) -> Result<Value> {
        self.eval_at(form, None)
    }

    /// Evaluates a form that stands at `span`, unless it knows its own place.
    pub(crate) fn eval_at(&self, form: &Value, span: Option<&Span>) -> Result<Value> {
        let Some(place) = span.filter(|_| self.journal.borrow().is_some()) else {
            return self.eval_as(false, form, span);
        };
        let (namespace, seed) = (self.current_namespace()?.name.clone(), fastrand::get_seed());
        let result = self.eval_as(false, form, span);
        let entry = Entry { span: place.clone(), namespace, seed, has_failed: result.is_err() };
        self.journal.replace(self.journal.take().and_then(|journal| journal.with(entry)));
        result
    }

    /// The same. A form that `is_trusted` is the instructor's, and no program's.
    pub(crate) fn eval_as(
        &self,
        is_trusted: bool,
        form: &Value,
        span: Option<&Span>,
    ) -> Result<Value> {
        let span = form.span().or(span).cloned();
        let mut analyzer = Analyzer::new(self, span.clone())?;
        analyzer.is_trusted = is_trusted;
        let code = match analyzer.top_level(form)? {
            TopLevel::Whole { code, .. } => code,
            TopLevel::Parts(parts) => {
                let is_trusted = analyzer.is_still_trusted();
                let eval =
                    |_, part| meter::nested(|| self.eval_as(is_trusted, part, span.as_ref()));
                return parts.iter().try_fold(Value::Nil, eval);
            }
        };
        let bindings = self.bindings.borrow().clone();
        code.call(&mut []).map_err(|thrown| {
            // A stop may have kept a `finally` from undoing its `binding`.
            self.bindings.replace(bindings);
            thrown.at(&span)
        })
    }

    /// Compiles a form without running it, for the tools that read a program. The observers are
    /// told every [`Detail`](super::observer::Detail), and an error does not end the analysis.
    pub(crate) fn rehearse(&self, form: &Value, span: &Span) -> Result<TopLevel> {
        let mut analyzer = Analyzer::new(self, Some(span.clone()))?;
        (analyzer.is_rehearsal, analyzer.is_trusted) = (true, span.is_trusted());
        match analyzer.top_level(form)? {
            // The parts would pass for the instructor's, though a program's macro made them.
            TopLevel::Parts(_) if span.is_trusted() && !analyzer.is_still_trusted() => {
                Ok(TopLevel::Parts(Vec::new()))
            }
            analysed => Ok(analysed),
        }
    }

    /// What `macroexpand-1` gives, if `form` expands at all.
    pub(crate) fn expand_once(&self, form: &Value) -> Result<Option<Value>> {
        Analyzer::new(self, None)?
            .expand_once(form)
            .map_err(|thrown| compile_error(thrown, &form.span().cloned()))
    }

    /// What `macroexpand` gives.
    pub(crate) fn expand_fully(&self, form: &Value) -> Result<Value> {
        Analyzer::new(self, None)?
            .expand_fully(form)
            .map_err(|thrown| compile_error(thrown, &form.span().cloned()))
    }

    /// A reader for a file of code. Without `spans`, errors will not point into it.
    pub(crate) fn code_reader(file: &Rc<SourceFile>, spans: bool) -> Reader {
        let is_portable = !file.name().ends_with(".clj");
        let conditionals = if is_portable { Conditionals::Allow } else { Conditionals::Forbid };
        Reader::new(file, Options { spans, conditionals, ..Options::default() })
    }

    /// Reads and evaluates each form in turn, and returns the last value. `*ns*` is left as the
    /// code leaves it.
    pub(crate) fn evaluate_all(&self, file: &Rc<SourceFile>, spans: bool) -> Result<Value> {
        let (mut reader, mut last) = (Interpreter::code_reader(file, spans), Value::Nil);
        while let Some(form) = reader.read(self)? {
            drop(last);
            last = self.eval_at(&form, spans.then(|| reader.span()).as_ref())?;
        }
        Ok(last)
    }

    /// Evaluates a whole file, with `*file*` bound and `*ns*` restored afterwards.
    pub(crate) fn load(&self, file: &Rc<SourceFile>) -> Result<Value> {
        let mut bindings = vec![(Rc::clone(&self.ns_var), self.ns_var.get()?)];
        bindings.extend(self.core.own_var("*file*").map(|var| (var, file.name().into())));
        let was_builtin = self.is_loading_builtin.replace(false);
        let go_through = || match self.loader.get() {
            Some(loader) => loader(self, file),
            None => self.evaluate_all(file, true),
        };
        let stamp = self.stamp_of(file.name());
        let result = self.with_bindings(bindings, || meter::nested(go_through));
        stamp.inspect(|stamp| self.note_loaded(file.name(), *stamp));
        self.is_loading_builtin.set(was_builtin);
        result
    }

    /// Reads a source file through the host, and passes on any warning about its encoding.
    pub(crate) fn read_source(&self, path: &Path) -> Result<Rc<SourceFile>> {
        let name = path.to_string_lossy();
        let bytes = self.host.read_file(path);
        // A stop ends the reading too, and must not pass for a fault of the file.
        meter::check()?;
        let bytes = bytes.map_err(|error| file_failure(&name, true, &error))?;
        self.decode_source(&name, &bytes)
    }

    pub(crate) fn decode_source(&self, name: &str, bytes: &[u8]) -> Result<Rc<SourceFile>> {
        let (file, flaws) = source::decode(name, bytes)
            .map_err(|reason| JavaClass::RuntimeException.throw(reason))?;
        for Flaw { problem, fix, .. } in flaws {
            self.host.warn(&Warning { message: problem, span: None, hint: Some(fix.into()) });
        }
        Ok(file)
    }
}

/// Throws the JVM's exception for a file that cannot be read, or else written.
pub(crate) fn file_failure(name: &str, is_read: bool, error: &io::Error) -> Thrown {
    let (kind, reason) = (error.kind(), reason(error));
    let class = match kind {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => JavaClass::IOException,
        _ => JavaClass::FileNotFoundException,
    };
    let message = format!("{name} ({reason})");
    BadState::File { name: name.into(), kind, reason, is_read }.throw(class, message)
}
