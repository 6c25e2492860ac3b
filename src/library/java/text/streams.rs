//! The members of the readers, the writers and the charsets.

use std::rc::Rc;

use super::super::array::Array;
use super::super::system::LINE_SEPARATOR;
use super::{formatted, value_of};
use crate::library::io::file::File;
use crate::library::io::input::Input;
use crate::library::printing::{Charset, Writer};
use crate::library::text::searching::{needle, substring};
use crate::value::JavaClass::{self, InputStream, Reader};
use crate::value::error::BadJava;
use crate::value::{FromValue, Result, Text, Value};

members! {
    StringReader {
        "new" Static fn(text: &str) -> Value {
            Value::object(Input::of_text(JavaClass::StringReader, text.into()))
        }
    }
    FileReader {
        "new" Static fn(file: File) -> Value {
            Value::object(Input::of_text(JavaClass::FileReader, file.read(Charset::Utf8)?))
        }
    }
    InputStreamReader {
        "new" Static fn(stream: &Input) -> Value {
            stream.wrapped(JavaClass::InputStreamReader, InputStream)?
        }
    }
    BufferedReader {
        "new" Static fn(inner: &Input) -> Value {
            inner.wrapped(JavaClass::BufferedReader, Reader)?
        }
    }
    PushbackReader {
        "new" Static fn(inner: &Input) -> Value {
            inner.wrapped(JavaClass::PushbackReader, Reader)?
        }
            fn(inner: &Input, _size: i64) -> Value {
                inner.wrapped(JavaClass::PushbackReader, Reader)?
            }
        "unread" Method fn(this: &Input, code: i64) -> () { this.unread(code as u16) }
            fn(this: &Input, chars: &Value, start: i64, count: i64) -> () {
                let part = substring(&value_of(chars)?, start, start.saturating_add(count))?;
                part.units().rev().for_each(|unit| this.unread(unit))
            }
    }
    LineNumberingPushbackReader {
        "new" Static fn(inner: &Input) -> Value {
            inner.wrapped(JavaClass::LineNumberingPushbackReader, Reader)?
        }
    }
    BufferedReader | LineNumberingPushbackReader {
        "readLine" Method fn(this: &Input) -> Option<String> { this.read_line()? }
    }
    Reader {
        "read" Method fn(this: &Input) -> Value {
            Value::Integer(this.read_unit()?.map_or(-1, i64::from))
        } fn(this: &Input, chars: &Array) -> Value { read_into(this, chars, 0, chars.len() as i64)? }
            fn(this: &Input, chars: &Array, start: i64, count: i64) -> Value { read_into(this, chars, start, count)? }
        "skip" Method fn(this: &Input, count: i64) -> i64 {
            let mut skipped = 0;
            while skipped < count && this.read_unit()?.is_some() {
                skipped += 1;
            }
            skipped
        }
        "ready" Method fn(this: &Input) -> bool { !this.peek(str::is_empty)? }
        "close" Method fn(this: &Input) -> () { this.close() }
    }
    ByteArrayOutputStream {
        "new" Static fn() -> Value { Writer::around(JavaClass::ByteArrayOutputStream, Rc::new(Writer::text())) }
        "close" | "flush" Method fn(_this: &Writer) -> () {}
    }
    PrintStream {
        "new" Static fn(inner: Rc<Writer>) -> Value { Writer::around(JavaClass::PrintStream, inner) }
    }
    StringWriter {
        "new" Static fn() -> Value { Value::object(Writer::text()) }
    }
    FileWriter {
        "new" Static fn(file: File) -> Rc<Writer> { file.writer(false, Charset::Utf8)? }
            fn(file: File, append: bool) -> Rc<Writer> { file.writer(append, Charset::Utf8)? }
    }
    OutputStreamWriter {
        "new" Static fn(inner: Rc<Writer>) -> Value {
            Writer::around(JavaClass::OutputStreamWriter, inner)
        }
    }
    BufferedWriter {
        "new" Static fn(inner: Rc<Writer>) -> Value {
            Writer::around(JavaClass::BufferedWriter, inner)
        }
        "newLine" Method fn(this: &Writer) -> () { this.write(LINE_SEPARATOR)? }
    }
    PrintWriter {
        "new" Static fn(target: Value) -> Value { print_writer(target)? }
            fn(inner: Rc<Writer>, _auto_flush: bool) -> Value { print_writer(inner.into())? }
    }
    Writer {
        "write" Method fn(this: &Writer, x: &Value) -> () { this.write(writable(x)?.as_str())? }
            fn(this: &Writer, text: &Value, start: i64, count: i64) -> () {
                let part = substring(&writable(text)?, start, start.saturating_add(count))?;
                this.write(part.as_str())?
            }
    }
    Writer | PrintStream {
        "append" Method fn(this: Rc<Writer>, x: &Value) -> Rc<Writer> {
            this.write(value_of(x)?.as_str())?;
            this
        } fn(this: Rc<Writer>, text: &Value, start: i64, end: i64) -> Rc<Writer> {
            this.write(substring(&value_of(text)?, start, end)?.as_str())?;
            this
        }
        "flush" Method fn(this: &Writer) -> () { this.flush()? }
        "close" Method fn(this: &Writer) -> () { this.close()? }
    }
    PrintWriter | PrintStream {
        "print" Method fn(this: &Writer, x: &Value) -> () { this.write(value_of(x)?.as_str())? }
        "println" Method fn(this: &Writer) -> () { this.write(LINE_SEPARATOR)? }
            fn(this: &Writer, x: &Value) -> () {
                this.write(&[value_of(x)?.as_str(), LINE_SEPARATOR].concat())?
            }
        "printf" | "format" Method fn(this: Rc<Writer>, template: &str, args: &Value) -> Rc<Writer> {
            this.write(&formatted(template, args)?)?;
            this
        }
    }
    Charset {
        "forName" Static fn(name: &str) -> Value { Value::object(Charset::named(name)?) }
    }
    StandardCharsets {
        "UTF_8" Field fn() -> Value { Value::object(Charset::Utf8) }
        "US_ASCII" Field fn() -> Value { Value::object(Charset::Ascii) }
        "ISO_8859_1" Field fn() -> Value { Value::object(Charset::Latin1) }
        "UTF_16" Field fn() -> Value { Value::object(Charset::Utf16) }
        "UTF_16BE" Field fn() -> Value { Value::object(Charset::Utf16Be) }
        "UTF_16LE" Field fn() -> Value { Value::object(Charset::Utf16Le) }
    }
}

