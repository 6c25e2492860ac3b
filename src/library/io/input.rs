//! Readers: standard input, strings and files, as text that is taken a piece at a time.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use crate::eval::Interpreter;
use crate::library::printing::io_failure;
use crate::library::state::tasks;
use crate::value::error::BadState;
use crate::value::{Char, Class, Expected, JavaClass, Object, Result, Value, meter, print};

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

/// The one source for standard input, so that no reader of it loses what another has fetched.
struct Standard(Rc<Source>);

impl Default for Standard {
    fn default() -> Standard {
        Standard(Rc::new(Source { is_standard: true, ..Source::default() }))
    }
}

impl Input {
    pub(in crate::library) fn standard(class: JavaClass) -> Input {
        Input { class, source: Rc::clone(&Interpreter::current().state::<Standard>().0) }
    }

    pub(in crate::library) fn of_text(class: JavaClass, text: String) -> Input {
        Input { class, source: Rc::new(Source { text: text.into(), ..Source::default() }) }
    }

    /// A reader of another class, over the same text. `inner` is what that class can wrap.
    pub(in crate::library) fn wrapped(&self, class: JavaClass, inner: JavaClass) -> Result<Value> {
        self.check_is(inner)?;
        Ok(Value::object(Input { class, source: Rc::clone(&self.source) }))
    }

    /// Any reader here could do any job. The JVM's each do only their own, so this refuses too.
    pub(super) fn check_is(&self, class: JavaClass) -> Result<()> {
        if self.class.is_a(class) {
            return Ok(());
        }
        let (own, wanted) = (self.class.name(), class.name());
        let message = format!("class {own} cannot be cast to class {wanted}");
        Err(BadState::ReaderClass { wanted: class, given: self.class }
            .throw(JavaClass::ClassCastException, message))
    }

    /// Like `read_line`, for `*in*`, which may also be of the class that it has at first.
    pub(super) fn current_line() -> Result<Option<String>> {
        let input = Input::current()?;
        if input.class != JavaClass::LineNumberingPushbackReader {
            input.check_is(JavaClass::BufferedReader)?;
        }
        input.read_line()
    }

    pub(super) fn current() -> Result<Rc<Input>> {
        let input = Interpreter::current().var("clojure.core", "*in*")?.get()?;
        input.downcast_rc().ok_or_else(|| input.is_not(Expected::Reader))
    }

    /// Gets one more line from the host, and says whether there was any.
    pub(in crate::library) fn fill(&self) -> Result<bool> {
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
            return Err(BadState::ClosedReader.throw(JavaClass::IOException, "Stream closed"));
        }
        Ok(look(&self.source.text.borrow()[self.source.taken.get()..]))
    }

    /// Takes `length` bytes, as counted in what `peek` showed.
    pub(in crate::library) fn take(&self, length: usize) -> String {
        let start = self.source.taken.replace(self.source.taken.get() + length);
        self.source.text.borrow()[start..start + length].to_owned()
    }

    pub(in crate::library) fn has_more(&self) -> Result<bool> {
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
        if next == '\r' && self.class == JavaClass::LineNumberingPushbackReader {
            self.take(self.peek(|text| text.starts_with('\n'))?.into());
            return Ok(Some(b'\n'.into()));
        }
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

object_parameter!(&Input, Expected::Reader);

natives! { "falken.internal";
    /// A reader of standard input.
    "standard-input" fn() -> Value {
        Value::object(Input::standard(JavaClass::LineNumberingPushbackReader))
    }

    /// The next line for `line-seq`, or nil.
    "next-line" fn(reader: &Input) -> Option<String> {
        reader.check_is(JavaClass::BufferedReader)?;
        reader.read_line()?
    }

    /// All the text that is left in `reader`.
    "read-to-end" fn(reader: &Input) -> String {
        while reader.fill()? {}
        reader.take(reader.peek(str::len)?)
    }
}
