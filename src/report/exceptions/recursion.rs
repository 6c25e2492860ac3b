//! Words a stack overflow, and looks for why the recursion does not end.

use crate::reader::syntax::Kind;
use crate::report::context::code::{Form, spaced};
use crate::report::context::vocabulary::{is_among, is_conditional};
use crate::report::{Diagnostic, Scene};

/// The scene's form is the call that repeats.
pub(crate) fn stack_overflow(scene: &Scene<'_>) -> Diagnostic {
    let around = scene.form.map(Form::ancestors).unwrap_or_default();
    let functions: Vec<_> = around.into_iter().filter_map(named_function).collect();
    let (Some(call), Some((_, innermost))) = (scene.form, functions.first()) else {
        return scene.diagnostic("the recursion went too deep (stack overflow)").hint(
            "a recursion needs a base case that it always reaches. Lazy sequences that wrap each \
             other many times over, such as concat in a loop, also nest this deep: use into or doall.",
        );
    };
    match functions.iter().find(|(_, name)| call.walk().any(|part| part.text() == name.text())) {
        Some(&(function, name)) => scene
            .diagnostic(format!(
                "`{name}` calls itself without end, or too deeply (stack overflow)"
            ))
            .hint(why_endless(function, call)),
        None => scene
            .diagnostic(format!(
                "the recursion through `{innermost}` went too deep (stack overflow)"
            ))
            .hint(
                "these calls lead back to each other. Check that one has a base case, and that \
                 each round gets nearer to it.",
            ),
    }
}

/// Each call holds so much that memory ends before the stack does.
pub(crate) fn out_of_memory(scene: &Scene<'_>) -> Diagnostic {
    let mut diagnostic = stack_overflow(scene);
    diagnostic.sentence = diagnostic.sentence.replace("(stack overflow)", "(OutOfMemoryError)");
    diagnostic
}

/// This form and its name, if it makes a function that has one.
fn named_function(form: Form<'_>) -> Option<(Form<'_>, Form<'_>)> {
    let parent = form.parent();
    let in_letfn = parent.filter(|it| it.kind() == Kind::Vector).and_then(Form::parent);
    let name = match form.head() {
        "defn" | "defn-" | "defmacro" => form.item(1)?,
        "fn" if form.item(1)?.kind() == Kind::Symbol => form.item(1)?,
        "fn" => parent.filter(|parent| parent.head() == "def")?.item(1)?,
        _ if in_letfn?.head() == "letfn" => form.item(0)?,
        _ => return None,
    };
    Some((form, name))
}

fn why_endless(function: Form<'_>, call: Form<'_>) -> String {
    let mut around = call.ancestors().into_iter().take_while(|outer| !outer.is(function));
    if let Some(guard) = around.find(|outer| is_conditional(outer.head())) {
        return never_reached(function, guard, call);
    }
    let waiting = call.parent().map_or("", Form::head);
    match base_case(function) {
        Some(test) => format!(
            "this call is outside the `{}` on line {}, so it is made even in the base case. \
             A function does not return early: make this call the other branch.",
            test.head(),
            test.line()
        ),
        None if waiting == "cons-stream" && call.function_named(waiting).is_some() => {
            "a function's arguments are worked out before it runs, so `cons-stream` must be a \
             macro."
                .into()
        }
        None if waiting == "cons" => format!(
            "it has no base case. Add a test, with if or cond, that gives an answer without this \
             call. For an endless sequence, write (lazy-seq {call})."
        ),
        None => "it has no base case. Add a test, with if or cond, that gives an answer without \
                 this call."
            .into(),
    }
}

/// A choice in the function's own body, and not in a loop or a function within it.
fn base_case(function: Form<'_>) -> Option<Form<'_>> {
    let mut choices =
        function.walk().filter(|part| is_among(part.head(), "if if-not when cond case"));
    choices.find(|choice| {
        let mut around = choice.ancestors().into_iter().take_while(|outer| !outer.is(function));
        around.all(|outer| is_among(outer.head(), "let do"))
    })
}

/// Why the tests of `guard` never stop the `call`.
fn never_reached(function: Form<'_>, guard: Form<'_>, call: Form<'_>) -> String {
    let most_tests = if guard.head() == "cond" { usize::MAX } else { 1 };
    let tests: Vec<_> = guard.arguments().into_iter().step_by(2).take(most_tests).collect();
    let tested = || tests.iter().flat_map(|test| test.walk());
    let parameters = function.vector().map(Form::items).unwrap_or_default();
    let (kept, changed): (Vec<_>, Vec<_>) = (parameters.iter().zip(call.arguments()))
        .partition(|(parameter, argument)| parameter.text() == argument.text());
    let is_tested =
        |(name, _): &&(&Form<'_>, Form<'_>)| tested().any(|it| it.text() == name.text());
    let steps_with_rest = call.walk().any(|part| part.head() == "rest");
    let tests_empty = tested().any(|part| is_among(part.head(), "empty? seq count first ="));
    let rest = function.locals().into_iter().find(|it| it.is_rest()).map(Form::text);
    let passes_rest = |last: &Form<'_>| {
        is_among(last.head(), "rest next drop butlast pop")
            && last.walk().any(|it| Some(it.text()) == rest)
    };
    match kept.iter().find(is_tested) {
        _ if call.head() != "apply" && call.arguments().last().is_some_and(passes_rest) => format!(
            "`{}` gathers the arguments, and this call passes a collection as one argument, so there \
             is always one left. Spread it: (apply {}).",
            rest.unwrap_or_default(),
            spaced(&call.items())
        ),
        _ if changed.is_empty() && kept.len() == parameters.len() => {
            "this call passes the same arguments again, so it gets no nearer to the base case."
                .into()
        }
        Some((name, _)) if !changed.iter().any(|pair| is_tested(&pair)) => {
            format!("the base case tests `{name}`, but this call passes `{name}` on unchanged.")
        }
        _ if steps_with_rest && !tests_empty => {
            "rest gives (), never nil, so the base case is not reached. Test with empty?.".into()
        }
        _ => {
            "check that each call gets nearer to the base case and cannot step past it, as = on a \
              number can. If it really needs this many steps, use loop and recur."
                .into()
        }
    }
}