/// Reads what has come, up to `count` characters, and gives their number, or -1 at the end.
fn read_into(input: &Input, chars: &Array, start: i64, count: i64) -> Result<Value> {
    let mut read = 0;
    while read < count && (read == 0 || !input.peek(str::is_empty)?) {
        let Some(unit) = input.read_unit()? else { return Ok(Value::Integer(-1)) };
        chars.set(start.saturating_add(read), &crate::value::Char::new(unit).into())?;
        read += 1;
    }
    Ok(Value::Integer(read))
}

/// `target` is a writer, a file or a file's name.
fn print_writer(mut target: Value) -> Result<Value> {
    let inner = match target.downcast_rc() {
        Some(writer) => writer,
        None => File::from_value(&mut target)?.writer(false, Charset::Utf8)?,
    };
    Ok(Writer::around(JavaClass::PrintWriter, inner))
}

/// What `.write` takes: a string, an array of characters, or one character's code.
fn writable(value: &Value) -> Result<Text> {
    let is_chars = |array: &Array| array.component == JavaClass::PrimitiveChar.into();
    match value {
        Value::Str(text) => Ok(text.clone()),
        _ if value.is_nil() || value.as_fixed_integer().is_some() => needle(value),
        _ if value.downcast().is_some_and(is_chars) => value_of(value),
        _ => {
            let message = "No matching method write found taking 1 args";
            Err(BadJava::Unwritable(value.into())
                .throw(JavaClass::IllegalArgumentException, message))
        }
    }
}
