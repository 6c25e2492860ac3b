//! `format`, after `java.util.Formatter`: as strict, and with the same rounding.

mod numbers;
mod specifier;

use specifier::{Argument, Piece, Specifier};

use crate::library::printing::Output;
use crate::value::error::BadText;
use crate::value::print::{self, Sink};
use crate::value::{Char, JavaClass, Result, Text, Thrown, Value, meter};

pub(in crate::library) fn format(template: &str, values: &[Value]) -> Result<String> {
    let (mut result, mut next, mut last) = (String::new(), 0.., None);
    for piece in specifier::parse(template)? {
        meter::check()?;
        let specifier = match piece {
            Piece::Text(text) => {
                result.push_str(text);
                continue;
            }
            Piece::Specifier(specifier) => specifier,
        };
        let text = match specifier.conversion {
            'n' => "\n".to_owned(),
            '%' => "%".to_owned(),
            _ => {
                last = match specifier.argument {
                    Argument::Next => next.next(),
                    Argument::Previous => last,
                    Argument::At(index) => Some(index),
                };
                let value = last.and_then(|index| values.get(index));
                convert(&specifier, value.ok_or_else(|| missing(&specifier, values.len()))?)?
            }
        };
        let shortfall = specifier.shortfall(&text)?;
        let (before, after) = if specifier.has('-') { (0, shortfall) } else { (shortfall, 0) };
        pad(&mut result, before)?;
        print::append(&mut result, &text)?;
        pad(&mut result, after)?;
    }
    Ok(result)
}

/// Adds `count` spaces, a piece at a time so that it can be interrupted.
fn pad(result: &mut String, count: usize) -> Result<()> {
    const PIECE: usize = 1 << 16;
    (0..count).step_by(PIECE).try_for_each(|done| {
        meter::check()?;
        print::append(result, &" ".repeat(PIECE.min(count - done)))
    })
}

fn convert(specifier: &Specifier, value: &Value) -> Result<String> {
    let cut = |text: String| match specifier.precision {
        Some(most) => Text::new(&text).slice(0..most).map_or(text, |cut| cut.as_str().to_owned()),
        None => text,
    };
    let text = match specifier.conversion.to_ascii_lowercase() {
        'b' => cut(value.is_truthy().to_string()),
        _ if value.is_nil() => cut("null".into()),
        's' => cut(print::to_str(value)?),
        'h' => cut(format!("{:x}", value.hash_code()?)),
        'c' => character(specifier, value)?.to_string(),
        'd' | 'o' | 'x' => numbers::integer(specifier, value)?,
        _ => numbers::fraction(specifier, value)?,
    };
    Ok(if specifier.conversion.is_uppercase() { text.to_uppercase() } else { text })
}

fn character(specifier: &Specifier, value: &Value) -> Result<char> {
    match value {
        Value::Char(character) => Ok(character.to_char()),
        Value::Integer(code) | Value::Short(code) | Value::Byte(code) => u16::try_from(*code)
            .ok()
            .map(|unit| Char::new(unit).to_char())
            .or_else(|| char::from_u32(*code as u32))
            .ok_or_else(|| {
                let message = format!("Code point = {:#x}", *code as i32);
                JavaClass::IllegalFormatCodePointException.throw(message)
            }),
        _ => Err(specifier.mismatch(value)),
    }
}

fn missing(specifier: &Specifier, given: usize) -> Thrown {
    let source = specifier.source;
    BadText::MissingArgument(source.into(), given)
        .throw(JavaClass::MissingFormatArgumentException, format!("Format specifier '{source}'"))
}

natives! { "clojure.core";
    /// The string `fmt` with each % directive replaced by the next argument: %s for anything, %d
    /// for a whole number, %f for a double, %x for hexadecimal, %c for a character. A width pads,
    /// as in %5d, %-5s and %05d, and %.2f rounds to two places. %% is a percent sign.
    ///
    /// (format "%2d queens: %s" 8 :ok) => " 8 queens: :ok"
    /// (format "%.2f" 3.14159) => "3.14"
    "format" fn(fmt: &str; args) -> String {
        format(fmt, args)?
    }

    /// Prints what `format` gives. It does not end the line, unless `fmt` ends in %n.
    ///
    /// (with-out-str (printf "%03d" 7)) => "007"
    "printf" fn(fmt: &str; args) -> () {
        let text = format(fmt, args)?;
        Output::current()?.write(&text)?
    }
}
