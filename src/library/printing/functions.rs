//! `str`, and the functions that print to `*out*` or to a string.

use std::rc::Rc;

use super::output::Output;
use super::settings::variables;
use super::writer::Writer;
use crate::eval::Interpreter;
use crate::value::print::{self, Printer, Sink};
use crate::value::{Result, Text, Value, meter};

#[derive(Clone, Copy, PartialEq)]
enum Audience {
    Reader,
    People,
}

/// Whether printing `value` is sure to run no Lisp.
fn is_inert(value: &Value) -> bool {
    use Value::*;
    value.is_number() || matches!(value, Nil | False | True | Char(_) | Str(_) | Keyword(_))
}

fn print_all(values: &mut [Value], audience: Audience, ending: &str) -> Result<()> {
    let lisp = Interpreter::current();
    let variables = variables(&lisp);
    let (mut settings, output) = (variables.read()?, Output::current()?);
    let may_run_lisp = settings.custom.is_some() || !values.iter().all(is_inert);
    settings.readably &= audience == Audience::Reader;
    let print = || {
        let mut printer = Printer::new(settings, Some(&output));
        for (index, value) in values.iter_mut().enumerate() {
            printer.write(if index > 0 { " " } else { "" })?;
            printer.print(value.take())?;
        }
        printer.write(ending)?;
        printer.finish()?;
        if ending.is_empty() { Ok(()) } else { output.end_line() }
    };
    // As on the JVM, code that runs in the middle of a `print` sees the var changed.
    if audience == Audience::People && may_run_lisp {
        lisp.with_bindings(vec![(Rc::clone(&variables.readably), Value::Nil)], print)
    } else {
        print()
    }
}

fn print_to_string(values: &mut [Value], audience: Audience, ending: &str) -> Result<String> {
    let (lisp, writer) = (Interpreter::current(), Rc::new(Writer::text()));
    let redirection = vec![(Rc::clone(&variables(&lisp).out), Rc::clone(&writer).into())];
    lisp.with_bindings(redirection, || print_all(values, audience, ending))?;
    Ok(writer.take_text())
}

/// A shorter string is as quickly copied as extended.
const WORTH_EXTENDING: usize = 256;

fn concatenate(values: &[Value]) -> Result<Text> {
    // Only a rough size, from the first few values, since the text can still grow.
    let guess = values.iter().take(64).map(|value| value.as_str().map_or(4, str::len));
    let mut text = String::with_capacity(guess.fold(0, usize::saturating_add).min(1 << 16));
    for value in values {
        meter::check()?;
        print::push_str(&mut text, value)?;
    }
    Ok(Text::new(text))
}

natives! { "clojure.core";
    /// The text of each argument, joined with nothing between. Nil gives no text. To join the items
    /// of a collection, use `(apply str coll)` or `clojure.string/join`.
    ///
    /// (str "n = " 8) => "n = 8"
    /// (str nil :a [1 "b"]) => ":a[1 \"b\"]"
    #[apply(in_pieces)]
    "str" fn() -> &str {
        ""
    } fn(x: Value) -> Value {
        if let Value::Str(_) = x { x } else { print::to_str(&x)?.into() }
    } fn(; xs) -> Text {
        match xs {
            [Value::Str(start), more @ ..] if start.len() >= WORTH_EXTENDING => {
                let end = concatenate(more)?;
                std::mem::replace(start, end.clone()).followed_by(&end)?
            }
            _ => concatenate(xs)?,
        }
    }

    /// Prints the arguments to `*out*` with spaces between, as the reader could read them back:
    /// strings get their quotes. Returns nil.
    ///
    /// (with-out-str (pr "a" \b)) => "\"a\" \\b"
    "pr" fn(; xs) -> () {
        print_all(xs, Audience::Reader, "")?
    }

    /// Like `pr`, and then ends the line. It suits debugging, since "1" and 1 look different.
    ///
    /// (with-out-str (prn "1" 1)) => "\"1\" 1\n"
    "prn" fn(; xs) -> () {
        print_all(xs, Audience::Reader, "\n")?
    }

    /// Prints the arguments to `*out*` with spaces between, for people to read: strings get no
    /// quotes. Returns nil.
    ///
    /// (with-out-str (print "a" \b)) => "a b"
    "print" fn(; xs) -> () {
        print_all(xs, Audience::People, "")?
    }

    /// Like `print`, and then ends the line. Returns nil, not what it printed.
    ///
    /// (with-out-str (println "found" 92)) => "found 92\n"
    "println" fn(; xs) -> () {
        print_all(xs, Audience::People, "\n")?
    }

    /// What `pr` would print, as a string.
    ///
    /// (pr-str (map inc [1 2])) => "(2 3)"
    "pr-str" fn(; xs) -> String {
        print_to_string(xs, Audience::Reader, "")?
    }

    /// What `prn` would print, as a string.
    "prn-str" fn(; xs) -> String {
        print_to_string(xs, Audience::Reader, "\n")?
    }

    /// What `print` would print, as a string.
    "print-str" fn(; xs) -> String {
        print_to_string(xs, Audience::People, "")?
    }

    /// What `println` would print, as a string.
    "println-str" fn(; xs) -> String {
        print_to_string(xs, Audience::People, "\n")?
    }

    /// Ends the line on `*out*`.
    "newline" fn() -> () {
        Output::current()?.write("\n")?
    }

    /// Sends on whatever has been printed to `*out*` and is still waiting, such as a prompt.
    "flush" fn() -> () {
        Output::current()?.flush()?
    }
}
