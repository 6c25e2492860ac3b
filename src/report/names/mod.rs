//! Words a name that means nothing, and looks for the cause in the code around it.

pub(crate) mod foreign;
pub(crate) mod guesses;
pub(crate) mod libraries;
pub(crate) mod spelling;

use crate::index::shapes::{is_definer, is_function_maker};
use crate::reader::syntax::Kind;
use crate::report::calling::notation;
use crate::report::context::code::{Form, spaced};
use crate::report::context::known;
use crate::report::context::vocabulary::is_among;
use crate::report::forms::{branches, macros};
use crate::report::layout::phrase::cut;
use crate::report::mistakes::lacks;
use crate::report::{Diagnostic, Scene, forms};
use crate::value::Symbol;
use crate::value::error::Unresolved;
use spelling::did_you_mean;

pub(crate) fn explain(
    scene: &Scene<'_>,
    symbol: &Symbol,
    why: Unresolved,
    locals: &[Symbol],
) -> Diagnostic {
    let whole = symbol.to_string();
    let (name, namespace) = (cut(&whole), symbol.namespace().unwrap_or_default());
    // A macro's own mistake has the span of its call, where the name is not written.
    let written = scene.form.and_then(|form| form.walk().find(|part| part.text() == whole));
    let slip = match written {
        Some(written) => surrounding_slip(written),
        None => scene.form.and_then(|call| in_template(scene, call, symbol)),
    };
    if let Some(slip) = slip {
        return slip;
    }
    if let Some((sentence, hint)) = lacks::unresolved(symbol, why) {
        return scene.diagnostic(sentence).at(written.map(Form::span)).maybe_hint(hint);
    }
    let undefined = format!("`{name}` is not defined");
    let (sentence, hint) = match why {
        Unresolved::Name => {
            let hint = written.and_then(|written| from_context(scene, written));
            (undefined, hint.or_else(|| Some(guesses::from_name(scene, &name, locals, written))))
        }
        Unresolved::Namespace => (
            format!("there is no namespace or alias `{namespace}` here, for `{name}`"),
            division(symbol, locals)
                .or_else(|| Some(libraries::unknown_namespace(scene, namespace, symbol.name()))),
        ),
        Unresolved::Var => not_in_namespace(scene, namespace, symbol.name()),
        Unresolved::Private => (
            format!("`{name}` is private to its namespace"),
            Some(format!("define it with defn instead of defn-, or reach it as #'{name}.")),
        ),
        Unresolved::Class => match libraries::dotted(scene, &name) {
            Some(hint) => (undefined, Some(hint)),
            None => (format!("there is no class `{name}`"), unknown_class(&name)),
        },
        Unresolved::Macro => (
            format!("`{}` is a macro, so it cannot be used as a value", symbol.name()),
            Some(macros::macro_hint(symbol.name(), written.or(scene.form))),
        ),
    };
    scene.diagnostic(sentence).at(written.map(Form::span)).maybe_hint(hint)
}

fn not_in_namespace(scene: &Scene<'_>, alias: &str, name: &str) -> (String, Option<String>) {
    let aliased = scene.home.aliases.borrow().get(alias).map(|target| target.name.clone());
    let namespace = aliased.as_deref().unwrap_or(alias);
    let hint = known::is_core(scene.interpreter, name)
        .then(|| format!("write plain `{name}`, with no namespace."))
        .or_else(|| did_you_mean(name, known::names_in(scene.interpreter, namespace)))
        .or_else(|| foreign::function(name));
    (format!("`{}` is not defined in `{namespace}`", cut(name)), hint)
}

fn unknown_class(name: &str) -> Option<String> {
    match known::class_ending_in(name) {
        Some(full) => Some(format!("write {full}, or put (import {full}) first.")),
        None => did_you_mean(name, known::class_names()),
    }
}

