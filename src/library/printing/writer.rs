//! Writers: the host's two streams, strings that are being built, and files.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::rc::Rc;

use crate::eval::{Interpreter, Stream};
use crate::value::error::Stop;
use crate::value::print::{Sink, append};
use crate::value::{
    Char, Class, Exception, Fault, FromValue, JavaClass, Object, Operation, Result, Thrown, Value,
};

/// A file's text is written out when there is this much, as it is by Java's `BufferedWriter`.
const FILE_BUFFER_SIZE: usize = 1 << 16;

pub(in crate::library) enum Writer {
    Host(Stream),
    Text(RefCell<String>),
    File { path: PathBuf, waiting: RefCell<String>, is_closed: Cell<bool> },
}

impl Writer {
    pub(in crate::library) fn text() -> Writer {
        Writer::Text(RefCell::default())
    }

    /// A writer that adds to the end of the file.
    pub(in crate::library) fn file(path: PathBuf) -> Writer {
        Writer::File { path, waiting: RefCell::default(), is_closed: Cell::new(false) }
    }

    pub(in crate::library) fn write(&self, text: &str) -> Result<()> {
        match self {
            Writer::Host(stream) => Interpreter::current()
                .host
                .write(*stream, &Writer::encodable(text))
                .map_err(io_failure),
            Writer::Text(written) => append(&mut written.borrow_mut(), text),
            Writer::File { is_closed, .. } if is_closed.get() => {
                Err(Exception::new(JavaClass::IOException, "Stream closed")
                    .explained("this writer has been closed")
                    .with_hint("do all the writing inside `with-open`; `doseq` is not lazy.")
                    .throw())
            }
            Writer::File { waiting, .. } => {
                append(&mut waiting.borrow_mut(), text)?;
                if waiting.borrow().len() > FILE_BUFFER_SIZE { self.flush() } else { Ok(()) }
            }
        }
    }

    pub(in crate::library) fn flush(&self) -> Result<()> {
        let host = &Interpreter::current().host;
        match self {
            Writer::Host(stream) => host.flush(*stream).map_err(io_failure),
            Writer::File { path, waiting, .. } if !waiting.borrow().is_empty() => host
                .write_file(path, Writer::encodable(&waiting.take()).as_bytes(), true)
                .map_err(io_failure),
            _ => Ok(()),
        }
    }

    pub(in crate::library) fn close(&self) -> Result<()> {
        if let Writer::File { is_closed, .. } = self {
            is_closed.set(true);
        }
        self.flush()
    }

    /// What has been written to a string writer, which is left empty.
    pub(in crate::library) fn take_text(&self) -> String {
        if let Writer::Text(written) = self { written.take() } else { String::new() }
    }

    /// The text with a `?` for each half of a surrogate pair that lacks the other.
    pub(in crate::library) fn encodable(text: &str) -> Cow<'_, str> {
        // The stand-ins for halves all begin with this byte.
        if memchr::memchr(0xF4, text.as_bytes()).is_none() {
            return text.into();
        }
        let joined = crate::value::Text::new(text);
        joined.as_str().replace(|character| Char::surrogate_for(character).is_some(), "?").into()
    }
}

impl Object for Writer {
    fn class(&self) -> Class {
        Class::Java(match self {
            Writer::Host(Stream::Out) => JavaClass::OutputStreamWriter,
            Writer::Host(Stream::Err) => JavaClass::PrintWriter,
            Writer::Text(_) => JavaClass::StringWriter,
            Writer::File { .. } => JavaClass::BufferedWriter,
        })
    }

    fn perform(&self, _: &Value, operation: Operation, _: &mut [Value]) -> Option<Result<Value>> {
        let (Writer::Text(written), Operation::ToString) = (self, operation) else { return None };
        Some(Ok(written.borrow().as_str().into()))
    }
}

impl<'a> FromValue<'a> for &'a Writer {
    fn from_value(argument: &'a mut Value) -> Result<&'a Writer> {
        argument.downcast().ok_or_else(|| argument.is_not("a writer"))
    }
}

/// Throws what a failure of the host's means to the program.
pub(crate) fn io_failure(error: io::Error) -> Thrown {
    match error.kind() {
        ErrorKind::BrokenPipe => Fault::Stop(Stop::ClosedPipe).throw(),
        ErrorKind::QuotaExceeded => Fault::Stop(Stop::OutputLimit).throw(),
        _ => JavaClass::IOException.throw(error.to_string()),
    }
}

/// A writer that printing goes to. Without one, it is the first value of `*out*`.
pub(in crate::library) struct Output(Option<Rc<Writer>>);

impl Output {
    pub(in crate::library) fn current() -> Result<Output> {
        super::variables(&Interpreter::current())
            .out
            .if_loaded()
            .map_or(Ok(Output(None)), Output::to)
    }

    pub(super) fn to(writer: Value) -> Result<Output> {
        writer.downcast_rc().map(Some).map(Output).ok_or_else(|| writer.is_not("a writer"))
    }

    pub(super) fn flush(&self) -> Result<()> {
        self.0.as_deref().unwrap_or(&Writer::Host(Stream::Out)).flush()
    }

    /// Flushes a file, as `*flush-on-newline*` asks. The host decides for its own streams.
    pub(super) fn end_line(&self) -> Result<()> {
        if let Some(file @ Writer::File { .. }) = self.0.as_deref() { file.flush() } else { Ok(()) }
    }
}

impl Sink for Output {
    fn write(&self, text: &str) -> Result<()> {
        self.0.as_deref().unwrap_or(&Writer::Host(Stream::Out)).write(text)
    }

    fn writer(&self) -> Result<Value> {
        Ok(self.0.clone().unwrap_or_else(|| Rc::new(Writer::Host(Stream::Out))).into())
    }
}

natives! { "falken.internal";
    /// A writer to standard output.
    "standard-output" fn() -> Value {
        Value::object(Writer::Host(Stream::Out))
    }

    /// A writer to standard error.
    "standard-error" fn() -> Value {
        Value::object(Writer::Host(Stream::Err))
    }

    /// A new `java.io.StringWriter`.
    "string-writer" fn() -> Value {
        Value::object(Writer::text())
    }

    /// What has been written to a string writer, which is left empty.
    "take-text!" fn(writer: &Writer) -> String {
        writer.take_text()
    }
}
