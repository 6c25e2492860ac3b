//! Values for error messages: short, whatever their size, and made without running any Lisp.

use super::atoms;
use crate::value::number::BigNumber;
use crate::value::{Class, Exception, JavaClass, Operation, Value};

/// Once the text is this long, each open collection ends in `...`.
const MAX_LENGTH: usize = 60;
const MAX_DEPTH: usize = 5;
/// Writing out a much longer number would take noticeable time.
const MAX_BITS: u64 = 1000;

/// The value much as `pr` prints it. What is cut off or not yet realised shows as `...`.
pub(crate) fn brief(value: &Value) -> String {
    let mut text = String::new();
    write(&mut text, value, 0);
    text
}

fn write(out: &mut String, value: &Value, depth: usize) {
    match value {
        Value::Str(text) => atoms::write_quoted(out, &shortened(text.as_str())),
        Value::Vector(vector) => {
            write_all(out, ["[", " ", "]"], depth, vector.iter(), |out, item| {
                write(out, item, depth + 1)
            });
        }
        Value::Set(set) => {
            write_all(out, ["#{", " ", "}"], depth, set.iter(), |out, item| {
                write(out, item, depth + 1)
            });
        }
        Value::Map(map) => {
            if let Some(class) = map.record_type() {
                out.extend(["#", &class.name]);
            }
            write_all(out, ["{", ", ", "}"], depth, map.iter(), |out, (key, value)| {
                write(out, key, depth + 1);
                out.push(' ');
                write(out, value, depth + 1);
            });
        }
        _ if value.is_seq() => {
            write_all(out, ["(", " ", ")"], depth, known_items(value), |out, item| match item {
                Some(item) => write(out, &item, depth + 1),
                None => out.push_str("..."),
            });
        }
        Value::Native(native) => out.push_str(native.name),
        Value::Closure(closure) if closure.lambda.name.name() == "fn" => out.push_str("(fn ...)"),
        Value::Closure(closure) => out.push_str(closure.lambda.name.name()),
        Value::Reduced(inner) => {
            write_all(out, ["(reduced ", "", ")"], depth, [inner].into_iter(), |out, item| {
                write(out, item, depth + 1)
            });
        }
        Value::Object(_) => out.push_str(&shortened(&object_text(value))),
        Value::Big(number) if bits(number) > MAX_BITS => out.push_str("(a very long number)"),
        _ => {
            let mut text = String::new();
            atoms::write(&mut text, value, true);
            out.push_str(&shortened(&text));
        }
    }
}

fn bits(number: &BigNumber) -> u64 {
    match number {
        BigNumber::Int(n) | BigNumber::JavaInt(n) => n.bits(),
        BigNumber::Ratio(ratio) => ratio.numer().bits().max(ratio.denom().bits()),
        BigNumber::Decimal(decimal) => decimal.unscaled.bits(),
    }
}

fn write_all<T>(
    out: &mut String,
    [open, separator, close]: [&str; 3],
    depth: usize,
    items: impl Iterator<Item = T>,
    write_item: impl Fn(&mut String, T),
) {
    out.push_str(open);
    for (index, item) in items.enumerate() {
        if index > 0 {
            out.push_str(separator);
        }
        if depth >= MAX_DEPTH || out.len() > MAX_LENGTH {
            out.push_str("...");
            break;
        }
        write_item(out, item);
    }
    out.push_str(close);
}

/// The realised items of a sequence, and then `None` if there may be more.
pub(crate) fn known_items(sequence: &Value) -> impl Iterator<Item = Option<Value>> {
    let mut rest = sequence.clone();
    std::iter::from_fn(move || {
        let cell = match rest.take() {
            Value::Lazy(lazy) => match lazy.realised() {
                Some(realised) => realised.clone(),
                None => return Some(None),
            },
            other => other.seq().ok()?,
        };
        let first = (!cell.is_nil()).then(|| cell.first())?.ok()?;
        rest = cell.rest().ok()?;
        Some(Some(first))
    })
}

fn object_text(value: &Value) -> String {
    use JavaClass::{Class as ClassClass, Date, Pattern, Uuid, Var};
    if let Some(exception) = value.downcast::<Exception>() {
        let mut text = format!("#error[{} ", value.class_name());
        atoms::write_quoted(&mut text, &shortened(&exception.fault.message().unwrap_or_default()));
        return text + "]";
    }
    if let Value::Object(object) = value
        && let Class::Java(ClassClass | Date | Pattern | Uuid | Var) = object.class()
        && let Some(Ok(Value::Str(text))) = object.perform(value, Operation::Print, &mut [])
    {
        return text.as_str().to_owned();
    }
    format!("#object[{}]", value.class_name())
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_LENGTH + 10) {
        Some(_) => text.chars().take(MAX_LENGTH).chain("...".chars()).collect(),
        None => text.to_owned(),
    }
}
