//! Words a call that cannot be made: of something that is no function, or with the wrong number
//! of arguments.

use super::code::{Form, call, spaced};
use super::phrase::{counted, described, listed, shown};
use super::{Diagnostic, Scene, known, shapes};
use crate::reader::syntax::Kind;
use crate::value::Value;

/// The functions whose first argument is a function.
const HIGHER_ORDER: &str = "map mapv mapcat map-indexed pmap filter filterv remove keep keep-indexed reduce \
    reductions reduce-kv apply some every? not-any? not-every? take-while drop-while sort sort-by group-by \
    partition-by split-with iterate repeatedly run! max-key min-key partial comp complement merge-with";

pub(super) fn takes_function(name: &str) -> bool {
    HIGHER_ORDER.split(' ').any(|function| function == name)
}

pub(super) fn is_operator(name: &str) -> bool {
    let arithmetic = matches!(name, "+" | "-" | "*" | "/" | "mod" | "rem" | "quot");
    arithmetic || matches!(name, "=" | "==" | "not=" | "<" | ">" | "<=" | ">=" | "and" | "or")
}

/// `(a + b)`
pub(super) fn infix(form: Form<'_>) -> Option<String> {
    let items = form.items();
    let [left, operator, right, ref more @ ..] = items[..] else { return None };
    if !form.is_call()
        || !is_operator(operator.text())
        || takes_function(left.text())
        || left.text().starts_with("if")
    {
        return None;
    }
    let operands = match more.iter().step_by(2).all(|next| next.text() == operator.text()) {
        true => items.iter().copied().step_by(2).collect(),
        false => vec![left, right],
    };
    let rest = if operands.len() * 2 > items.len() {
        ""
    } else {
        " Each further operation needs parentheses of its own."
    };
    Some(format!("the operator comes first in Clojure: {}.{rest}", call(operator, &operands)))
}

/// `f(x)`, given the `f`.
pub(super) fn name_before_paren(name: Form<'_>) -> Option<String> {
    let list = name
        .sibling(1)
        .filter(|next| next.kind() == Kind::List && next.range().start == name.range().end)?;
    let fixed = call(name, &list.items());
    (name.kind() == Kind::Symbol)
        .then(|| format!("the function's name goes inside the parentheses: {fixed}."))
}

/// `f(x)` or `(f (x))`, given the `(x)`.
fn arguments_in_parens(list: Form<'_>) -> Option<String> {
    let hint = list.sibling(-1).and_then(name_before_paren)?;
    let items = list.items();
    let may_be_data = items.len() > 2 && items.iter().all(|item| item.is_constant());
    Some(if may_be_data {
        format!("{hint} To pass one collection, write [{}].", spaced(&items))
    } else {
        hint
    })
}

/// The same call with its first and last arguments exchanged.
pub(super) fn swapped(form: Form<'_>, rule: &str) -> Option<String> {
    let mut arguments = form.arguments();
    if let Some(thread) = form.thread() {
        let (place, other) = if thread.ends_with("->") { ("first", "->>") } else { ("last", "->") };
        return Some(format!(
            "{rule}, but {thread} puts its value {place}. Use {other} for this step."
        ));
    }
    let last = arguments.len().checked_sub(1).filter(|last| *last > 0)?;
    arguments.swap(0, last);
    Some(format!("the arguments look swapped: {rule}, as in {}.", call(form.head(), &arguments)))
}

