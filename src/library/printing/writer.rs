//! Writers: the host's two streams, strings that are being built, and files.

use std::cell::{Cell, RefCell};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::rc::Rc;

use super::charset::{Charset, without_lone_surrogates};
use crate::eval::{Interpreter, Stream};
use crate::value::error::{BadState, Stop};
use crate::value::print::append;
use crate::value::{Class, Expected, Fault, JavaClass, Object, Operation, Result, Thrown, Value};

/// A file's text is written out when there is this much, as it is by Java's `BufferedWriter`.
const FILE_BUFFER_SIZE: usize = 1 << 16;

pub(in crate::library) enum Writer {
    Host(Stream),
    Text(RefCell<String>),
    File {
        path: PathBuf,
        waiting: RefCell<String>,
        is_closed: Cell<bool>,
        charset: Cell<Charset>,
    },
    /// A writer of this class, which passes everything on to one that is not itself `Around`.
    Around(JavaClass, Rc<Writer>),
}

impl Writer {
    pub(in crate::library) fn text() -> Writer {
        Writer::Text(RefCell::default())
    }

    /// A writer that adds to the end of the file.
    pub(in crate::library) fn file(path: PathBuf, charset: Charset) -> Writer {
        let (waiting, is_closed) = Default::default();
        Writer::File { path, waiting, is_closed, charset: Cell::new(charset) }
    }

    pub(in crate::library) fn around(class: JavaClass, inner: Rc<Writer>) -> Value {
        let inner = if let Writer::Around(_, core) = &*inner { Rc::clone(core) } else { inner };
        Value::object(Writer::Around(class, inner))
    }

    pub(super) fn is_file(&self) -> bool {
        match self {
            Writer::Around(_, inner) => inner.is_file(),
            _ => matches!(self, Writer::File { .. }),
        }
    }

    pub(in crate::library) fn write(&self, text: &str) -> Result<()> {
        match self {
            Writer::Host(stream) => Interpreter::current()
                .host
                .write(*stream, &without_lone_surrogates(text))
                .map_err(io_failure),
            Writer::Around(_, inner) => inner.write(text),
            Writer::Text(written) => append(&mut written.borrow_mut(), text),
            Writer::File { is_closed, .. } if is_closed.get() => {
                Err(BadState::ClosedWriter.throw(JavaClass::IOException, "Stream closed"))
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
            Writer::Around(_, inner) => inner.flush(),
            Writer::File { path, waiting, charset, .. } if !waiting.borrow().is_empty() => {
                let bytes = charset.replace(charset.get().continued()).encode(&waiting.take())?;
                host.write_file(path, &bytes, true).map_err(io_failure)
            }
            _ => Ok(()),
        }
    }

    pub(in crate::library) fn close(&self) -> Result<()> {
        match self {
            Writer::Around(_, inner) => return inner.close(),
            Writer::File { is_closed, .. } => is_closed.set(true),
            _ => {}
        }
        self.flush()
    }

    /// What has been written to a string writer, which is left empty.
    pub(super) fn take_text(&self) -> String {
        if let Writer::Text(written) = self { written.take() } else { String::new() }
    }
}

impl Object for Writer {
    fn class(&self) -> Class {
        Class::Java(match self {
            Writer::Host(Stream::Out) => JavaClass::OutputStreamWriter,
            Writer::Host(Stream::Err) => JavaClass::PrintWriter,
            Writer::Text(_) => JavaClass::StringWriter,
            Writer::File { .. } => JavaClass::FileWriter,
            Writer::Around(class, _) => *class,
        })
    }

    fn perform(&self, _: &Value, operation: Operation, _: &mut [Value]) -> Option<Result<Value>> {
        let writer = match self {
            Writer::Around(JavaClass::ByteArrayOutputStream, inner) => inner,
            _ => self,
        };
        let (Writer::Text(written), Operation::ToString) = (writer, operation) else { return None };
        Some(Ok(written.borrow().as_str().into()))
    }
}

object_parameter!(&Writer, Expected::Writer);
object_parameter!(Rc<Writer>, Expected::Writer);

/// Throws what a failure of the host's means to the program.
pub(crate) fn io_failure(error: io::Error) -> Thrown {
    match error.kind() {
        ErrorKind::BrokenPipe => Fault::Stop(Stop::ClosedPipe).throw(),
        ErrorKind::QuotaExceeded => Fault::Stop(Stop::OutputLimit).throw(),
        _ => JavaClass::IOException.throw(error.to_string()),
    }
}
