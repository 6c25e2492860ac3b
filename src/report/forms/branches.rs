//! Recognises the common ways to miswrite `if` and `cond`.

use crate::reader::syntax::Kind;
use crate::report::Diagnostic;
use crate::report::calling::notation;
use crate::report::context::code::{Form, spaced};
use crate::report::context::vocabulary::{is_among, is_operator};
use crate::report::layout::phrase::counted;

/// `if` and its like.
pub(crate) fn two_way(form: Form<'_>) -> Option<Diagnostic> {
    let (head, arguments) = (form.head(), form.arguments());
    let usage = format!("({head} test value-if-true value-if-false)");
    if arguments.len() < 2 {
        let found = counted(arguments.len(), "form");
        return Some(form.fault(
            format!("`{head}` needs a test and at least one branch, but has {found}"),
            format!("write {usage}, and check that no `)` closes it early."),
        ));
    }
    let [first, second, third, extra, ..] = arguments[..] else { return None };
    let sentence = format!(
        "`{head}` takes a test and at most two branches, but has {} forms",
        arguments.len()
    );
    if let Some(word) = arguments.iter().find(|it| is_among(it.text(), "then else :else elif")) {
        let hint = format!("leave out `{word}`, and write {usage}. For more cases, use cond.");
        return Some(word.fault(sentence, hint));
    }
    if let Some((name, hint)) = notation::name_before_paren_among(&arguments) {
        return Some(name.fault(sentence, hint));
    }
    let hint = if is_operator(second.text()) && !first.is_call() {
        format!("the test is a call, with its operator first: ({second} {first} {third}).")
    } else if is_operator(first.text()) || first.text().ends_with('?') {
        format!("the test needs parentheses of its own, as in ({head} ({first} …) …).")
    } else if let Some(fixed) = notation::infix_among(&arguments) {
        format!("an operator comes first, in parentheses of its own: {fixed}.")
    } else {
        "to do several things in one branch, wrap them in (do …). For more than two cases, use \
         cond."
            .into()
    };
    let marked = Diagnostic::new(sentence).mark(extra.span(), "one too many");
    Some(marked.mark(form.item(0)?.span(), "").hint(hint))
}

pub(crate) fn cond(form: Form<'_>) -> Option<Diagnostic> {
    let clauses = form.arguments();
    wrapped_clause(form).or_else(|| {
        let &last = clauses.last().filter(|_| clauses.len() % 2 == 1)?;
        let sentence = format!(
            "`cond` takes pairs of a test and a result, but has an odd number of forms ({})",
            clauses.len()
        );
        if let Some((name, hint)) = notation::name_before_paren_among(&clauses) {
            return Some(name.fault(sentence, hint));
        }
        let hint = match clauses.iter().any(|clause| clause.text() == ":else") {
            true => "each test needs exactly one result. Wrap several forms in (do …).",
            false => &format!(
                "if this is the default, write :else {last}. Wrap a result of several forms in \
                 (do …)."
            ),
        };
        Some(last.fault(sentence, hint))
    })
}

/// A clause of `cond` that is wrapped in brackets, as in Scheme.
pub(crate) fn wrapped_clause(form: Form<'_>) -> Option<Diagnostic> {
    let is_wrapped = |clause: &Form<'_>| match clause.items()[..] {
        [test, _, ..] if matches!(clause.kind(), Kind::List | Kind::Vector) => {
            test.kind() == Kind::List || is_among(test.text(), "else :else t true")
        }
        _ => false,
    };
    // Only where a test belongs: a result may well be a vector that starts with a call.
    let clause = form.arguments().into_iter().step_by(2).find(is_wrapped)?;
    let pair = spaced(&clause.items());
    let hint = match clause.item(0)?.is_call() {
        true => format!("remove the brackets around each pair: (cond {pair} … :else …)."),
        false => format!("write :else {}, with no brackets around the two.", clause.item(1)?),
    };
    (form.head() == "cond")
        .then(|| clause.fault("the clauses of `cond` have no brackets of their own", hint))
}
