//! The members of the readers and the writers.

use super::value_of;
use crate::library::io::file::File;
use crate::library::io::input::Input;
use crate::library::printing::Writer;
use crate::library::text::searching::{needle, substring};
use crate::value::{FromValue, JavaClass, Result, Value};

members! {
    StringReader {
        "new" Static fn(text: &str) -> Value { Value::object(Input::of_text(JavaClass::StringReader, text.into())) }
    }
    FileReader {
        "new" Static fn(file: File) -> Value { Value::object(Input::of_text(JavaClass::FileReader, file.read(None)?)) }
    }
    BufferedReader {
        "new" Static fn(reader: &Input) -> Value { reader.wrapped(JavaClass::BufferedReader) }
    }
    PushbackReader {
        "new" Static fn(reader: &Input) -> Value { reader.wrapped(JavaClass::PushbackReader) }
        "unread" Method fn(this: &Input, code: i64) -> () { this.unread(code as u16) }
    }
    LineNumberingPushbackReader {
        "new" Static fn(reader: &Input) -> Value { reader.wrapped(JavaClass::LineNumberingPushbackReader) }
    }
    BufferedReader | LineNumberingPushbackReader {
        "readLine" Method fn(this: &Input) -> Option<String> { this.read_line()? }
    }
    Reader {
        "read" Method fn(this: &Input) -> Value { Value::Integer(this.read_unit()?.map_or(-1, i64::from)) }
        "ready" Method fn(this: &Input) -> bool { !this.peek(str::is_empty)? }
        "close" Method fn(this: &Input) -> () { this.close() }
    }
    StringWriter {
        "new" Static fn() -> Value { Value::object(Writer::text()) }
    }
    FileWriter {
        "new" Static fn(file: File) -> Value { file.writer(false)? }
            fn(file: File, append: bool) -> Value { file.writer(append)? }
    }
    BufferedWriter | PrintWriter {
        "new" Static fn(target: Value) -> Value { writer_to(target)? }
    }
    Writer {
        "write" Method fn(this: &Writer, x: &Value) -> () {
            this.write(if x.is_nil() || x.is_number() { needle(x)? } else { value_of(x)? }.as_str())?
        } fn(this: &Writer, text: &Value, start: i64, count: i64) -> () {
            this.write(substring(&value_of(text)?, start, start.saturating_add(count))?.as_str())?
        }
        "append" Method fn(this: Value, x: &Value) -> Value {
            <&Writer>::from_value(&mut this.clone())?.write(value_of(x)?.as_str())?;
            this
        }
        "print" Method fn(this: &Writer, x: &Value) -> () { this.write(value_of(x)?.as_str())? }
        "println" | "newLine" Method fn(this: &Writer) -> () { this.write("\n")? }
            fn(this: &Writer, x: &Value) -> () { this.write(&format!("{}\n", value_of(x)?.as_str()))? }
        "flush" Method fn(this: &Writer) -> () { this.flush()? }
        "close" Method fn(this: &Writer) -> () { this.close()? }
    }
}

/// Every writer here buffers as it needs to, so one around another is that one itself.
fn writer_to(mut target: Value) -> Result<Value> {
    if target.downcast::<Writer>().is_some() {
        Ok(target)
    } else {
        File::from_value(&mut target)?.writer(false)
    }
}
