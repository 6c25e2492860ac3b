//! `StringJoiner`, which puts a delimiter between the texts that it is given.

use std::cell::RefCell;
use std::rc::Rc;

use super::int;
use crate::library::text::argument::Chars;
use crate::value::print::append;
use crate::value::{Class, Expected, JavaClass, Object, Operation, Result, Text, Value};

members! {
    StringJoiner {
        "new" Static fn(delimiter: Chars) -> Value { Joiner::of(&delimiter, "", "") }
            fn(delimiter: Chars, prefix: Chars, suffix: Chars) -> Value { Joiner::of(&delimiter, &prefix, &suffix) }
        "add" Method fn(this: Rc<Joiner>, text: Option<Chars>) -> Rc<Joiner> {
            this.add(text.as_deref().unwrap_or("null")).map(|()| this)?
        }
        "merge" Method fn(this: Rc<Joiner>, other: Rc<Joiner>) -> Rc<Joiner> {
            let joined = other.joined.borrow().clone();
            joined.map_or(Ok(()), |text| this.add(&text)).map(|()| this)?
        }
        "setEmptyValue" Method fn(this: Rc<Joiner>, text: Chars) -> Rc<Joiner> {
            this.when_empty.replace(text.to_owned());
            this
        }
        "length" Method fn(this: Rc<Joiner>) -> Value { int(this.text().len()) }
    }
}

struct Joiner {
    delimiter: String,
    ends: [String; 2],
    /// None until the first text comes.
    joined: RefCell<Option<String>>,
    when_empty: RefCell<String>,
}

impl Joiner {
    fn of(delimiter: &str, prefix: &str, suffix: &str) -> Value {
        let (delimiter, ends) = (delimiter.to_owned(), [prefix, suffix].map(String::from));
        Value::object(Joiner {
            when_empty: ends.concat().into(),
            delimiter,
            ends,
            joined: None.into(),
        })
    }

    fn add(&self, text: &str) -> Result<()> {
        let mut joined = self.joined.borrow_mut();
        joined.iter_mut().try_for_each(|joined| append(joined, &self.delimiter))?;
        append(joined.get_or_insert_default(), text)
    }

    fn text(&self) -> Text {
        Text::new(match &*self.joined.borrow() {
            Some(joined) => self.ends.join(joined),
            None => self.when_empty.borrow().clone(),
        })
    }
}

impl Object for Joiner {
    fn class(&self) -> Class {
        JavaClass::StringJoiner.into()
    }

    fn perform(&self, _: &Value, operation: Operation, _: &mut [Value]) -> Option<Result<Value>> {
        (operation == Operation::ToString).then(|| Ok(self.text().into()))
    }
}

object_parameter!(Rc<Joiner>, Expected::Instance("java.util.StringJoiner"));
