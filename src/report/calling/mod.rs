//! Words a call of something that is no function.

pub(crate) mod arity;
pub(crate) mod notation;

use crate::reader::syntax::Kind;
use crate::report::context::code::{Form, call, spaced, written};
use crate::report::context::known;
use crate::report::context::vocabulary::{
    is_among, is_operator, is_usually_called, takes_function,
};
use crate::report::forms::{branches, macros};
use crate::report::layout::phrase::{counted, described, is_collection, shown};
use crate::report::values::order;
use crate::report::{Diagnostic, Scene, repairs};
use crate::value::{JavaClass, Value};

pub(crate) fn not_callable(scene: &Scene<'_>, value: &Value) -> Diagnostic {
    let what = described(value);
    let Some(form) = scene.form.filter(|form| form.is_call()) else {
        return scene.diagnostic(format!("{what} is called, but it is not a function"));
    };
    let slip = form.parent().and_then(branches::wrapped_clause);
    if let Some(slip) = slip.or_else(|| macros::calls_in_expansion(form, &what)) {
        return slip;
    }
    if let Some(function) = scene.called.as_deref() {
        let sentence = format!("`{function}` needs a function, but was given {what}");
        let hint = repairs::find(scene).or_else(|| passed_instead_of_function(scene, form, value));
        return scene.diagnostic(sentence).maybe_hint(hint);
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
    let is_passed = form.item(0).is_some_and(|it| it.as_parameter().is_some());
    let tried = is_passed.then(|| repairs::find(scene)).flatten();
    scene.diagnostic(sentence).maybe_hint(tried.or_else(|| why_called(scene, form, value)))
}

/// A vector, map, set, keyword or symbol is a function of one argument or two.
pub(crate) fn data_called(scene: &Scene<'_>, callee: &Value, given: usize) -> Diagnostic {
    let sentence = format!(
        "{} is called as a function, with {}",
        described(callee),
        counted(given, "argument")
    );
    let form = scene.form.filter(|form| form.is_call() && scene.called.is_none());
    if matches!(callee, Value::Keyword(_))
        && let Some(hint) = repairs::find(scene)
    {
        return scene.diagnostic(sentence).hint(hint);
    }
    let hint = form.and_then(|form| why_called(scene, form, callee));
    let lookup = matches!(callee, Value::Keyword(_))
        .then(|| format!("a keyword looks itself up in one map: ({} some-map).", shown(callee)));
    scene.diagnostic(sentence).maybe_hint(lookup.filter(|_| given > 0).or(hint))
}

fn passed_instead_of_function(scene: &Scene<'_>, form: Form<'_>, value: &Value) -> Option<String> {
    let (head, first) = (form.head(), form.item(1)?);
    let last = *form.arguments().last()?;
    let ends_in_function = last.is_function_literal()
        || is_usually_called(last.text())
        || last.function_named(last.text()).is_some();
    Some(match head {
        "swap!" | "update" | "update-in" => format!(
            "{head} takes a function of the old value. To set a new value, use {}.",
            head.replace("update", "assoc").replace("swap", "reset")
        ),
        "into" => "into takes its items in one collection. To add single items, use conj.".into(),
        _ if !takes_function(head) => return None,
        _ if ends_in_function || (value.is_seq() && !first.is_call()) => {
            return order::swapped(scene, form, "the function comes first");
        }
        _ if first.kind() == Kind::List => format!(
            "{first} is run at once, and `{head}` gets its result. Pass a function: a name without \
             parentheses, or #({} …) with % for the item.",
            first.item(0)?
        ),
        "reduce" => "the function comes first: (reduce f start items).".into(),
        "repeatedly" if form.arguments().iter().all(|it| !it.source().is_call()) => {
            "to repeat a value, use repeat.".into()
        }
        "repeatedly" => return None,
        _ => format!(
            "the first argument of `{head}` is a function. To look for a value, pass #(= % \
             {first})."
        ),
    })
}

/// Why something that is no function stands first in a list.
pub(crate) fn why_called(scene: &Scene<'_>, form: Form<'_>, value: &Value) -> Option<String> {
    let first = form.item(0)?;
    let particular = || match form.items().len() {
        _ if value.is_instance(JavaClass::Class) => Some(constructor(form, first)),
        1 => Some(alone_in_parens(form, first)),
        _ => hides_function(scene, first)
            .or_else(|| spread_into_parent(scene, form))
            .or_else(|| first_of_several(scene, form, value)),
    };
    notation::infix(form).or_else(|| arguments_in_parens(form)).or_else(particular)
}

/// `f(x)` or `(f(x))`, given the `(x)`.
fn arguments_in_parens(list: Form<'_>) -> Option<String> {
    let hint = list.sibling(-1).and_then(notation::name_before_paren)?;
    let items = list.items();
    let may_be_data = items.len() > 2 && items.iter().all(|item| item.is_constant());
    Some(match may_be_data {
        true => format!("{hint} To pass one collection, write [{}].", spaced(&items)),
        false => hint,
    })
}

fn constructor(form: Form<'_>, class: Form<'_>) -> String {
    match form.definition_of(class.text()) {
        Some(_) => format!("to make one, write {}.", call(format!("->{class}"), &form.arguments())),
        None => format!(
            "to make one, put a dot after the name: {}.",
            call(format!("{class}."), &form.arguments())
        ),
    }
}

fn alone_in_parens(form: Form<'_>, only: Form<'_>) -> String {
    let is_computed = only.binding().is_none() && only.source().is_call();
    match only.kind() {
        _ if form.kind() == Kind::Lambda => {
            format!("#(…) is itself a call, so this calls {only}. {}", lambda_fix(only))
        }
        Kind::List => format!(
            "there is one pair of parentheses too many, and each pair is a call. Write {only}."
        ),
        Kind::Symbol if is_computed => format!(
            "`{only}` is a value, made by def, so write it without parentheses. For a function, \
             use (defn {only} [] …)."
        ),
        _ => format!(
            "parentheses always mean a call. For the value itself, write {only} without them."
        ),
    }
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

fn hides_function(scene: &Scene<'_>, name: Form<'_>) -> Option<String> {
    if !known::is_core(scene.interpreter, name.text()) {
        return None;
    }
    if name.binding().is_some() {
        return Some(format!(
            "the local `{name}` hides the function of that name. Give the local another name."
        ));
    }
    let line = name.definition_of(name.text()).filter(|it| it.head() == "def")?.line();
    Some(format!(
        "the def on line {line} hides the function `{name}`. Give that value another name."
    ))
}

/// `(add (1 2))`, given the `(1 2)`.
fn spread_into_parent(scene: &Scene<'_>, list: Form<'_>) -> Option<String> {
    let parent = list.parent().filter(|parent| parent.arguments().len() == 1)?;
    let (head, items) = (parent.head(), list.items());
    let parameters = parent.function_named(head).and_then(Form::vector);
    let fits = parameters.is_some_and(|parameters| parameters.items().len() == items.len());
    ((fits || is_operator(head)) && !scene.refutes(parent, &written(head, &items)))
        .then(|| format!("the arguments need no parentheses of their own: {}.", call(head, &items)))
}

fn first_of_several(scene: &Scene<'_>, form: Form<'_>, value: &Value) -> Option<String> {
    let items = form.items();
    let (first, second, all) = (*items.first()?, *items.get(1)?, spaced(&items));
    let is_pair = items.len() == 2;
    let sign = second.text().get(..1).filter(|sign| is_among(sign, "+ -"));
    let is_data = |item: &Form<'_>| {
        item.is_constant() && (item.kind() == Kind::String || first.kind() != Kind::String)
    };
    Some(match first.kind() {
        Kind::Symbol
            if is_pair
                && value.is_number()
                && second.kind() == Kind::Number
                && let Some(sign) = sign =>
        {
            format!(
                "the operator comes first in Clojure: ({sign} {first} {}).",
                &second.text()[1..]
            )
        }
        Kind::List if value.is_nil() => format!(
            "parentheses do not group steps: they call the first. To run several forms in order, \
             write (do {first} …)."
        ),
        Kind::Symbol | Kind::Quote | Kind::List
            if is_pair
                && (value.is_seq() || value.as_str().is_some())
                && !second.is_call()
                && !scene.refutes(form, &written("nth", &items)) =>
        {
            format!("to take an item by its index, write (nth {first} {second}).")
        }
        Kind::List => format!(
            "the extra `(` before {first} calls its result. Remove it, or put a function such as \
             do or list first."
        ),
        Kind::Symbol if matches!(value, Value::Vector(rows) if rows.iter().any(is_collection)) => {
            format!(
                "a vector takes one index. To reach inside nested ones, write (get-in {first} [{}]).",
                spaced(&items[1..]).replace(['[', ']'], "")
            )
        }
        Kind::Symbol if matches!(value, Value::Vector(_)) => "a vector takes one index.".into(),
        Kind::Symbol if first.as_parameter().is_some() => format!(
            "a list calls its first item. If `{first}` should be a function, see what it is given. \
             If a collection of these items was meant, write [{all}]."
        ),
        _ if scene.refutes(form, &written("vector", &items)) && first.kind() != Kind::String => {
            "a list calls its first item, so a function must come first.".into()
        }
        Kind::Symbol if !first.is_constant() => {
            format!("a list calls its first item. For a collection of these items, write [{all}].")
        }
        _ if items.iter().all(is_data) => format!(
            "a list calls its first item. For data, write the vector [{all}], or quote the list: \
             '{form}."
        ),
        _ if is_pair
            && second.source().kind() == Kind::Map
            && !scene.refutes(form, &written("get", &[second, first])) =>
        {
            format!("only a keyword looks itself up in a map. Write (get {second} {first}).")
        }
        Kind::String => {
            format!("a function comes first, such as str or println: {}.", call("str", &items))
        }
        _ => format!(
            "a list calls its first item, so the function comes first. For data, write the vector \
             [{all}]."
        ),
    })
}
