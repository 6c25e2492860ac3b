//! `StringTokenizer`, which cuts a text at any of some characters.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use super::int;
use crate::library::java::iterator::exhausted;
use crate::value::{Class, Expected, JavaClass, Object, Result, Text, Value};

members! {
    StringTokenizer {
        "new" Static fn(text: Text) -> Value { Tokenizer::over(text, " \t\n\r\x0C", false) }
            fn(text: Text, delimiters: &str) -> Value { Tokenizer::over(text, delimiters, false) }
            fn(text: Text, delimiters: &str, gives_them: bool) -> Value { Tokenizer::over(text, delimiters, gives_them) }
        "hasMoreTokens" | "hasMoreElements" Method fn(this: &Tokenizer) -> bool { this.tokens().next().is_some() }
        "countTokens" Method fn(this: &Tokenizer) -> Value { int(this.tokens().count()) }
        "nextToken" | "nextElement" Method fn(this: &Tokenizer) -> &str { this.take()? }
            fn(this: &Tokenizer, delimiters: &str) -> &str {
                this.delimiters.replace(delimiters.into());
                this.take()?
            }
    }
}

struct Tokenizer {
    text: Text,
    delimiters: RefCell<String>,
    /// Whether each delimiter is a token too.
    gives_them: bool,
    /// In bytes.
    taken: Cell<usize>,
}

impl Tokenizer {
    fn over(text: Text, delimiters: &str, gives_them: bool) -> Value {
        let delimiters = RefCell::new(delimiters.into());
        Value::object(Tokenizer { text, delimiters, gives_them, taken: Cell::new(0) })
    }

    fn token_from(&self, offset: usize) -> Option<Range<usize>> {
        let (text, delimiters) = (self.text.as_str(), self.delimiters.borrow());
        let is_delimiter = |it: char| delimiters.contains(it);
        let start = offset + text[offset..].find(|it| self.gives_them || !is_delimiter(it))?;
        let end = text[start..].find(is_delimiter).map_or(text.len(), |length| start + length);
        Some(start..end.max(text.ceil_char_boundary(start + 1)))
    }

    fn tokens(&self) -> impl Iterator<Item = Range<usize>> {
        std::iter::successors(self.token_from(self.taken.get()), |last| self.token_from(last.end))
    }

    fn take(&self) -> Result<&str> {
        let token = self.token_from(self.taken.get()).ok_or_else(exhausted)?;
        self.taken.set(token.end);
        Ok(&self.text.as_str()[token])
    }
}

impl Object for Tokenizer {
    fn class(&self) -> Class {
        JavaClass::StringTokenizer.into()
    }
}

object_parameter!(&Tokenizer, Expected::Instance("java.util.StringTokenizer"));
