//! Java's `hashCode`, which is seldom what `hash` gives.

use super::{Class, JavaClass, Result, Symbol, Value, hash, meter, number};

impl Value {
    pub(crate) fn hash_code(&self) -> Result<i32> {
        hash_code(self)
    }
}

fn hash_code(value: &Value) -> Result<i32> {
    meter::check()?;
    let of_text = |text: &str| hash::java_string(text.encode_utf16());
    let of_symbol = |symbol: &Symbol| {
        hash::combine(of_text(symbol.name()), symbol.namespace().map_or(0, of_text))
    };
    if let (Value::Object(_), Some(Class::User(class))) = (value, value.class()) {
        let own = class.send(JavaClass::Object, "hashCode", value, &mut []);
        return own.map_or(Ok(value.identity_hash()), |hash| number::int_value(&hash?));
    }
    let sum = |start: i32, factor: i32, hash_of: fn(&Value) -> Result<i32>| {
        let add = |sum: i32, item| Ok(sum.wrapping_mul(factor).wrapping_add(hash_of(item)?));
        value.to_vec()?.iter().try_fold(start, add)
    };
    Ok(match value {
        _ if value.is_number() => number::hash_code(value),
        Value::Str(text) => text.java_hash(),
        Value::Symbol(symbol) => of_symbol(symbol),
        Value::Keyword(keyword) => of_symbol(keyword.symbol()).wrapping_add(hash::GOLDEN_RATIO),
        _ if value.is_instance(JavaClass::Map) => {
            sum(0, 1, |entry| Ok(hash_code(&entry.nth(0)?)? ^ hash_code(&entry.nth(1)?)?))?
        }
        _ if value.is_instance(JavaClass::Set) => sum(0, 1, hash_code)?,
        _ if value.is_instance(JavaClass::Collection) => sum(1, 31, hash_code)?,
        _ => value.hash()?,
    })
}