/// A name from the template of the macro that `call` uses.
fn in_template(scene: &Scene<'_>, call: Form<'_>, symbol: &Symbol) -> Option<Diagnostic> {
    let name = symbol.namespace().map(|_| symbol.name())?;
    macros::template_slip(call, symbol).or_else(|| {
        let (written, _) = macros::in_template(call, name)?;
        let hint = defined_elsewhere(scene, written)
            .unwrap_or_else(|| guesses::from_name(scene, name, &[], Some(written)));
        Some(macros::used_at(written.fault(format!("`{written}` is not defined"), hint), call))
    })
}

/// A miswritten form around the name, which is why the name is taken for code.
fn surrounding_slip(name: Form<'_>) -> Option<Diagnostic> {
    name.ancestors().into_iter().take(3).find_map(|outer| match outer.head() {
        "cond" => branches::wrapped_clause(outer),
        "def" | "require" | "use" | "in-ns" | "catch" | "let" | "for" | "doseq" => {
            forms::malformed(outer)
        }
        _ => libraries::stray_clause(outer).or_else(|| keys_without_colon(outer)),
    })
}

/// `{keys [file rank]}`
fn keys_without_colon(map: Form<'_>) -> Option<Diagnostic> {
    let [word, names] = map.items()[..] else { return None };
    (map.kind() == Kind::Map && word.text() == "keys" && names.kind() == Kind::Vector)
        .then(|| word.fault("`keys` needs a colon here", format!("write {{:keys {names}}}.")))
}

/// Causes that show in the code around the name.
fn from_context(scene: &Scene<'_>, written: Form<'_>) -> Option<String> {
    let (name, parent) = (written.text(), written.parent());
    let in_cond = parent.is_some_and(|parent| parent.head() == "cond");
    let string = written.sibling(-1).filter(|it| it.kind() == Kind::String && it.touches(written));
    Some(match string {
        _ if in_cond && is_among(name, "else otherwise default") => {
            "the last clause of a cond starts with the keyword :else, with a colon.".into()
        }
        _ if name == "else" && parent.is_some_and(|parent| parent.head() == "when") => {
            "`when` has no other branch. Write (if test value-if-true value-if-false).".into()
        }
        _ if is_among(name, "if do def recur throw try quote") => notation::name_before_paren(
            written,
        )
        .unwrap_or(format!(
            "`{name}` comes straight after an opening parenthesis: ({name} …). Is the `(` missing?"
        )),
        None if name.len() > 1 && name.starts_with('.') && written.sibling(-1).is_some() => {
            format!(
                "a Java method is not a value, so it cannot be passed. Wrap it in a function: #({name} %)."
            )
        }
        Some(string) if name.starts_with('.') => {
            format!("a method comes first, like a function: ({name} {string}).")
        }
        Some(_) => {
            "the double quote before it ends the string. Inside a string, write \\\" instead."
                .into()
        }
        None if name.starts_with('%') => percent_sign(name, parent),
        None => parent
            .and_then(single_quoted)
            .or_else(|| macros::quoted_parameter(written))
            .or_else(|| defined_elsewhere(scene, written))
            .or_else(|| out_of_scope(written))?,
    })
}

fn percent_sign(name: &str, parent: Option<Form<'_>>) -> String {
    let is_value = |form: Form<'_>| form.kind() != Kind::Symbol || form.binding().is_some();
    match parent.map(Form::items).unwrap_or_default()[..] {
        [first, dividend, divisor] if first.text() == "%" => {
            format!("for a remainder, use (mod {dividend} {divisor}).")
        }
        [dividend, second, divisor] if second.text() == "%" && is_value(dividend) => {
            format!("for a remainder, use (mod {dividend} {divisor}).")
        }
        _ => format!("`{name}` stands for an argument only inside #(…). Is the `#` missing?"),
    }
}

