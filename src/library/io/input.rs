//! Readers: standard input, strings and files, as text that is taken a piece at a time.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use crate::eval::Interpreter;
use crate::library::printing::io_failure;
use crate::library::state::tasks;
use crate::value::{
    Char, Class, Exception, FromValue, JavaClass, Object, Result, Value, meter, print,
};

pub(in crate::library) struct Input {
    class: JavaClass,
    /// Shared with the readers that wrap this one.
    source: Rc<Source>,
}

#[derive(Default)]
struct Source {
    text: RefCell<String>,
    /// How many bytes of the text have been taken.
    taken: Cell<usize>,
    /// Whether the host has more to give.
    is_standard: bool,
    is_closed: Cell<bool>,
}

impl Input {
    pub(in crate::library) fn of_text(class: JavaClass, text: String) -> Input {
        Input { class, source: Rc::new(Source { text: text.into(), ..Source::default() }) }
    }

    /// A reader of another class, over the same text.
    pub(in crate::library) fn wrapped(&self, class: JavaClass) -> Value {
        Value::object(Input { class, source: Rc::clone(&self.source) })
    }

    pub(super) fn current() -> Result<Rc<Input>> {
        let input = Interpreter::current().var("clojure.core", "*in*")?.get()?;
        input.downcast_rc().ok_or_else(|| input.is_not("a reader"))
    }

    /// Gets one more line from the host, and says whether there was any.
    pub(super) fn fill(&self) -> Result<bool> {
        if !self.source.is_standard {
            return Ok(false);
        }
        // Nobody else can run while the host waits, so they go first.
        tasks::sleep(Duration::ZERO)?;
        let line = Interpreter::current().host.read_line();
        meter::check()?;
        let Some(line) = line.map_err(io_failure)? else { return Ok(false) };
        let mut text = self.source.text.borrow_mut();
        text.drain(..self.source.taken.take());
        print::append(&mut text, &line).map(|()| true)
    }

    /// Shows `look` the text that has come and not been taken.
    pub(in crate::library) fn peek<T>(&self, look: impl FnOnce(&str) -> T) -> Result<T> {
        if self.source.is_closed.get() {
            return Err(Exception::new(JavaClass::IOException, "Stream closed")
                .explained("this reader has been closed")
                .with_hint("`line-seq` and `map` are lazy: put a `doall` inside the `with-open`.")
                .throw());
        }
        Ok(look(&self.source.text.borrow()[self.source.taken.get()..]))
    }

    /// Takes `length` bytes, as counted in what `peek` showed.
    pub(super) fn take(&self, length: usize) -> String {
        let start = self.source.taken.replace(self.source.taken.get() + length);
        self.source.text.borrow()[start..start + length].to_owned()
    }

    fn has_more(&self) -> Result<bool> {
        Ok(!self.peek(str::is_empty)? || self.fill()?)
    }

    pub(in crate::library) fn read_line(&self) -> Result<Option<String>> {
        if !self.has_more()? {
            return Ok(None);
        }
        let (length, ending) =
            self.peek(|text| match memchr::memchr2(b'\n', b'\r', text.as_bytes()) {
                Some(end) => (end, 1 + usize::from(text[end..].starts_with("\r\n"))),
                None => (text.len(), 0),
            })?;
        let mut line = self.take(length + ending);
        line.truncate(length);
        Ok(Some(line))
    }

    /// The next UTF-16 unit.
    pub(in crate::library) fn read_unit(&self) -> Result<Option<u16>> {
        self.has_more()?;
        let Some(next) = self.peek(|text| text.chars().next())? else { return Ok(None) };
        self.take(next.len_utf8());
        if let Some(half) = Char::surrogate_for(next) {
            return Ok(Some(half.unit()));
        }
        let mut units = [0; 2];
        if let [_, second] = next.encode_utf16(&mut units) {
            self.unread(*second);
        }
        Ok(Some(units[0]))
    }

    pub(in crate::library) fn unread(&self, unit: u16) {
        let (mut text, end) = (self.source.text.borrow_mut(), self.source.taken.get());
        // Writing over what was taken last spares moving the rest.
        let start = text[..end].char_indices().next_back().map_or(0, |(start, _)| start);
        text.replace_range(start..end, Char::new(unit).to_char().encode_utf8(&mut [0; 4]));
        self.source.taken.set(start);
    }

    pub(in crate::library) fn close(&self) {
        self.source.is_closed.set(!self.source.is_standard);
    }
}

impl Object for Input {
    fn class(&self) -> Class {
        self.class.into()
    }
}

impl<'a> FromValue<'a> for &'a Input {
    fn from_value(argument: &'a mut Value) -> Result<&'a Input> {
        argument.downcast().ok_or_else(|| argument.is_not("a reader"))
    }
}

natives! { "falken.internal";
    /// A reader of standard input.
    "standard-input" fn() -> Value {
        let source = Rc::new(Source { is_standard: true, ..Source::default() });
        Value::object(Input { class: JavaClass::LineNumberingPushbackReader, source })
    }

    /// All the text that is left in `reader`.
    "read-to-end" fn(reader: &Input) -> String {
        while reader.fill()? {}
        reader.take(reader.peek(str::len)?)
    }
}
