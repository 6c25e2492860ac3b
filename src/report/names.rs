//! Words a name that means nothing, and looks for what the learner meant by it.

use super::code::{Form, spaced};
use super::libraries::{dotted, needs_require, unknown_namespace};
use super::macros::{macro_hint, template_slip};
use super::phrase::{cut, listed};
use super::{Diagnostic, Scene, calling, foreign, known, shapes};
use crate::reader::syntax::Kind;
use crate::value::Symbol;
use crate::value::error::Unresolved;

pub(super) fn explain(
    scene: &Scene<'_>,
    symbol: &Symbol,
    why: Unresolved,
    locals: &[Symbol],
) -> Diagnostic {
    let name = cut(&symbol.to_string());
    let namespace = symbol.namespace().unwrap_or_default();
    // A macro's own mistake has the span of its call, where the name is not written.
    let written =
        scene.form.and_then(|form| form.walk().find(|part| part.text() == symbol.to_string()));
    if let Some(slip) = written.and_then(surrounding_slip) {
        return slip;
    }
    if let Some((sentence, hint)) = crate::library::java::left_out::explain(symbol, why) {
        return scene.diagnostic(sentence).at(written).maybe_hint(hint);
    }
    let (sentence, hint) = match why {
        Unresolved::Name => {
            let hint = written.and_then(|written| from_context(scene, written));
            (
                format!("`{name}` is not defined"),
                hint.or_else(|| from_name(scene, &name, locals, written)),
            )
        }
        Unresolved::Namespace => {
            let hint =
                division(symbol, locals).unwrap_or_else(|| unknown_namespace(scene, namespace));
            (format!("there is no namespace or alias `{namespace}` here, for `{name}`"), Some(hint))
        }
        Unresolved::Var => {
            if let Some(slip) = scene
                .form
                .filter(|_| written.is_none())
                .and_then(|form| template_slip(form, symbol))
            {
                return slip;
            }
            let aliased =
                scene.home.aliases.borrow().get(namespace).map(|target| target.name.clone());
            let namespace = aliased.as_deref().unwrap_or(namespace);
            let in_core = known::is_core(scene.interpreter, symbol.name())
                .then(|| format!("write plain `{}`, with no namespace.", symbol.name()));
            let hint = in_core.or_else(|| {
                did_you_mean(symbol.name(), known::names_in(scene.interpreter, namespace))
            });
            let hint = hint.or_else(|| foreign::advice(symbol.name()));
            (format!("`{}` is not defined in `{namespace}`", cut(symbol.name())), hint)
        }
        Unresolved::Private => (
            format!("`{name}` is private to its namespace"),
            Some(format!("define it with defn instead of defn-, or reach it as #'{name}.")),
        ),
        Unresolved::Class => (
            format!("there is no class `{name}`"),
            dotted(scene, &name).or_else(|| did_you_mean(&name, known::class_names())),
        ),
        Unresolved::Macro => (
            format!("`{}` is a macro, so it cannot be used as a value", symbol.name()),
            Some(macro_hint(symbol.name(), written.or(scene.form))),
        ),
    };
    scene.diagnostic(sentence).at(written).maybe_hint(hint)
}

/// A miswritten form around the name, which is why the name is taken for code.
fn surrounding_slip(name: Form<'_>) -> Option<Diagnostic> {
    name.ancestors().into_iter().take(3).find_map(|outer| match outer.head() {
        "cond" => shapes::wrapped_clauses(outer),
        "def" | "require" | "use" | "in-ns" | "catch" | "let" | "for" | "doseq" => {
            shapes::malformed(outer)
        }
        _ => shapes::stray_clause(outer),
    })
}

/// Causes that show in the code around the name.
fn from_context(scene: &Scene<'_>, written: Form<'_>) -> Option<String> {
    let name = written.text();
    let parent = written.parent();
    if name == "else" && parent.is_some_and(|parent| parent.head() == "cond") {
        return Some(
            "the last clause of a cond starts with the keyword :else, with a colon.".into(),
        );
    }
    if matches!(name, "if" | "do" | "def" | "recur" | "throw" | "try" | "quote") {
        return calling::name_before_paren(written).or_else(|| Some(format!("`{name}` comes straight after an opening parenthesis: ({name} …). Is the `(` missing?")));
    }
    if written.sibling(-1).is_some_and(|before| {
        before.kind() == Kind::String && before.range().end == written.range().start
    }) {
        return Some(
            "the double quote before it ends the string. Inside a string, write \\\" instead."
                .into(),
        );
    }
    if name.starts_with('%') {
        let is_value = |form: Form<'_>| form.kind() != Kind::Symbol || form.binding().is_some();
        return Some(match parent.map(Form::items).unwrap_or_default()[..] {
            [first, dividend, divisor] if first.text() == "%" => {
                format!("for a remainder, use (mod {dividend} {divisor}).")
            }
            [dividend, second, divisor] if second.text() == "%" && is_value(dividend) => {
                format!("for a remainder, use (mod {dividend} {divisor}).")
            }
            _ => format!("`{name}` stands for an argument only inside #(…). Is the `#` missing?"),
        });
    }
    if let Some(hint) = parent.and_then(single_quoted) {
        return Some(hint);
    }
    defined_elsewhere(scene, written).or_else(|| out_of_scope(written))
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
    let outer = definition.top_level();
    Some(if outer.head() == "comment" {
        format!("its definition on line {line} is inside (comment …), so it is never run.")
    } else if definition.range().start > written.range().start {
        format!(
            "`{name}` is defined further down, on line {line}, and Clojure reads a file from the top. \
             Move that definition above this code, or put (declare {name}) first."
        )
    } else if known::namespace_with(scene.interpreter, &scene.home, name).is_some() {
        return None;
    } else {
        format!("its definition on line {line} has not been run.")
    })
}