pub(super) fn not_callable(scene: &Scene<'_>, value: &Value) -> Diagnostic {
    let what = described(value);
    let Some(form) = scene.form.filter(|form| form.is_call()) else {
        return scene.diagnostic(format!("{what} is called, but it is not a function"));
    };
    if let Some(slip) = form.parent().and_then(shapes::wrapped_clauses) {
        return slip;
    }
    if let Some(template) = form.definition_of(form.head()).filter(|it| it.head() == "defmacro") {
        let sentence = format!(
            "the code that the macro `{}` made calls {what}, which is not a function",
            form.head()
        );
        let is_rest = |part: &Form<'_>| {
            part.item(0)
                .and_then(Form::binding)
                .and_then(|(local, _)| local.sibling(-1))
                .is_some_and(|before| before.text() == "&")
        };
        return match template.walk().filter(|part| part.kind() == Kind::Unquote).find(is_rest) {
            Some(rest) => scene
                .diagnostic(sentence)
                .mark(rest.span(), "this puts in one list, which is a call")
                .hint(format!("write ~@{} to put the forms in one by one.", &rest.text()[1..])),
            None => {
                scene.diagnostic(sentence).hint(format!("(macroexpand-1 '{form}) shows that code."))
            }
        };
    }
    if let Some(function) = scene.called.as_deref() {
        let sentence = format!("`{function}` needs a function, but was given {what}");
        return scene.diagnostic(sentence).maybe_hint(passed_instead_of_function(form, value));
    }
    let sentence = match form.item(0) {
        Some(first) if first.kind() == Kind::Symbol && !first.is_constant() => {
            format!("`{first}` is {what}, so it cannot be called as a function")
        }
        Some(first) if first.is_call() => {
            format!("{first} gives {what}, which cannot be called as a function")
        }
        _ => format!("{what} cannot be called as a function"),
    };
    scene.diagnostic(sentence).maybe_hint(why_called(scene, form, value))
}

fn passed_instead_of_function(form: Form<'_>, value: &Value) -> Option<String> {
    let head = form.head();
    let first = form.item(1)?;
    if head == "swap!" {
        return Some(
            "swap! takes a function of the old value. To set a new value, use reset!.".into(),
        );
    }
    if matches!(head, "update" | "update-in") {
        return Some(format!(
            "{head} takes a function of the old value. To set a new value, use {}.",
            head.replace("update", "assoc")
        ));
    }
    let last = *form.arguments().last().filter(|_| takes_function(head))?;
    if value.is_seq()
        || matches!(last.kind(), Kind::Lambda)
        || last.head() == "fn"
        || is_operator(last.text())
    {
        return swapped(form, "the function comes first");
    }
    Some(match first.kind() {
        Kind::List => format!(
            "{first} is run at once, and `{head}` gets its result. Pass a function: {0} without parentheses, or #({0} … %).",
            first.item(0)?
        ),
        _ if head == "reduce" && form.arguments().len() == 3 => {
            "the function comes first: (reduce f start items).".into()
        }
        _ if head == "repeatedly" => "to repeat a value, use repeat.".into(),
        _ => format!(
            "the first argument of `{head}` is a function. To look for a value, pass #(= % {first})."
        ),
    })
}

/// Why something that is no function stands first in a list.
pub(super) fn why_called(scene: &Scene<'_>, form: Form<'_>, value: &Value) -> Option<String> {
    let items = form.items();
    let &first = items.first()?;
    if let Some(hint) = infix(form).or_else(|| arguments_in_parens(form)) {
        return Some(hint);
    }
    let alone = items.len() == 1;
    let name = first.text();
    let hidden = first.binding().is_some() && known::is_core(scene.interpreter, name);
    let redefined = first.definition_of(name).filter(|definition| definition.head() == "def");
    Some(match first.kind() {
        _ if form.kind() == Kind::Lambda && alone => {
            format!("#(…) is itself a call, so this calls {first}. {}", lambda_fix(first))
        }
        Kind::List if alone => format!(
            "there is one pair of parentheses too many, and each pair is a call. Write {first}."
        ),
        Kind::List if value.is_nil() => {
            format!(
                "parentheses do not group steps: they call the first. To run several forms in order, write (do {first} …)."
            )
        }
        Kind::List => format!(
            "the extra `(` before {first} calls its result. Remove it, or put a function such as do or list first."
        ),
        Kind::Symbol if hidden && !alone => format!(
            "the local `{name}` hides the function of that name. Give the local another name."
        ),
        Kind::Symbol
            if !alone && redefined.is_some() && known::is_core(scene.interpreter, name) =>
        {
            format!(
                "the def on line {} hides the function `{name}`. Give that value another name.",
                redefined?.line()
            )
        }
        _ if alone
            && redefined
                .is_some_and(|definition| definition.item(2).is_some_and(Form::is_call)) =>
        {
            format!(
                "`{name}` is a value, made by def, so write it without parentheses. For a function, use (defn {name} [] …)."
            )
        }
        _ if alone => format!(
            "parentheses always mean a call. For the value itself, write {first} without them."
        ),
        Kind::Symbol if items.len() == 2 && (value.is_seq() || value.as_str().is_some()) => {
            format!("to take an item by its index, write (nth {first} {}).", items[1])
        }
        Kind::Symbol if !first.is_constant() => match first.binding() {
            Some((local, None)) => format!(
                "check the order of the arguments where `{local}` gets its value. For a collection of these items, write [{}].",
                spaced(&items)
            ),
            _ => format!(
                "a list calls its first item. For a collection of these items, write [{}].",
                spaced(&items)
            ),
        },
        _ if items.iter().all(|item| {
            item.is_constant() && (item.kind() == Kind::String || first.kind() != Kind::String)
        }) =>
        {
            format!(
                "a list calls its first item. For data, write the vector [{}], or quote the list: '{form}.",
                spaced(&items)
            )
        }
        Kind::String => {
            format!("a function comes first, such as str or println: {}.", call("str", &items))
        }
        _ => format!(
            "a list calls its first item, so the function comes first. For data, write the vector [{}].",
            spaced(&items)
        ),
    })
}

