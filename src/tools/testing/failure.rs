//! Words a failed assertion: `clojure.test`'s own lines, then where the values differ and why.

use std::fmt::Write;
use std::time::Duration;

use super::{difference, field, slips};
use crate::eval::Interpreter;
use crate::report::{self, Diagnostic};
use crate::tools::errors::{if_possible, root_cause};
use crate::tools::preview::Preview;
use crate::value::error::Stop;
use crate::value::print::{self, Settings};
use crate::value::{Exception, Fault, Result, Value};

/// A value's text is cut after this many characters.
const MAX_TEXT: usize = 400;
/// Values this short can be compared by eye.
const SHORT_TEXT: usize = 24;

#[derive(Clone)]
pub(crate) struct Wording {
    pub(crate) colour: bool,
    /// The limits of each test.
    pub(crate) time: Duration,
    pub(crate) depth: usize,
    /// Adds to an error's message what only the tool knows.
    pub(crate) amend: fn(&Interpreter, &Exception, &mut Diagnostic),
    /// Is told of each assertion that passes.
    pub(crate) on_pass: Option<fn(&Interpreter)>,
}

impl Wording {
    /// The whole teaching message.
    pub(crate) fn error(&self, lisp: &Interpreter, exception: &Exception) -> String {
        let mut diagnostic = report::explain(lisp, exception);
        let if_options = |text| if lisp.host.takes_options() { text } else { "" };
        match root_cause(exception).fault {
            Fault::Stop(Stop::TestTimeLimit) => {
                let seconds = self.time.as_secs_f64();
                diagnostic.sentence = format!("the test went past its time limit of {seconds} s");
                let option = if_options("If it does need longer, raise --test-timeout.");
                diagnostic.hints.extend((!option.is_empty()).then(|| option.into()));
            }
            Fault::StackOverflow => diagnostic.hints.push(format!(
                "a test may nest {} calls{}, since the JVM's stack holds only a few thousand. \
                 `recur` and `reduce` take no stack.",
                self.depth,
                if_options(" (--max-depth)")
            )),
            _ => {}
        }
        (self.amend)(lisp, exception, &mut diagnostic);
        diagnostic.render_error(self.colour)
    }
}

/// The report of a `:fail` or `:error` event.
pub(super) fn describe(lisp: &Interpreter, wording: &Wording, event: &Value) -> Result<String> {
    let is_error = field(event, "type")?.equiv(&Value::keyword("error"))?;
    let mut text = heading(lisp, if is_error { "ERROR" } else { "FAIL" }, event)?;
    let (expected, actual) = (field(event, "expected")?, field(event, "actual")?);
    if let Some(exception) = actual.downcast::<Exception>().filter(|_| is_error) {
        if !expected.is_nil() {
            let _ = writeln!(text, "expected: {}", shown(&expected)?);
        }
        return Ok(text + &wording.error(lisp, exception));
    }
    let _ = writeln!(text, "expected: {}", shown(&expected)?);
    let mut hints = Vec::from_iter(slips::noticed(lisp));
    match failed_call(&actual)? {
        Some(call) => {
            let parts = call.iter().map(shown).collect::<Result<Vec<_>>>()?;
            let _ = writeln!(text, "  actual: (not ({}))", parts.join(" "));
            if let [head, left, right] = &call[..]
                && head.as_symbol().is_some_and(|head| head.name() == "=")
                && let Some(found) = if_possible(difference::first(left, right))?
            {
                if parts.iter().any(|part| part.len() > SHORT_TEXT) {
                    text.extend(found.sentence().map(|sentence| format!("  differ: {sentence}\n")));
                }
                hints.extend(if_possible(slips::behind(&found))?.flatten());
            }
        }
        None => _ = writeln!(text, "  actual: {}", shown(&actual)?),
    }
    text.extend(hints.iter().map(|hint| format!("    hint: {hint}\n")));
    Ok(text)
}

/// The tests' names, the place, the `testing` strings and the assertion's message.
fn heading(lisp: &Interpreter, word: &str, event: &Value) -> Result<String> {
    let outermost_first = |name| -> Result<Vec<String>> {
        let items = lisp.var("clojure.test", name)?.get()?.into_vec()?;
        let text = |item: &Value| match item.downcast::<crate::eval::Var>() {
            Some(var) => Ok(var.name.name().to_owned()),
            None => print::to_str(item),
        };
        items.iter().rev().map(text).collect()
    };
    let place = match field(event, "line")? {
        // test.check looks for the place in a thread's stack trace, which is empty here.
        Value::Nil if event.contains(&Value::keyword("line"))? => {
            lisp.var("clojure.test", "*testing-vars*")?.get()?.first()?.meta()?
        }
        Value::Nil => lisp.var("falken.internal", "*assertion-place*")?.get()?,
        _ => event.clone(),
    };
    let mut text = format!(
        "\n{word} in ({}) ({}:{})\n",
        outermost_first("*testing-vars*")?.join(" "),
        print::to_str(&field(&place, "file")?)?.rsplit(['/', '\\']).next().unwrap_or_default(),
        print::to_str(&field(&place, "line")?)?
    );
    let contexts = outermost_first("*testing-contexts*")?.join(" ");
    for line in [contexts, print::to_str(&field(event, "message")?)?] {
        if !line.is_empty() {
            let _ = writeln!(text, "{line}");
        }
    }
    Ok(text)
}

/// The function's name and the arguments, if `actual` is `(not (f arguments…))`.
fn failed_call(actual: &Value) -> Result<Option<Vec<Value>>> {
    if !matches!(actual, Value::Cons(_) | Value::View(_)) || !actual.first()?.is_symbol("not") {
        return Ok(None);
    }
    let call = actual.clone().rest()?.first()?;
    call.is_seq().then(|| call.into_vec()).transpose()
}

/// The value as `pr` prints it, but short even if it is endless.
fn shown(value: &Value) -> Result<String> {
    let limits = Settings { length: Some(100), level: Some(12), ..Settings::default() };
    let Preview { text, is_whole } =
        Preview::with(limits, value.clone(), MAX_TEXT * size_of::<char>());
    // Looking further into a lazy value than the test did may fail, which is no fault of the test.
    let printed = if_possible(is_whole.map_err(Exception::rethrow))?;
    let text = printed.map_or_else(|| print::brief(value), |_| text);
    Ok(match text.char_indices().nth(MAX_TEXT) {
        Some((end, _)) => format!("{} ...", &text[..end]),
        None => text,
    })
}