/// `'some text'` reads as a quoted symbol and then more symbols.
fn single_quoted(parent: Form<'_>) -> Option<String> {
    let items = parent.items();
    let start = items.iter().position(|item| item.kind() == Kind::Quote)?;
    let length = items[start..].iter().position(|item| item.text().ends_with('\''))?;
    let text = spaced(&items[start..=start + length]);
    Some(format!("text goes in double quotes: \"{}\".", text.trim_matches('\'')))
}

fn defined_elsewhere(scene: &Scene<'_>, written: Form<'_>) -> Option<String> {
    let name = written.text();
    let definition = written.definition_of(name)?;
    let line = definition.line();
    Some(if definition.top_level().head() == "comment" {
        format!("its definition on line {line} is inside (comment …), so it is never run.")
    } else if definition.range().start > written.range().start {
        let or_declare = match definition.head() {
            "defn" | "defn-" => &format!(", or put (declare {name}) first"),
            _ => "",
        };
        format!(
            "`{name}` is defined further down, on line {line}, and Clojure reads a file from the top. \
             Move that definition above this code{or_declare}."
        )
    } else if known::namespace_with(scene.interpreter, &scene.home, name).is_some() {
        return None;
    } else {
        format!("its definition on line {line} has not been run.")
    })
}

/// The name is a local, but of some other part of this top-level form or of the one before.
fn out_of_scope<'code>(written: Form<'code>) -> Option<String> {
    let name = written.text();
    let binds = |binder: Form<'code>| {
        Some((binder, binder.locals().into_iter().find(|local| local.text() == name)?))
    };
    let top = written.top_level();
    let earlier = top.sibling(-1).filter(|before| {
        before.head() == "let" || (before.head() == "defn" && !is_definer(top.head()))
    });
    let (binder, local) = top.walk().find_map(binds).or_else(|| earlier?.walk().find_map(binds))?;
    let (head, line) = (binder.head(), binder.line());
    Some(match local.bound_value().filter(|value| value.holds(written)) {
        Some(value) if value.is_function_literal() => format!(
            "a `let` name is not known inside its own value. For a function that calls itself, \
             write (fn {name} […] …), or use letfn."
        ),
        Some(_) => format!(
            "`{name}` is not known inside its own value. To update a value step by step, use loop \
             and recur."
        ),
        None if !binder.holds(written) => format!(
            "`{name}` is known only inside the `{head}` that starts on line {line}, and this is \
             outside it. Check where its closing parenthesis is, or pass the value on as an argument."
        ),
        None if is_function_maker(head) => return None,
        None => format!(
            "`{name}` gets its value only later, on line {}. A binding can use just the ones \
             before it.",
            local.line()
        ),
    })
}

/// `total/n` is read as the name `n` in the namespace `total`.
fn division(symbol: &Symbol, locals: &[Symbol]) -> Option<String> {
    let top = symbol.namespace().filter(|top| locals.iter().any(|local| local.name() == *top))?;
    Some(format!("to divide, write (/ {top} {}).", symbol.name()))
}

pub(crate) fn unbound(scene: &Scene<'_>, symbol: &Symbol) -> Diagnostic {
    let name = symbol.name();
    let hint = match scene.form.and_then(|form| Some((form, form.definition_of(name)?))) {
        Some((_, definition)) if definition.parent().is_some() => format!(
            "its definition on line {} is inside the form that starts on line {}, and has not been \
             run. Is a `)` missing before it?",
            definition.line(),
            definition.top_level().line()
        ),
        Some((form, definition)) if definition.holds(form) => format!(
            "the def on line {} uses its own name. For a function that calls itself, use defn.",
            definition.line()
        ),
        Some((_, definition)) => format!(
            "it is defined on line {}. Move the code that uses it below that.",
            definition.line()
        ),
        None => "declare only announces a name. Define it too, with defn, and check that both \
                 spell it alike."
            .into(),
    };
    scene.diagnostic(format!("`{name}` is called before it has been given a value")).hint(hint)
}
