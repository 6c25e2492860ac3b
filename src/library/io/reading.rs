//! Takes lines and forms from a reader.

use super::input::Input;
use crate::eval::Interpreter;
use crate::library::namespaces::reading::{at_the_end, reader_options};
use crate::reader::syntax::Parser;
use crate::reader::{Options, Reader, Resolver};
use crate::source::SourceFile;
use crate::value::{JavaClass, Map, Object, Result, Value, Vector};

/// The text of the next form, which may turn out to be one that reads as nothing.
fn take_source(input: &Input, edn: bool) -> Result<Option<String>> {
    loop {
        let (length, is_complete) = input.peek(|text| {
            let mut parser = Parser::new(text, 0).edn(edn);
            match parser.next() {
                Some(Ok(_)) => (parser.offset(), true),
                Some(Err(error)) => (text.len(), !error.is_incomplete()),
                None => (text.len(), false),
            }
        })?;
        if is_complete || !input.fill()? {
            return Ok((length > 0).then(|| input.take(length)));
        }
    }
}

fn read_with_source(
    input: &Input,
    options: &Options,
    resolver: &dyn Resolver,
) -> Result<Option<(Value, String)>> {
    input.check_is(JavaClass::PushbackReader)?;
    while let Some(source) = take_source(input, options.edn)? {
        let file = match input.class() == JavaClass::LineNumberingPushbackReader.into() {
            true => SourceFile::new("the input", &source),
            false => SourceFile::verbatim("the input", &source),
        };
        if let Some(form) = Reader::new(&file, options.clone()).read(resolver)? {
            return Ok(Some((form, source)));
        }
    }
    Ok(None)
}

/// The next form, or `None` at the end of the input.
pub(super) fn read_form(
    input: &Input,
    options: &Options,
    resolver: &dyn Resolver,
) -> Result<Option<Value>> {
    Ok(read_with_source(input, options, resolver)?.map(|(form, _)| form))
}

/// The next form of code, and its text.
fn read(options: &Value, input: &Input) -> Result<(Value, String)> {
    let found = read_with_source(input, &reader_options(options)?, &*Interpreter::current())?;
    found.map_or_else(|| Ok((at_the_end(options)?, String::new())), Ok)
}

fn read_and_text(options: &Value, input: &Input) -> Result<Vector> {
    read(options, input).map(|(form, source)| Vector::pair(form, source.trim().into()))
}

fn ending(is_error: bool, value: Value) -> Value {
    if is_error { Value::Nil } else { Map::with_keywords([("eof", value)]).into() }
}

natives! { "clojure.core";
    /// The next line of `*in*`, without its line end, or nil after the last. It is always a string:
    /// `parse-long` makes a number of it.
    ///
    /// (with-in-str "8\n" (parse-long (read-line))) => 8
    "read-line" fn() -> Option<String> {
        Input::current_line()?
    }

    /// The next form from the reader `stream`, or from `*in*`, not evaluated. It takes the options of
    /// `read-string`. At the end it throws, or if `eof-error` is false gives `eof-value`.
    ///
    /// (with-in-str "[1 2] 3" (read)) => [1 2]
    "read" fn() -> Value {
        read(&Value::Nil, &*Input::current()?)?.0
    } fn(stream: &Input) -> Value {
        read(&Value::Nil, stream)?.0
    } fn(opts: &Value, stream: &Input) -> Value {
        read(opts, stream)?.0
    } fn(stream: &Input, eof_error: bool, eof_value: Value) -> Value {
        read(&ending(eof_error, eof_value), stream)?.0
    } fn(stream: &Input, eof_error: bool, eof_value: Value, _recursive: bool) -> Value {
        read(&ending(eof_error, eof_value), stream)?.0
    }

    /// Like `read`, but gives a vector of the form and the text that it was read from.
    "read+string" fn() -> Vector {
        read_and_text(&Value::Nil, &*Input::current()?)?
    } fn(stream: &Input) -> Vector {
        read_and_text(&Value::Nil, stream)?
    } fn(opts: &Value, stream: &Input) -> Vector {
        read_and_text(opts, stream)?
    } fn(stream: &Input, eof_error: bool, eof_value: Value) -> Vector {
        read_and_text(&ending(eof_error, eof_value), stream)?
    }
}
