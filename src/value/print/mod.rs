//! Values as text, as the JVM prints them.
//!
//! [`Printer`] streams: it hands on what it has before it runs any Lisp, so what a lazy sequence
//! prints lands where it does on the JVM, and an endless sequence prints in constant memory.

mod atoms;
mod brief;
mod objects;
mod printer;

pub(crate) use brief::brief;
#[cfg(feature = "tools")]
pub(crate) use brief::known_items;
pub(crate) use objects::{class_name, munge, status};
pub(crate) use printer::{Printer, Sink};

use super::{JavaClass, Operation, Result, Value, meter, number};
use crate::value::Expected;

/// What the `*print-…*` vars say.
#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) readably: bool,
    pub(crate) dup: bool,
    pub(crate) meta: bool,
    pub(crate) namespace_maps: bool,
    pub(crate) length: Option<i64>,
    pub(crate) level: Option<i64>,
    /// Present once the program has used `print-method`. Given a value and a writer, it prints the
    /// value and returns true, or else nil if the program has no method for it. Given nil for the
    /// writer, it returns the text instead.
    pub(crate) custom: Option<Value>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            readably: true,
            dup: false,
            meta: false,
            namespace_maps: true,
            length: None,
            level: None,
            custom: None,
        }
    }
}

impl Settings {
    pub(crate) fn current() -> Result<Settings> {
        meter::running_program().map_or_else(|| Ok(Settings::default()), |it| it.print_settings())
    }
}

/// What `pr-str` gives.
pub(crate) fn pr_str(value: &Value) -> Result<String> {
    let mut printer = Printer::new(Settings::current()?, None);
    printer.print(value.clone())?;
    printer.finish()
}

/// What `str` gives.
pub(crate) fn to_str(value: &Value) -> Result<String> {
    let mut text = String::new();
    push_str(&mut text, value)?;
    Ok(text)
}

/// Adds what `str` gives to `out`.
pub(crate) fn push_str(out: &mut String, value: &Value) -> Result<()> {
    match value {
        Value::Nil => {}
        Value::Str(text) => append(out, text.as_str())?,
        Value::Char(character) => out.push(character.to_char()),
        Value::False | Value::True | Value::Keyword(_) | Value::Symbol(_) => {
            atoms::write(out, value, false);
        }
        _ if value.is_number() => number::write(value, out, false),
        Value::Lazy(lazy) if lazy.class() == JavaClass::LazySeq => {
            out.push_str(&objects::default_text(value)?);
        }
        Value::Map(map) if map.record_type().is_none() => append(out, &pr_str(value)?)?,
        Value::Map(_)
        | Value::Native(_)
        | Value::Closure(_)
        | Value::Reduced(_)
        | Value::Object(_) => match value.perform(Operation::ToString, &mut []) {
            Some(text) => push_result(out, &text?)?,
            None => out.push_str(&objects::default_text(value)?),
        },
        _ => append(out, &pr_str(value)?)?,
    }
    Ok(())
}

/// Adds what a `toString` method returned.
fn push_result(out: &mut String, text: &Value) -> Result<()> {
    match text {
        Value::Nil => Ok(()),
        Value::Str(text) => append(out, text.as_str()),
        other => Err(other.is_not(Expected::String)),
    }
}

/// Adds `text` to `out`, if the memory limit allows.
#[inline]
pub(crate) fn append(out: &mut String, text: &str) -> Result<()> {
    if out.capacity() - out.len() < text.len() {
        meter::reserve(out.len().saturating_add(text.len()))?;
    }
    out.push_str(text);
    Ok(())
}
