//! The way to the page and back, and the JSON for places and errors.

use std::cell::RefCell;
use std::time::Duration;

use serde_json::{Value as Json, json};

use crate::eval::{Interpreter, Stream};
use crate::platform::{Then, Timer, script};
use crate::report;
use crate::source::Span;
use crate::value::Exception;
use crate::value::error::Stop;

/// How often a running program lets the worker send its output and read its messages.
const BREATH: Duration = Duration::from_millis(40);

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn send(json: *const u8, length: usize);
    safe fn print(is_error: bool, text: *const u8, length: usize);
    safe fn is_stop_wanted() -> bool;
    /// Waits for the student to type a line, and puts it in the buffer. There is none after the last.
    safe fn ask_for_line() -> bool;
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Room for what the script has to say.
#[unsafe(no_mangle)]
extern "C" fn falken_buffer(length: usize) -> *mut u8 {
    BUFFER.set(vec![0; length]);
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

pub(super) fn take_buffer() -> Vec<u8> {
    BUFFER.take()
}

pub(super) fn tell(event: &Json) {
    let text = event.to_string();
    send(text.as_ptr(), text.len());
}

pub(super) fn write(stream: Stream, text: &str) {
    print(stream == Stream::Err, text.as_ptr(), text.len());
}

pub(super) fn read_line() -> Option<String> {
    let line = ask_for_line().then(|| String::from_utf8_lossy(&take_buffer()).into_owned());
    heed_stop();
    line
}

/// Lets the Stop button reach whichever program is running, until this is dropped.
pub(super) fn watch_for_stop() -> Option<Timer> {
    let breathe = || {
        script::sleep(0.0);
        heed_stop();
        Then::Repeat
    };
    Timer::every(BREATH, breathe).ok()
}

fn heed_stop() {
    if let Some(lisp) = Interpreter::running().filter(|_| is_stop_wanted()) {
        lisp.budget.signal.raise(Stop::Interrupt);
    }
}

pub(super) fn units(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

pub(super) fn place(span: &Span) -> Json {
    let (file, from) = (span.file(), units(&span.file().text()[..span.range().start]));
    let name = file.name().trim_start_matches("./");
    json!({"file": name, "line": span.line(), "from": from, "to": from + units(span.text())})
}

pub(super) fn problem(lisp: &Interpreter, exception: &Exception) -> Json {
    lisp.budget.recover();
    let diagnostic = report::explain(lisp, exception);
    json!({
        "text": diagnostic.render_error(false),
        "message": diagnostic.sentence,
        "hints": diagnostic.hints,
        "place": diagnostic.marks.first().map(|(span, _)| place(span)),
    })
}