fn lambda_fix(body: Form<'_>) -> String {
    match body.kind() {
        Kind::List => format!("Write #{body}."),
        Kind::Vector => {
            format!("Write {}, or use fn.", call("vector", &body.items()).replacen('(', "#(", 1))
        }
        _ if body.text() == "%" => "Use identity.".into(),
        _ => format!("Write (fn [x] {}).", body.to_string().replace('%', "x")),
    }
}

pub(super) fn arity(scene: &Scene<'_>, callee: &Value, given: usize) -> Diagnostic {
    let Some(signature) = known::signature(callee) else {
        return data_called(scene, callee, given);
    };
    let form = scene.form.filter(|form| form.is_call());
    let arities = signature.arities();
    let subject =
        signature.name.as_ref().map_or("this function".into(), |name| format!("`{name}`"));
    let is_direct =
        |form: &Form<'_>| signature.name.as_deref().is_some_and(|name| form.head().ends_with(name));
    let caller = form
        .filter(|form| !is_direct(form))
        .map(Form::head)
        .filter(|head| !head.is_empty() && (scene.called.is_some() || takes_function(head)));
    let got = match caller {
        Some(caller) => format!("`{caller}` calls it with {given}"),
        None => format!("was given {}", if given == 0 { "none".into() } else { given.to_string() }),
    };
    let mut diagnostic =
        scene.diagnostic(format!("{subject} takes {}, but {got}", accepted(&arities)));
    if let Some(definition) = signature.span.as_ref().and_then(|span| scene.code?.form_at(span)) {
        let parameters = definition.items().into_iter().find(|item| item.kind() == Kind::Vector);
        diagnostic = diagnostic.mark(parameters.unwrap_or(definition).span(), "defined here");
    }
    let usage = signature.name.as_ref().map(|name| {
        // A pattern or a `%` has a made-up name.
        let readable = |parameter: &String| {
            if parameter.contains("__") { " _".into() } else { format!(" {parameter}") }
        };
        let calls = signature
            .arglists
            .iter()
            .take(4)
            .map(|names| format!("({name}{})", names.iter().map(readable).collect::<String>()));
        format!("call it as {}.", listed(&calls.collect::<Vec<_>>(), "or"))
    });
    let cause = match caller {
        Some(caller) => callback_hint(caller, given),
        None => form.and_then(|form| argument_hint(form, &arities, given)),
    };
    diagnostic.maybe_hint(usage.filter(|_| caller.is_none())).maybe_hint(cause)
}

