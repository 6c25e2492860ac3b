//! Words a program that ran out of stack, memory or time.

use super::code::Form;
use super::{Diagnostic, Scene};
use crate::value::error::Stop;

const TESTS: [&str; 10] =
    ["if", "if-not", "if-let", "when", "when-not", "when-let", "cond", "case", "and", "or"];

pub(super) fn stack_overflow(scene: &Scene<'_>) -> Diagnostic {
    let is_definition = |outer: &Form<'_>| matches!(outer.head(), "defn" | "defn-" | "defmacro");
    let definition = scene.form.and_then(|form| form.ancestors().into_iter().find(is_definition));
    let (Some(form), Some(definition), Some(name)) =
        (scene.form, definition, definition.and_then(|it| it.item(1)))
    else {
        return scene.diagnostic("the recursion went too deep (stack overflow)").hint(
            "a recursion needs a base case that it always reaches. Lazy sequences that wrap each other \
             many times over, such as concat in a loop, also nest this deep: use into or doall.",
        );
    };
    if !form.walk().any(|part| part.text() == name.text()) {
        let sentence = format!("the recursion through `{name}` went too deep (stack overflow)");
        return scene.diagnostic(sentence).hint("these calls lead back to each other. Check that one has a base case, and that each round gets nearer to it.");
    }
    let is_guarded = form.ancestors().iter().any(|outer| TESTS.contains(&outer.head()));
    let parameters: Vec<_> = definition.locals().iter().map(|(local, _)| local.text()).collect();
    let unchanged = form.arguments().iter().map(|argument| argument.text()).eq(parameters);
    let steps_with_rest = form.walk().any(|part| part.head() == "rest");
    let tests_empty =
        definition.walk().any(|part| matches!(part.head(), "empty?" | "seq" | "count" | "first"));
    let hint = match definition.walk().find(|part| TESTS.contains(&part.head())) {
        None => "it has no base case. Add a test, with if or cond, that gives an answer without this call.".into(),
        Some(test) if !is_guarded => format!(
            "this call is outside the `{}` on line {}, so it is made even in the base case. \
             A function does not return early: make this call the other branch.",
            test.head(),
            test.line()
        ),
        _ if unchanged => "this call passes the same arguments again, so it gets no nearer to the base case.".into(),
        _ if steps_with_rest && !tests_empty => "rest gives (), never nil, so the base case is not reached. Test with empty?.".into(),
        _ => "check that each call gets nearer to the base case and cannot step past it, as = on a number can. \
              If it really needs this many steps, use loop and recur."
            .to_owned(),
    };
    scene
        .diagnostic(format!("`{name}` calls itself without end, or too deeply (stack overflow)"))
        .hint(hint)
}

pub(super) fn out_of_memory(scene: &Scene<'_>) -> Diagnostic {
    scene.diagnostic("the program ran out of memory (OutOfMemoryError)").hint(
        "(range), repeat, cycle and iterate never end, so take only a part, as in (take 10 …). \
         If the program does need more memory, raise --max-memory.",
    )
}

pub(super) fn stopped(scene: &Scene<'_>, stop: Stop, sentence: String) -> Diagnostic {
    let is_limit = matches!(stop, Stop::TimeLimit | Stop::StepLimit | Stop::OutputLimit);
    let hint = "look for a loop whose test never ends it, or an endless sequence that is used without take.";
    scene.diagnostic(sentence).maybe_hint(is_limit.then(|| hint.into()))
}