/// The name is a local, but of some other part of this top-level form or of the one before.
fn out_of_scope(written: Form<'_>) -> Option<String> {
    let name = written.text();
    let binds = |binder| {
        Some((binder, Form::locals(binder).into_iter().find(|(local, _)| local.text() == name)?))
    };
    let top = written.top_level();
    let earlier = top.sibling(-1).filter(|before| {
        before.head() == "let" || (before.head() == "defn" && !top.head().starts_with("def"))
    });
    let (binder, (local, value)) =
        top.walk().find_map(binds).or_else(|| earlier?.walk().find_map(binds))?;
    let (head, line) = (binder.head(), binder.line());
    Some(
        if value.is_some_and(|value| {
            value.holds(written) && (value.head() == "fn" || value.kind() == Kind::Lambda)
        }) {
            format!(
                "a `let` name is not known inside its own value. For a function that calls itself, write (fn {name} […] …), or use letfn."
            )
        } else if binder.holds(written) {
            format!(
                "`{name}` gets its value only later, on line {}. A binding can use just the ones before it.",
                local.line()
            )
        } else {
            format!(
                "`{name}` is known only inside the `{head}` that starts on line {line}, and this is outside it. \
             Check where its closing parenthesis is, or pass the value on as an argument."
            )
        },
    )
}

/// Causes that show in the name itself.
fn from_name(
    scene: &Scene<'_>,
    name: &str,
    locals: &[Symbol],
    written: Option<Form<'_>>,
) -> Option<String> {
    let locals: Vec<_> =
        locals.iter().map(Symbol::to_string).filter(|local| !local.contains("__")).collect();
    let own =
        written.into_iter().flat_map(Form::definitions).map(|(_, name)| name.text().to_owned());
    let own: Vec<_> = locals.iter().cloned().chain(own).collect();
    let visible = [own.clone(), known::visible_names(&scene.home)].concat();
    let is_called = written.is_some_and(|written| {
        written.sibling(-1).is_none() && written.parent().is_some_and(Form::is_call)
    });
    let respelt = visible
        .iter()
        .find(|other| *other != name && plain(other) == plain(name) && !plain(name).is_empty());
    let respelt = respelt.map(|other| format!("did you mean `{other}`?"));
    let foreign = foreign::advice(name);
    let library = needs_require(scene, name);
    let own_typo = did_you_mean(name, own.clone());
    let known_cause = if is_called {
        library.or(foreign).or(respelt)
    } else {
        respelt.or(own_typo.clone().filter(|_| name.len() > 4)).or(foreign).or(library)
    };
    known_cause
        .or_else(|| missing_space(name, &own, is_called))
        .or_else(|| written.and_then(|written| data_as_code(written, &visible)))
        .or(own_typo)
        .or_else(|| did_you_mean(name, visible))
        .or_else(|| Some(last_resort(name, written, is_called)))
}

/// A name without what spellings differ in: case, `_` or `-`, and a last `?` or `!`.
fn plain(name: &str) -> String {
    name.trim_end_matches(['?', '!']).replace(['-', '_'], "").to_lowercase()
}

/// `n-1` and `+x` are single names.
fn missing_space(name: &str, own: &[String], is_called: bool) -> Option<String> {
    if name
        .strip_prefix('.')
        .or(name.strip_prefix("-."))
        .is_some_and(|digits| digits.parse::<u64>().is_ok())
    {
        return Some(format!("a number starts with a digit: write {}.", name.replace('.', "0.")));
    }
    let is_operand =
        |text: &str| own.iter().any(|known| known == text) || text.parse::<f64>().is_ok();
    let operators = ["<=", ">=", "==", "+", "-", "*", "<", ">", "=", "%", "!"];
    let mut splits = operators.iter().flat_map(|operator| name.match_indices(operator));
    splits.find_map(|(at, operator)| {
        let (left, right) = (&name[..at], &name[at + operator.len()..]);
        let operator = match operator {
            "%" => "mod",
            "!" => "not",
            other => other,
        };
        let fixed = match (is_operand(left), is_operand(right)) {
            (true, true) => format!("({operator} {left} {right})"),
            (false, true) if left.is_empty() && is_called => format!("({operator} {right} …)"),
            (false, true) if left.is_empty() => format!("({operator} {right})"),
            (true, false) if right == "+" => format!("(inc {left})"),
            (true, false) if right == "-" => format!("(dec {left})"),
            _ => return None,
        };
        Some(format!(
            "without spaces, `{name}` is one name. The operator comes first, on its own: {fixed}."
        ))
    })
}

