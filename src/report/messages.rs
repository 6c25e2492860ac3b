//! Words the exceptions that have only a class and a message: the program's own, and those that
//! built-in functions throw as the JVM does.

use super::arguments::out_of_order;
use super::phrase::{cut, cut_to, shown};
use super::{Diagnostic, Scene, calling, macros, reading, shapes};
use crate::value::{Exception, JavaClass, Symbol, Value};

/// A program chooses its own messages, and may put a huge value in one.
const MAX_MESSAGE: usize = 600;

pub(super) fn explain(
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
        familiar(scene, class, message)
            .unwrap_or_else(|| scene.diagnostic(cut_to(message, MAX_MESSAGE)))
    };
    if data.known_count().is_some_and(|entries| entries > 0) {
        diagnostic.notes.push(format!("with the data {}", shown(data)));
    }
    as_thrown(diagnostic, exception)
}

/// Whoever threw the exception may have known more than its fault tells.
pub(super) fn as_thrown(mut diagnostic: Diagnostic, exception: &Exception) -> Diagnostic {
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
    in_template.or_else(|| suspects.find_map(shapes::malformed))
}

fn summary(exception: &Exception) -> String {
    let class = exception.fault.class();
    let name = class.name().rsplit('.').next().unwrap_or_default();
    match exception.fault.message().filter(|message| !message.is_empty()) {
        Some(message) => format!("{} ({name})", cut_to(&message, MAX_MESSAGE)),
        None => format!("{name} was thrown, with no message"),
    }
}

pub(super) fn cause(exception: &Exception) -> String {
    let place = super::calls::places(&exception.trace()).next().map(|span| format!(" at {span}"));
    format!("caused by: {}{}", summary(exception), place.unwrap_or_default())
}

/// Plainer words, and advice, for the messages that natives give as the JVM does.
fn familiar(scene: &Scene<'_>, class: JavaClass, message: &str) -> Option<Diagnostic> {
    let function = scene.function().unwrap_or("this");
    let after = |prefix: &str| message.strip_prefix(prefix).map(cut);
    let (sentence, hint): (String, &str) = if message == "Divide by zero" || message == "/ by zero"
    {
        (
            format!("`{function}` cannot divide by zero"),
            "test the divisor with zero? first. The count of an empty collection is 0.",
        )
    } else if let Some(value) = after("No matching clause: ") {
        let hint = "add a clause for it, or a default: one last form, with no test and no :else. The tests of case are constants, so a name there is not looked up.";
        (format!("no clause matches {}", if value.is_empty() { "nil" } else { &value }), hint)
    } else if let Some(text) = after("For input string: ") {
        (
            format!("the text {text} is not a number of the kind wanted"),
            "check it for spaces and decimal points. parse-long and parse-double give nil for such text.",
        )
    } else if let Some(value) = after("Argument must be an integer: ") {
        (
            format!(
                "`{function}` needs an integer, but was given {}",
                if value.is_empty() { "nil" } else { &value }
            ),
            "/ gives a fraction when the division is not exact, and quot gives an integer.",
        )
    } else if message.starts_with("Can't call nil") {
        let hint = scene.form.and_then(|form| calling::why_called(scene, form, &Value::Nil));
        return Some(scene.diagnostic("nil cannot be called as a function").maybe_hint(hint));
    } else if message == "Key must be integer" {
        let hint = scene.form.and_then(|form| out_of_order(form, &Value::Long(0)));
        let usual = "a vector is looked up by position, from 0. For other keys, use a map. / may give a fraction, so use quot.";
        return Some(
            scene
                .diagnostic("the index of a vector must be an integer")
                .hint(hint.as_deref().unwrap_or(usual)),
        );
    } else if let Some(key) = after("Duplicate key: ") {
        (
            format!("{key} comes twice in this map or set"),
            "a literal has each key once. (set […]) and hash-map take repeats, and drop them.",
        )
    } else if message.starts_with("Can't pop empty") {
        ("`pop` cannot take an item from an empty collection".into(), "test with empty? first.")
    } else if let Some(key) = after("No value supplied for key: ") {
        (format!("the key {key} has no value after it"), "keys and values come in pairs.")
    } else if message.starts_with("assoc expects even") {
        (
            "`assoc` was given a key with no value".into(),
            "write (assoc collection key value), with keys and values in pairs.",
        )
    } else if message.starts_with("Vector arg to map conj") {
        (
            "only a pair can be added to a map".into(),
            "write (assoc map key value), or (conj map [key value]).",
        )
    } else if let Some(test) = message.strip_prefix("Assert failed: ") {
        return Some(
            scene.diagnostic(format!("an assertion failed: {}", test.replace('\n', ": "))),
        );
    } else if message.starts_with("No method in multimethod") {
        (message.into(), "add a defmethod for that value, or one for :default.")
    } else if message.starts_with("No implementation of method") {
        (
            message.into(),
            "implement the protocol for that type, in its defrecord or with extend-protocol.",
        )
    } else if message.starts_with("Can't dynamically bind non-dynamic") {
        (
            message.into(),
            "for a local name, use let. binding needs a var defined with (def ^:dynamic *name* …).",
        )
    } else if message.starts_with("Can't change/establish root binding")
        || message.starts_with("Cannot assign to non-mutable")
    {
        (
            "`set!` cannot change this name".into(),
            "name a new value with let, carry it along with loop and recur, or keep it in an atom.",
        )
    } else if let Some((conversion, class)) =
        message.split_once(" != ").filter(|(conversion, _)| conversion.len() == 1)
    {
        (
            format!("the format %{conversion} cannot show a {class}"),
            "%d is for integers, %f for doubles and %s for anything. Convert with long or double.",
        )
    } else if class == JavaClass::FileNotFoundException && message.contains("No such file") {
        (
            format!("there is no file {}", message.split(" (").next()?),
            "check its spelling. A relative path starts from the folder in which falken was run.",
        )
    } else {
        return None;
    };
    Some(scene.diagnostic(sentence).hint(hint))
}
