//! Guesses, from an unknown name itself, what the learner meant by it.

use std::collections::BTreeSet;

use super::spelling::{did_you_mean, respelt, with_other_words};
use super::{foreign, libraries};
use crate::reader::syntax::Kind;
use crate::report::Scene;
use crate::report::calling::notation;
use crate::report::context::code::{Form, spaced};
use crate::report::context::known;
use crate::report::context::vocabulary::takes_function;
use crate::report::layout::phrase::listed;
use crate::value::Symbol;

/// Many short names are one letter apart, so a near one is weak evidence.
const MIN_TELLING_LENGTH: usize = 5;

/// No longer a run of unknown names than this is looked up.
const MAX_WORDS: usize = 200;

/// `locals` are the names that were in scope.
pub(crate) fn from_name(
    scene: &Scene<'_>,
    name: &str,
    locals: &[Symbol],
    written: Option<Form<'_>>,
) -> String {
    let locals: Vec<_> =
        locals.iter().map(Symbol::to_string).filter(|local| !local.contains("__")).collect();
    let defined =
        written.into_iter().flat_map(Form::definitions).map(|(_, it)| it.text().to_owned());
    let own: Vec<_> = locals.iter().cloned().chain(defined).collect();
    let visible = [own.clone(), known::visible_names(&scene.home)].concat();
    let is_called = written.is_some_and(is_used_as_function);
    let is_telling = name.len() >= MIN_TELLING_LENGTH;

    let own_typo = did_you_mean(name, own.clone());
    // A value is seldom meant to be one of the many built-in functions.
    let candidates = match is_called || is_telling {
        true => [visible.clone(), literals()].concat(),
        false => literals(),
    };
    let any_typo = did_you_mean(name, candidates);
    let library = libraries::needs_require(scene, name);
    let likeliest = if is_called {
        library.or(foreign::function(name))
    } else {
        let own_typo = own_typo.clone().filter(|_| is_telling);
        own_typo.or(foreign::word(name)).or(with_other_words(name, &locals)).or(library)
    };
    pasted(name)
        .or(respelt(name, &own))
        .or(likeliest)
        .or_else(|| respelt(name, &visible))
        .or_else(|| missing_space(name, &own, is_called))
        .or_else(|| own_typo.clone().or(any_typo.clone()).filter(|_| is_called && is_telling))
        .or_else(|| data_as_code(written?, &visible))
        .or(own_typo)
        .or(any_typo)
        .or_else(|| second_vector(written?))
        .unwrap_or_else(|| last_resort(name, written, is_called))
}

fn literals() -> Vec<String> {
    ["nil", "true", "false"].map(str::to_owned).into()
}

/// What comes along when code is copied from a PDF or from a REPL session.
fn pasted(name: &str) -> Option<String> {
    if name.len() > 2 && name.ends_with("=>") {
        return Some(
            "that is the REPL's prompt. Leave it out, and the results below it too.".into(),
        );
    }
    let ligature = name.chars().find(|letter| ('\u{FB00}'..='\u{FB06}').contains(letter))?;
    Some(format!(
        "`{ligature}` is one character (U+{:04X}), a ligature from a PDF. Type its letters one \
         by one.",
        u32::from(ligature)
    ))
}

fn is_used_as_function(name: Form<'_>) -> bool {
    let is_first = name.sibling(-1).is_none() && name.parent().is_some_and(Form::is_call);
    let is_passed = name.sibling(-1).is_some_and(|before| takes_function(before.text()));
    is_first || is_passed || notation::name_before_paren(name).is_some()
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
        .take(MAX_WORDS)
        .collect();
    match parent.head() {
        _ if words.len() > 1 && words.len() == items.len() && parent.parent().is_some() => {
            Some(format!(
                "if these names are data, quote them: '{parent}. Or use keywords, such as \
                 :{written}."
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

/// `(let [a 1] [b 2] …)` or `(defn f [a] [b] …)`, given the `b`.
fn second_vector(name: Form<'_>) -> Option<String> {
    let vector = name.parent().filter(|it| it.kind() == Kind::Vector && it.sibling(1).is_some())?;
    let first = vector.parent().filter(|it| !it.locals().is_empty())?.vector()?;
    let all = spaced(&[first.items(), vector.items()].concat());
    vector.sibling(-1)?.is(first).then(|| format!("all the names go in one vector: [{all}]."))
}

fn last_resort(name: &str, written: Option<Form<'_>>, is_called: bool) -> String {
    let around = written.map(Form::ancestors).unwrap_or_default();
    let top = around.last().and_then(|top| Some((top.head(), top.item(1)?)));
    let lacks_argument =
        |outer: &Form<'_>| outer.kind() == Kind::Lambda && !outer.text().contains('%');
    match top {
        _ if written.and_then(|it| it.sibling(1)).is_some_and(|next| next.text() == "=") => {
            format!("a value is named with (def {name} …), or locally with (let [{name} …] …).")
        }
        _ if is_called => {
            format!("define it first, with (defn {name} […] …), or load the file that does.")
        }
        _ if around.iter().any(lacks_argument) => {
            format!("inside #(…) the argument is called %. To name it, write (fn [{name}] …).")
        }
        Some(("defn" | "defn-", function)) => {
            let fix =
                format!("make it a parameter of `{function}`, or give it a value with let or def.");
            fix + &written.and_then(locals_in_reach).unwrap_or_default()
        }
        Some(("def", value)) if around.len() > 1 && name.len() < 3 => format!(
            "give it a value first, with (def {name} …). If `{value}` is a function of it, write \
             (defn {value} [{name}] …)."
        ),
        _ => {
            format!("give it a value first, with (def {name} …). If it is text, write \"{name}\".")
        }
    }
}

fn locals_in_reach(name: Form<'_>) -> Option<String> {
    const MOST: usize = 8;
    let locals = name.ancestors().into_iter().rev().flat_map(Form::locals);
    let earlier =
        locals.filter(|local| local.range().end <= name.range().start && local.text() != "&");
    let names = Vec::from_iter(BTreeSet::from_iter(earlier.map(|local| format!("`{local}`"))));
    (1..=MOST).contains(&names.len()).then(|| format!(" Known here: {}.", listed(&names, "and")))
}
