//! Finds out whether a form that failed is miswritten in a known way.
//!
//! The checks run only on a form that has already failed, so they may assume that something is wrong.

pub(crate) mod bindings;
pub(crate) mod branches;
pub(crate) mod definitions;
pub(crate) mod macros;
pub(crate) mod recur;

use crate::index::shapes::is_binder;
use crate::reader::syntax::Kind;
use crate::report::Diagnostic;
use crate::report::context::code::Form;
use crate::report::names::libraries;

/// What is wrong with how `form` is written, if it is a known slip.
pub(crate) fn malformed(form: Form<'_>) -> Option<Diagnostic> {
    // Templates, and the steps of `->`, are incomplete on purpose.
    if form.ancestors().iter().any(|outer| outer.kind() == Kind::SyntaxQuote) {
        return None;
    }
    if let Some(thread) = form.thread() {
        return threaded_function(form, thread);
    }
    match form.head() {
        "def" => definitions::def(form),
        "defn" | "defn-" | "defmacro" => definitions::defn(form),
        "fn" => definitions::function(form),
        "if" | "if-not" => branches::two_way(form),
        "if-let" | "if-some" => bindings::check(form).or_else(|| branches::two_way(form)),
        "for" => bindings::check(form).or_else(|| bindings::for_body(form)),
        "cond" => branches::cond(form),
        "recur" => recur::check(form),
        "try" => form.arguments().into_iter().filter(|it| it.head() == "catch").find_map(catch),
        "catch" => catch(form),
        "require" | "use" | "in-ns" => libraries::unquoted(form),
        head if is_binder(head) => bindings::check(form),
        _ => None,
    }
}

fn threaded_function(step: Form<'_>, thread: &str) -> Option<Diagnostic> {
    let sentence = format!("{thread} puts its value inside this function, and does not call it");
    let hint = format!("wrap the function in one more pair of parentheses: ({step}).");
    (step.is_function_literal() && thread.ends_with("->")).then(|| step.fault(sentence, hint))
}

fn catch(form: Form<'_>) -> Option<Diagnostic> {
    let sentence = match form.arguments()[..] {
        _ if form.parent().is_none_or(|parent| parent.head() != "try") => {
            "`catch` belongs inside a `try`, at its end"
        }
        [class, name, ..]
            if name.kind() == Kind::Symbol && class.text().contains(char::is_uppercase) =>
        {
            return None;
        }
        _ => "`catch` needs a class of exception, then a name for it",
    };
    Some(form.fault(sentence, "write (try … (catch Exception e …))."))
}
