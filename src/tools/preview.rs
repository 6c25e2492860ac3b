//! Prints the start of a value that may be huge or endless.

use std::cell::Cell;
use std::rc::Rc;

use crate::value::error::Stop;
use crate::value::print::{Printer, Settings, Sink};
use crate::value::{Exception, Fault, Result, Value};

/// The start of what `pr` prints.
pub(crate) struct Preview {
    pub(crate) text: String,
    /// Whether that is all of it, or else the error that came next.
    pub(crate) is_whole: std::result::Result<bool, Rc<Exception>>,
}

impl Preview {
    /// Prints `value` until there are more than `limit` bytes. It may be endless.
    pub(crate) fn of(value: Value, limit: usize) -> Result<Preview> {
        Ok(Preview::with(Settings::current()?, value, limit))
    }

    /// The same, with other settings than the program's.
    pub(super) fn with(settings: Settings, value: Value, limit: usize) -> Preview {
        let sink = Limited { text: Cell::default(), limit };
        let mut printer = Printer::new(settings, Some(&sink));
        let printed = printer.print(value).and_then(|()| printer.finish());
        let text = sink.text.take();
        let is_whole = match printed.map_err(|thrown| thrown.catch()) {
            Err(exception) if text.len() <= limit => Err(exception),
            printed => Ok(printed.is_ok()),
        };
        Preview { text, is_whole }
    }
}

struct Limited {
    text: Cell<String>,
    limit: usize,
}

impl Sink for Limited {
    fn write(&self, more: &str) -> Result<()> {
        let text = self.text.take() + &more[..more.ceil_char_boundary(self.limit + 1)];
        let is_full = text.len() > self.limit;
        self.text.set(text);
        if is_full { Err(Fault::Stop(Stop::OutputLimit).throw()) } else { Ok(()) }
    }

    fn writer(&self) -> Result<Value> {
        Ok(Value::Nil)
    }
}