/// Words that were meant as data or as text.
fn data_as_code(written: Form<'_>, visible: &[String]) -> Option<String> {
    let parent = written.parent()?;
    let is_unknown = |item: &Form<'_>| {
        item.kind() == Kind::Symbol && !visible.iter().any(|name| name == item.text())
    };
    let items = parent.items();
    let words: Vec<_> = items
        .iter()
        .copied()
        .skip_while(|item| !item.is(written))
        .take_while(is_unknown)
        .take(200)
        .collect();
    match parent.head() {
        _ if words.len() > 1 && words.len() == items.len() && parent.parent().is_some() => {
            Some(format!(
                "if these names are data, quote them: '{parent}. Or use keywords, such as :{written}."
            ))
        }
        "println" | "print" | "str"
            if words.len() > 1 || written.text().starts_with(char::is_uppercase) =>
        {
            Some(format!("text goes in double quotes: \"{}\".", spaced(&words)))
        }
        _ => None,
    }
}

fn last_resort(name: &str, written: Option<Form<'_>>, is_called: bool) -> String {
    let function =
        written.map(Form::top_level).filter(|top| top.head() == "defn").and_then(|top| top.item(1));
    match (function, written.and_then(|written| written.sibling(1))) {
        (_, Some(next)) if next.text() == "=" => {
            format!("a value is named with (def {name} …), or locally with (let [{name} …] …).")
        }
        _ if is_called => {
            format!("define it first, with (defn {name} […] …), or load the file that does.")
        }
        (Some(function), _) => {
            format!("make it a parameter of `{function}`, or give it a value with let or def.")
        }
        _ => {
            format!("give it a value first, with (def {name} …). If it is text, write \"{name}\".")
        }
    }
}

/// Suggests the candidates that are nearest in spelling, if any is near.
pub(crate) fn did_you_mean(name: &str, candidates: Vec<String>) -> Option<String> {
    let length = name.chars().count();
    let allowed = if length < 3 { 0 } else { (length / 4).clamp(1, 3) };
    let distance = |other: &str| strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase());
    // Many names of three letters differ in just one, so there only a slip of order counts.
    let is_chance = |other: &str| {
        length == 3 && other.len() == 3 && !other.chars().all(|letter| name.contains(letter))
    };
    let mut near: Vec<_> = (candidates.into_iter())
        .filter(|other| {
            other != name && !is_chance(other) && other.len().abs_diff(name.len()) <= allowed
        })
        .map(|other| (distance(&other), other))
        .filter(|(distance, _)| *distance <= allowed)
        .collect();
    near.sort();
    near.dedup();
    let best = near.first()?.0;
    let nearest = near.iter().take(3).filter(|(distance, _)| *distance == best);
    let names: Vec<_> = nearest.map(|(_, other)| format!("`{other}`")).collect();
    Some(format!("did you mean {}?", listed(&names, "or")))
}

/// `total/n` is read as the name `n` in the namespace `total`.
fn division(symbol: &Symbol, locals: &[Symbol]) -> Option<String> {
    let top = symbol.namespace().filter(|top| locals.iter().any(|local| local.name() == *top))?;
    Some(format!("to divide, write (/ {top} {}).", symbol.name()))
}

pub(super) fn unbound(scene: &Scene<'_>, symbol: &Symbol) -> Diagnostic {
    let name = symbol.name();
    let definition = scene.form.and_then(|form| form.definition_of(name));
    let hint = match definition.map(|definition| (definition.line(), definition.top_level(), definition)) {
        Some((line, outer, definition)) if !outer.is(definition) => format!(
            "its definition on line {line} is inside the form that starts on line {}, and has not been run. \
             Is a `)` missing before it?",
            outer.line()
        ),
        Some((line, _, definition)) if scene.form.is_some_and(|form| definition.holds(form)) => {
            format!("the def on line {line} uses its own name. For a function that calls itself, use defn.")
        }
        Some((line, ..)) => format!("it is defined on line {line}. Move the code that uses it below that."),
        None => "declare only announces a name. Define it too, with defn, and check that both spell it alike.".into(),
    };
    scene.diagnostic(format!("`{name}` is called before it has been given a value")).hint(hint)
}
