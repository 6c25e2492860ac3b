//! Recognises the common ways to miswrite the names and values of `let`, `loop` and `for`.

use crate::reader::syntax::Kind;
use crate::report::Diagnostic;
use crate::report::calling::notation;
use crate::report::context::code::{Form, call, spaced};
use crate::report::context::vocabulary::{is_among, is_usually_called};

pub(crate) fn check(form: Form<'_>) -> Option<Diagnostic> {
    match form.item(1) {
        Some(vector) if vector.kind() == Kind::Vector => nested_pairs(form.head(), vector)
            .or_else(|| filler_word(form.head(), &vector.items()))
            .or_else(|| vector.items().chunks(2).find_map(|pair| bad_pair(form.head(), pair))),
        found => Some(no_vector(form, found)),
    }
}

fn no_vector(form: Form<'_>, found: Option<Form<'_>>) -> Diagnostic {
    let head = form.head();
    let sentence = format!("`{head}` needs a vector of names and values, in square brackets");
    let place = found.unwrap_or(form);
    if head == "loop"
        && form.ancestors().iter().any(|outer| outer.head() == "loop")
        && found.is_none_or(|it| !are_pairs(&it.items()))
    {
        let hint = format!("to go round again, write {}.", call("recur", &form.arguments()));
        return place.fault(sentence, hint);
    }
    let items = found.map(Form::items).unwrap_or_default();
    let fixed = match (place.kind(), head) {
        (Kind::List, _) if are_pairs(&items) => unnested(&items),
        (Kind::List | Kind::Map, _) if !items.is_empty() && items.len().is_multiple_of(2) => {
            spaced(&items)
        }
        (_, "for" | "doseq") => "x items".into(),
        (_, "dotimes") => "i 10".into(),
        _ => "name value".into(),
    };
    place.fault(sentence, format!("write ({head} [{fixed}] …)."))
}

fn are_pairs(items: &[Form<'_>]) -> bool {
    let is_pair = |item: &Form<'_>| {
        matches!(item.kind(), Kind::List | Kind::Vector) && item.items().len() == 2
    };
    !items.is_empty() && items.iter().all(is_pair)
}

fn unnested(pairs: &[Form<'_>]) -> String {
    spaced(&pairs.iter().flat_map(|pair| pair.items()).collect::<Vec<_>>())
}

/// `(let [[a 1] [b 2]] …)`
fn nested_pairs(head: &str, vector: Form<'_>) -> Option<Diagnostic> {
    let items = vector.items();
    let value = items.first()?.item(1)?;
    (are_pairs(&items) && (items.len() == 1 || value.is_constant() || value.is_call())).then(|| {
        let sentence = format!("the bindings of `{head}` have no brackets around each pair");
        vector.fault(sentence, format!("write ({head} [{}] …).", unnested(&items)))
    })
}

/// `(let [a = 1] …)`, `(for [x in items] …)`
fn filler_word(head: &str, items: &[Form<'_>]) -> Option<Diagnostic> {
    let [name, word, value, ..] = *items else { return None };
    let is_repeated = items.get(4).is_some_and(|next| next.text() == word.text());
    let is_filler = is_among(word.text(), "= in :in <- := from of");
    (is_filler && (items.len() % 2 == 1 || is_repeated)).then(|| {
        let sentence = format!("`{head}` takes no `{word}` between a name and its value");
        word.fault(sentence, format!("leave it out: ({head} [{name} {value}] …)."))
    })
}

fn bad_pair(head: &str, pair: &[Form<'_>]) -> Option<Diagnostic> {
    let &name = pair.first()?;
    let is_option = is_among(head, "for doseq") && name.kind() == Kind::Keyword;
    Some(match *pair {
        _ if is_option && !is_among(name.text(), ":when :let :while") => name.fault(
            format!("`{name}` is not an option of `{head}`"),
            format!("`{head}` knows :when to filter, :let to name a value and :while to stop."),
        ),
        [_, next] if is_option && name.text() == ":let" && next.kind() != Kind::Vector => next
            .fault(
                "`:let` needs a vector of names and values, in square brackets",
                format!("write :let [{next} …]."),
            ),
        _ if !is_option && (name.is_constant() || name.is_call()) => name.fault(
            format!("the bindings of `{head}` come in pairs, so a name belongs here, not {name}"),
            why_out_of_step(head, name),
        ),
        [_] => name.fault(
            format!("`{name}` has no value in the bindings of this `{head}`"),
            uncalled_function(name).unwrap_or_else(|| {
                format!(
                    "the bindings come in pairs, each a name and its value, so their number is \
                     even. Give `{name}` a value, or remove it."
                )
            }),
        ),
        _ => return None,
    })
}

/// Why `value` stands where a name should.
fn why_out_of_step(head: &str, value: Form<'_>) -> String {
    if let Some(hint) = uncalled_function(value) {
        return hint;
    }
    match (value.sibling(-2), value.sibling(-1)) {
        (Some(lonely), Some(next))
            if next.kind() == Kind::Symbol && lonely.line() < next.line() =>
        {
            format!("`{lonely}`, at {}, has no value, so it takes `{next}` for one.", lonely.span())
        }
        _ if value.is_call() && is_among(head, "for doseq") => {
            format!("to filter, write :when {value}.")
        }
        _ if value.is_call() => {
            "give each value a name (_ if it is not used), and put the body after the `]`.".into()
        }
        _ => "each name comes first, and is followed by exactly one value.".into(),
    }
}

/// A value above `stray` that lacks its parentheses, and so counts as several forms.
fn uncalled_function(stray: Form<'_>) -> Option<String> {
    let items = stray.parent()?.items();
    let above = &items[..=items.iter().position(|item| item.is(stray))?];
    let is_uncalled =
        |pair: &&[Form<'_>]| is_usually_called(pair[0].text()) && pair[0].line() == pair[1].line();
    let bare = || {
        let function = above.get(1..)?.chunks_exact(2).find(is_uncalled)?[0];
        Some(format!("a value is one form, so a call needs parentheses: ({function} …)."))
    };
    let infix = || {
        let fixed = notation::infix_among(items.get(1..)?)?;
        Some(format!("a value is one form, with its operator first: {fixed}."))
    };
    notation::name_before_paren_among(above).map(|(_, hint)| hint).or_else(bare).or_else(infix)
}

pub(crate) fn for_body(form: Form<'_>) -> Option<Diagnostic> {
    match form.arguments()[..] {
        [_] => Some(form.fault(
            "this `for` has no body",
            "after the `]`, write the value to collect, as in (for [x items] (* x x)).",
        )),
        [_, _, extra, ..] => Some(extra.fault(
            "`for` takes one form as its body, so this is one too many",
            "`for` makes a sequence from the value of one form. To do several things for each \
             item, use doseq, or wrap them in (do …).",
        )),
        _ => None,
    }
}
