//! Words the exceptions that have only a class and a message: the program's own, and those that
//! built-in functions throw as the JVM does.

use crate::report::context::code::Form;
use crate::report::forms::macros;
use crate::report::layout::calls;
use crate::report::layout::phrase::{cut, cut_to, shown};
use crate::report::values::{nil, order};
use crate::report::{Diagnostic, Scene, calling, forms, reading};
use crate::value::{Exception, JavaClass, Symbol, Value};

/// A program chooses its own messages, and may put a huge value in one.
const MAX_MESSAGE: usize = 600;

const SET_ROOT: &str = "Can't change/establish root binding";

pub(crate) fn explain(
    scene: &Scene<'_>,
    exception: &Exception,
    class: JavaClass,
    message: &str,
    data: &Value,
) -> Diagnostic {
    if scene.is_compiling
        && let Some(slip) = miswritten(scene, message)
    {
        return slip;
    }
    if message.starts_with("No reader function")
        && let Some(tag) = scene.form.and_then(reading::unknown_tag)
    {
        return tag;
    }
    let mut diagnostic = if scene.form.is_some_and(|form| form.head() == "throw")
        || message.is_empty()
        || class == JavaClass::ExceptionInfo
    {
        scene.diagnostic(summary(exception))
    } else {
        let sentence = plainer(scene, class, message).unwrap_or_else(|| message.to_owned());
        scene.diagnostic(cut_to(&sentence, MAX_MESSAGE)).maybe_hint(advice(scene, class, message))
    };
    if data.known_count().is_some_and(|entries| entries > 0) {
        diagnostic.notes.push(format!("with the data {}", shown(data)));
    }
    as_thrown(diagnostic, exception)
}

/// Whoever threw the exception may have known more than its fault tells.
pub(crate) fn as_thrown(mut diagnostic: Diagnostic, exception: &Exception) -> Diagnostic {
    if let Some(explanation) = &exception.explanation {
        diagnostic.sentence = cut_to(explanation, MAX_MESSAGE);
    }
    if let Some(hint) = &exception.hint {
        diagnostic.hints = vec![hint.clone()];
    }
    diagnostic
}

/// A compile error that the source explains better than the message does.
fn miswritten(scene: &Scene<'_>, message: &str) -> Option<Diagnostic> {
    let form = scene.form?;
    let qualified = message.rsplit(' ').next().filter(|_| message.contains("qualified name"));
    let in_template = qualified.and_then(|name| macros::template_slip(form, &Symbol::parse(name)));
    // The error may mark just the part of a form that is out of place.
    let mut suspects = std::iter::once(form)
        .chain(form.ancestors().into_iter().take(2).filter(|outer| outer.head() != "recur"));
    in_template.or_else(|| suspects.find_map(forms::malformed))
}

fn summary(exception: &Exception) -> String {
    let class = exception.fault.class();
    let name = class.name().rsplit('.').next().unwrap_or_default();
    match exception.fault.message().filter(|message| !message.is_empty()) {
        Some(message) => format!("{} ({name})", cut_to(&message, MAX_MESSAGE)),
        None => format!("{name} was thrown, with no message"),
    }
}

pub(crate) fn cause(exception: &Exception) -> String {
    let place = calls::places(&exception.trace()).next().map(|span| format!(" at {span}"));
    format!("caused by: {}{}", summary(exception), place.unwrap_or_default())
}

/// Plainer words, for the messages that natives give as the JVM does.
fn plainer(scene: &Scene<'_>, class: JavaClass, message: &str) -> Option<String> {
    let function = scene.function().unwrap_or("this");
    Some(match message {
        "Divide by zero" | "/ by zero" => format!("`{function}` cannot divide by zero"),
        "Cannot parse null string" => format!("`{function}` needs a string, but was given nil"),
        "No matching clause: " => "no clause matches nil".into(),
        _ if let Some(value) = message.strip_prefix("No matching clause: ") => {
            format!("no clause matches {}", cut(value))
        }
        _ if let Some(test) = message.strip_prefix("Assert failed: ") => {
            format!("an assertion failed: {}", test.replace('\n', ": "))
        }
        _ if message.starts_with(SET_ROOT) => "`set!` cannot change this name".into(),
        _ if is_missing_file(class, message) => {
            format!("there is no file {}", message.split(" (").next()?)
        }
        _ => return None,
    })
}

/// Advice for those messages, where it depends on the code or the native has none of its own.
fn advice(scene: &Scene<'_>, class: JavaClass, message: &str) -> Option<String> {
    let starts = |prefix: &str| message.starts_with(prefix);
    let has_else = |form: Form<'_>| form.arguments().iter().any(|part| part.text() == ":else");
    let hint = match message {
        "Divide by zero" | "/ by zero" => {
            "test the divisor with zero? first. The count of an empty collection is 0."
        }
        "Key must be integer"
            if scene.form.is_some_and(|it| it.head() == "swap!" && it.arguments().len() == 2) =>
        {
            "swap! takes a function of the old value, and has called this vector as one. To set a new \
             value, use reset!."
        }
        "Key must be integer" => {
            let swapped =
                scene.form.and_then(|form| order::out_of_order(scene, form, &Value::Long(0)));
            return swapped.or(Some(
                "a vector is looked up by position, from 0. For other keys, use a map.".into(),
            ));
        }
        "Argument must be an integer: " | "Cannot parse null string" => {
            let form = scene.form?;
            return nil::hint(scene, form, &form.arguments());
        }
        _ if let Some(value) = message.strip_prefix("Argument must be an integer: ") => {
            match value.trim_start_matches('-').chars().next()? {
                '[' | '(' | '#' | '{' => "to test each item, use filter or every?.",
                '0'..='9' if value.contains('.') => "long turns a double into an integer.",
                '0'..='9' if value.contains('/') => {
                    "/ gives a fraction when the division is not exact, and quot gives an integer."
                }
                _ => return None,
            }
        }
        _ if starts("Can't call nil") => {
            return calling::why_called(scene, scene.form?, &Value::Nil);
        }
        _ if starts("No matching clause: ") && scene.form.is_some_and(has_else) => {
            "here the default is one last form on its own. Leave out the :else, which is for cond."
        }
        _ if starts("No matching clause: ") => {
            "add a clause for it, or a default: one last form, with no test. The tests of case are \
             constants, so a name there is not looked up."
        }
        _ if starts("For input string: ") => {
            "check it for spaces and decimal points. parse-long and parse-double give nil for \
             such text."
        }
        _ if starts("Value out of range for long") || starts("Value out of range for int") => {
            "bigint has no limit. Math/pow gives a rounded double, so for an exact power use \
             (reduce *' (repeat exponent base))."
        }
        _ if starts("Vector arg to map conj") => {
            "write (assoc map key value), or (conj map [key value])."
        }
        _ if starts(SET_ROOT) => {
            "name a new value with let, carry it along with loop and recur, or keep it in an atom."
        }
        _ if is_missing_file(class, message) => {
            "check its spelling. A relative path starts from the folder in which falken was run."
        }
        _ => return None,
    };
    Some(hint.into())
}

fn is_missing_file(class: JavaClass, message: &str) -> bool {
    class == JavaClass::FileNotFoundException && message.contains("No such file")
}