/// "2 arguments", "1 or 3 arguments", "at least 1 argument".
fn accepted(arities: &[(usize, bool)]) -> String {
    let mut fixed: Vec<_> = arities.iter().map(|(count, _)| *count).collect();
    fixed.sort_unstable();
    fixed.dedup();
    let is_open = arities.iter().any(|(_, variadic)| *variadic);
    match fixed[..] {
        [] | [0] if !is_open => "no arguments".into(),
        [fewest, ..] if is_open && fixed.last() == Some(&(fewest + fixed.len() - 1)) => {
            format!("at least {}", counted(fewest, "argument"))
        }
        [only] => counted(only, "argument"),
        _ => {
            let counts: Vec<_> =
                fixed.iter().map(usize::to_string).chain(is_open.then(|| "more".into())).collect();
            format!("{} arguments", listed(&counts, "or"))
        }
    }
}

fn callback_hint(caller: &str, given: usize) -> Option<String> {
    Some(match caller {
        "reduce" | "reductions" => "reduce passes two arguments: the result so far, and the next item.".into(),
        "map-indexed" | "keep-indexed" => format!("{caller} passes two arguments: the index, and the item."),
        "sort" => "sort takes a function that compares two items. To sort by a function of one, use sort-by.".into(),
        "apply" if given == 0 => "the collection given to apply is empty. Test for that first.".into(),
"apply" => "apply passes each item of its last argument as an argument of its own.".into(),
        "repeatedly" => "repeatedly passes no arguments. To use each result for the next, use iterate.".into(),
        "swap!" | "update" | "update-in" => format!("{caller} passes the old value, and then any further arguments."),
        _ if takes_function(caller) && given == 1 => format!(
            "{caller} passes one item at a time. Supply other arguments with #(f x %), or take a pair apart \
             with (fn [[a b]] …). A #(…) has one parameter for each of %1, %2 that it uses."
        ),
        "map" | "mapv" | "mapcat" => format!("{caller} passes one argument from each collection."),
        _ => return None,
    })
}

fn argument_hint(form: Form<'_>, arities: &[(usize, bool)], given: usize) -> Option<String> {
    let accepts = |count: usize| {
        arities.iter().any(|&(fixed, open)| fixed == count || (open && count > fixed))
    };
    let arguments = form.arguments();
    let parent = form.parent().map_or("", Form::head);
    let too_many = arities.iter().all(|(fixed, _)| given > *fixed);
    Some(match arguments[..] {
        _ if form.thread().is_some() && given == arguments.len() + 1 => {
            format!("{parent} adds the threaded value as one more argument.")
        }
        [] if takes_function(parent) => {
            format!("to pass the function itself, write {} without parentheses.", form.item(0)?)
        }
        [only] if only.kind() == Kind::Vector && accepts(only.items().len()) => {
            format!("the arguments need no brackets: {}.", call(form.head(), &only.items()))
        }
        _ if too_many && arguments.iter().any(|argument| is_operator(argument.text())) => {
            "an operator comes first, in parentheses of its own, as in (- n 1).".into()
        }
        [.., last] if too_many && last.line() > form.line() => {
            format!("is a `)` missing before line {}?", last.line())
        }
        _ if given > 2
            && too_many
            && accepts(1)
            && arguments.iter().all(|argument| argument.is_constant()) =>
        {
            format!(
                "to pass the values as one collection, put them in a vector: [{}].",
                spaced(&arguments)
            )
        }
        _ => return None,
    })
}

/// A vector, map, set, keyword or symbol is a function of one argument or two.
fn data_called(scene: &Scene<'_>, callee: &Value, given: usize) -> Diagnostic {
    let sentence = format!(
        "{} is called as a function, with {}",
        described(callee),
        counted(given, "argument")
    );
    let form = scene.form.filter(|form| form.is_call() && scene.called.is_none());
    let hint = form.and_then(|form| why_called(scene, form, callee));
    let lookup = matches!(callee, Value::Keyword(_))
        .then(|| format!("a keyword looks itself up in one map: ({} some-map).", shown(callee)));
    scene.diagnostic(sentence).maybe_hint(lookup.filter(|_| given > 0).or(hint))
}
