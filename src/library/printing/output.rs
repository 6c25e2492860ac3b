//! Where printing goes: the writer in `*out*`, or one that is given.

use std::rc::Rc;

use super::settings::variables;
use super::writer::Writer;
use crate::eval::{Interpreter, Stream};
use crate::value::print::{Printer, Settings, Sink};
use crate::value::{Expected, JavaClass, Result, Value};

/// A writer that printing goes to. Without one, it is the first value of `*out*`.
pub(in crate::library) struct Output(Option<Rc<Writer>>);

impl Output {
    pub(in crate::library) fn current() -> Result<Output> {
        variables(&Interpreter::current()).out.if_loaded().map_or(Ok(Output(None)), Output::to)
    }

    pub(super) fn to(writer: Value) -> Result<Output> {
        let found = writer.downcast_rc().filter(|_| writer.is_instance(JavaClass::Writer));
        found.map(Some).map(Output).ok_or_else(|| writer.is_not(Expected::Writer))
    }

    pub(super) fn flush(&self) -> Result<()> {
        self.0.as_deref().unwrap_or(&Writer::Host(Stream::Out)).flush()
    }

    /// Flushes a file, as `*flush-on-newline*` asks. The host decides for its own streams.
    pub(super) fn end_line(&self) -> Result<()> {
        self.0.as_deref().filter(|writer| writer.is_file()).map_or(Ok(()), Writer::flush)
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

    /// Prints `x` to `writer` as if the program had no method of `print-method` for it.
    "print-builtin" fn(x: Value, writer: Value) -> () {
        let output = Output::to(writer)?;
        let mut printer = Printer::new(Settings::current()?, Some(&output));
        printer.print_builtin(x)?;
        printer.finish()?;
    }
}
