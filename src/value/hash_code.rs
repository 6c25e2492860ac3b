//! Java's `hashCode`, which is seldom what `hash` gives.

use super::{Class, Cursor, JavaClass, Result, Symbol, Value, hash, meter, number};

impl Value {
    pub(crate) fn hash_code(&self) -> Result<i32> {
        meter::check()?;
        if let (Value::Object(_), Some(Class::User(class))) = (self, self.class()) {
            let own = class.send(JavaClass::Object, "hashCode", self, &mut []);
            return own.map_or(Ok(self.identity_hash()), |hash| number::int_value(&hash?));
        }
        Ok(match self {
            _ if self.is_number() => number::hash_code(self),
            Value::Str(text) => text.java_hash(),
            Value::Symbol(symbol) => of_symbol(symbol),
            Value::Keyword(keyword) => of_symbol(keyword.symbol()).wrapping_add(hash::GOLDEN_RATIO),
            _ if self.is_instance(JavaClass::Map) => sum(self, 0, 1, of_entry)?,
            _ if self.is_instance(JavaClass::Set) => sum(self, 0, 1, Value::hash_code)?,
            _ if self.is_instance(JavaClass::AbstractCollection)
                && !self.is_instance(JavaClass::List) =>
            {
                self.identity_hash()
            }
            _ if self.is_instance(JavaClass::Collection) => sum(self, 1, 31, Value::hash_code)?,
            _ => self.hash()?,
        })
    }
}

fn of_symbol(symbol: &Symbol) -> i32 {
    let of_text = |text: &str| hash::java_string(text.encode_utf16());
    hash::combine(of_text(symbol.name()), symbol.namespace().map_or(0, of_text))
}

fn of_entry(entry: &Value) -> Result<i32> {
    Ok(entry.nth(0)?.hash_code()? ^ entry.nth(1)?.hash_code()?)
}

fn sum(items: &Value, start: i32, factor: i32, hash_of: fn(&Value) -> Result<i32>) -> Result<i32> {
    let add =
        |sum: i32, item: Result<Value>| Ok(sum.wrapping_mul(factor).wrapping_add(hash_of(&item?)?));
    Cursor::new(items.clone()).items().try_fold(start, add)
}
