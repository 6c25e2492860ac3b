//! The lints for calls that mean something other than they seem to.

use super::finding::Finding;
use super::shape::{Shape, shape_of};
use crate::index::Form;
use crate::reader::syntax::Kind;
use crate::report::is_among;

const ARITHMETIC: &str = "+ - * / inc dec mod rem quot abs < > <= >= == zero? pos? neg? even? odd?";
const OF_COLLECTIONS: &str = "first rest next last count empty? seq reverse";
/// No more uses of a local than this are looked at.
const MAX_READS: usize = 50;

/// Whether the local that `name` reads is somewhere given to one of the `functions`.
fn is_given_to(name: Form<'_>, functions: &str) -> bool {
    let mut reads = name.binder().into_iter().flat_map(Form::reads).take(MAX_READS);
    reads.any(|read| read.parent().is_some_and(|call| is_among(call.calls(), functions)))
}

pub(super) fn infix(form: Form<'_>) -> Option<Finding> {
    let (left, operator, right) = (form.item(0)?, form.item(1)?, form.item(2)?);
    let name = operator.core_name().filter(|_| form.is_call())?;
    let shape = shape_of(left);
    let is_number = shape.is_some_and(Shape::is_number) || is_given_to(left, ARITHMETIC);
    // A function of the learner's is often passed `+` or `<`, and hardly ever one of these.
    let is_telling = form.parts().len() == 3
        && left.binder().is_some()
        && shape != Some(Shape::Function)
        && is_among(name, "- / mod rem")
        && left.binder()?.parent()?.kind() == Kind::Vector;
    let is_operator = is_among(name, "+ - * / mod rem quot = == not= < > <= >=");
    (is_operator && (is_number || is_telling)).then(|| {
        let message = format!("this calls {left} as a function, and passes `{name}` to it");
        let hint = format!(
            "the operator comes first: ({name} {left} {right}{}).",
            if right.is_last() { "" } else { " …" }
        );
        Finding::warning("infix", &form.span(), message, hint)
    })
}

/// `is_core` says whether `clojure.core` has a name.
pub(super) fn hidden_function(form: Form<'_>, is_core: impl Fn(&str) -> bool) -> Option<Finding> {
    let name = form
        .item(0)
        .filter(|it| form.kind().is_call() && it.binder().is_some() && is_core(it.text()))?;
    let is_data = match shape_of(name) {
        Some(Shape::Function | Shape::Map | Shape::Set | Shape::Keyword | Shape::Vector) => false,
        Some(_) => true,
        // A map or a vector may be called with a key.
        None => {
            is_given_to(name, ARITHMETIC)
                || is_given_to(name, OF_COLLECTIONS) && !is_among(name.text(), "map set vec vector")
        }
    };
    let line = name.binder()?.span().line();
    is_data.then(|| {
        let message = format!(
            "this calls the local `{name}` of line {line}, which hides the function of that name"
        );
        Finding::warning(
            "hidden-function",
            &form.span(),
            message,
            "give the local another name.".into(),
        )
    })
}

pub(super) fn function_in_thread(form: Form<'_>) -> Option<Finding> {
    let thread =
        form.parent().map(Form::calls).filter(|it| is_among(it, "-> ->> some-> some->>"))?;
    // `(->> body (fn [x]))` is a way to give a function its body.
    (form.is_function_literal()
        && form.position() > 1
        && (form.kind() == Kind::Lambda || form.parts().len() > 2))
        .then(|| {
            let message =
                format!("{thread} puts its value inside this function, and does not call it");
            let hint = format!("wrap the function in one more pair of parentheses: ({form}).");
            Finding::warning("function-in-thread", &form.span(), message, hint)
        })
}

pub(super) fn else_in_case(form: Form<'_>) -> Option<Finding> {
    let choice = form.parent().filter(|it| form.text() == ":else" && it.calls() == "case")?;
    (form.position().is_multiple_of(2) && form.position() + 2 == choice.parts().len()).then(|| {
        let message = "in a case, :else is a constant like any other, and no default".into();
        let hint = "leave it out: the default is one last form on its own.".into();
        Finding::warning("unreachable-branch", &form.span(), message, hint)
    })
}

pub(super) fn quoted_case_test(form: Form<'_>) -> Option<Finding> {
    let is_test =
        form.kind() == Kind::Quote && form.position().is_multiple_of(2) && !form.is_last();
    (is_test && form.parent()?.calls() == "case").then(|| {
        let message =
            format!("case does not evaluate its tests, so {form} matches the symbol quote too");
        Finding::warning("quoted-case-test", &form.span(), message, "leave the quote out.".into())
    })
}
