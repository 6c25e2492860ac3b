//! `StringBuilder` and `StringBuffer`: strings that change in place.

use std::cell::RefCell;

use super::{int, value_of};
use crate::library::text::argument::Chars;
use crate::library::text::searching::{needle, substring};
use crate::value::number::as_position;
use crate::value::{
    Char, Class, Expected, FromValue, JavaClass, Object, Operation, Result, Text, Value, meter,
};

pub(super) struct Builder {
    class: JavaClass,
    units: RefCell<Vec<u16>>,
}

members! {
    StringBuilder {
        "new" Static fn() -> Value { Builder::make(JavaClass::StringBuilder, 0.into())? }
            fn(start: Value) -> Value { Builder::make(JavaClass::StringBuilder, start)? }
    }
    StringBuffer {
        "new" Static fn() -> Value { Builder::make(JavaClass::StringBuffer, 0.into())? }
            fn(start: Value) -> Value { Builder::make(JavaClass::StringBuffer, start)? }
    }
    StringBuilder | StringBuffer {
        "length" Method fn(this: &Value) -> Value { int(builder(this)?.len() as usize) }
        "isEmpty" Method fn(this: &Value) -> bool { builder(this)?.len() == 0 }
        "charAt" Method fn(this: &Value, index: i64) -> Value { builder(this)?.get(index)? }
        "append" Method fn(this: Value, x: &Value) -> Value {
            match x {
                Value::Char(character) => builder(&this)?.units.borrow_mut().push(character.unit()),
                _ => builder(&this)?.append(&value_of(x)?)?,
            }
            this
        } fn(this: Value, text: &Value, start: i64, end: i64) -> Value {
            // With an array of characters, the last argument is a count.
            let end = if text.is_instance(JavaClass::CharSequence) { end } else { start.saturating_add(end) };
            builder(&this)?.append(&substring(&value_of(text)?, start, end)?)?;
            this
        }
        "repeat" Method fn(this: Value, text: &Value, count: i64) -> Value {
            let text = if text.is_integer() { needle(text)? } else { value_of(text)? };
            (0..count).try_for_each(|_| meter::check().and_then(|()| builder(&this)?.append(&text)))?;
            this
        }
        "ensureCapacity" Method fn(_this: &Value, _room: i64) -> () {}
        "appendCodePoint" Method fn(this: Value, code: &Value) -> Value {
            builder(&this)?.append(&needle(code)?)?;
            this
        }
        "substring" | "subSequence" Method fn(this: &Value, start: i64) -> Text {
            builder(this)?.part(start, builder(this)?.len())?
        } fn(this: &Value, start: i64, end: i64) -> Text { builder(this)?.part(start, end)? }
        "insert" Method fn(this: Value, index: i64, x: &Value) -> Value {
            replace(this, index, index, &value_of(x)?)?
        }
        "replace" Method fn(this: Value, start: i64, end: i64, text: &Text) -> Value {
            replace(this, start, end, text)?
        }
        "delete" Method fn(this: Value, start: i64, end: i64) -> Value {
            replace(this, start, end, &Text::new(""))?
        }
        "deleteCharAt" Method fn(this: Value, index: i64) -> Value {
            builder(&this)?.get(index)?;
            replace(this, index, index + 1, &Text::new(""))?
        }
        "setCharAt" Method fn(this: Value, index: i64, character: Char) -> () {
            builder(&this)?.get(index)?;
            replace(this, index, index + 1, &Text::from_units(&[character.unit()]))?;
        }
        "setLength" Method fn(this: &Value, length: i64) -> () {
            let length = usize::try_from(length).map_err(|_| {
                let message = format!("String index out of range: {length}");
                JavaClass::StringIndexOutOfBoundsException.throw(message)
            })?;
            meter::reserve(length.saturating_mul(2))?;
            builder(this)?.units.borrow_mut().resize(length, 0);
        }
        "reverse" Method fn(this: Value) -> Value {
            let reversed: String = builder(&this)?.text().as_str().chars().rev().collect();
            replace(this, 0, i64::MAX, &Text::new(reversed))?
        }
    }
}

pub(super) fn builder(value: &Value) -> Result<&Builder> {
    value.downcast().ok_or_else(|| value.is_not(Expected::Instance("java.lang.StringBuilder")))
}

/// Puts `text` in the place of a part of the builder `this`. An `end` past the end means the end.
fn replace(this: Value, start: i64, end: i64, text: &Text) -> Result<Value> {
    let builder = builder(&this)?;
    let (length, end) = (builder.len(), end.min(builder.len()));
    if !(0..=end).contains(&start) {
        let message = format!("Range [{start}, {end}) out of bounds for length {length}");
        return Err(JavaClass::StringIndexOutOfBoundsException.throw(message));
    }
    meter::reserve(text.len() * 2)?;
    builder.units.borrow_mut().splice(as_position(start)..end as usize, text.units());
    Ok(this)
}

impl Builder {
    /// `start` is its first text, or else a capacity.
    fn make(class: JavaClass, mut start: Value) -> Result<Value> {
        let units = if start.is_number() {
            Vec::new()
        } else {
            Chars::from_value(&mut start)?.0.units().collect()
        };
        Ok(Value::object(Builder { class, units: units.into() }))
    }

    fn len(&self) -> i64 {
        self.units.borrow().len() as i64
    }

    fn text(&self) -> Text {
        Text::from_units(&self.units.borrow())
    }

    fn part(&self, start: i64, end: i64) -> Result<Text> {
        let part = self.units.borrow().get(as_position(start)..end as usize).map(Text::from_units);
        part.map_or_else(|| substring(&self.text(), start, end), Ok)
    }

    fn get(&self, index: i64) -> Result<Value> {
        let unit =
            usize::try_from(index).ok().and_then(|index| self.units.borrow().get(index).copied());
        unit.map(|unit| Char::new(unit).into()).ok_or_else(|| {
            let message = format!("Index {index} out of bounds for length {}", self.len());
            JavaClass::StringIndexOutOfBoundsException.throw(message)
        })
    }

    pub(super) fn append(&self, text: &Text) -> Result<()> {
        meter::reserve(text.len() * 2)?;
        self.units.borrow_mut().extend(text.units());
        Ok(())
    }
}

impl Object for Builder {
    fn class(&self) -> Class {
        self.class.into()
    }

    fn perform(
        &self,
        this: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        Some(match (operation, args) {
            (Operation::ToString, _) => Ok(self.text().into()),
            (Operation::Seq, _) => {
                let (this, mut indexes) = (this.downcast_rc::<Builder>()?, 0..);
                Ok(crate::library::sequences::one_by_one_as(JavaClass::StringSeq, move || {
                    indexes.next().filter(|it| *it < this.len()).map(|it| this.get(it)).transpose()
                }))
            }
            (Operation::Count, _) => Ok(self.len().into()),
            (Operation::Compare, [other]) => Value::from(self.text())
                .compare(&other.downcast::<Builder>()?.text().into())
                .map(Value::from),
            (Operation::Nth, [index, default]) if !(0..self.len()).contains(&index.as_long()?) => {
                Ok(default.take())
            }
            (Operation::Nth, [index, ..]) => self.get(index.as_long()?),
            _ => return None,
        })
    }
}
