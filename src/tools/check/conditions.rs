//! The lints for tests whose answer is fixed.

use super::finding::Finding;
use super::shape::{Shape, is_function, only_result, shape_of};
use crate::index::Form;
use crate::reader::syntax::Kind;
use crate::report::is_among;

/// A longer `cond` is compared only this far back from each test.
const MAX_EARLIER_TESTS: usize = 50;

pub(super) fn constant_test(form: Form<'_>) -> Option<Finding> {
    let name = form.calls();
    if is_among(name, "= == not= < > <= >=") && form.parts().len() == 2 {
        let message =
            format!("{form} is always {}, since it has only one value to compare", name != "not=");
        let hint = "the other value belongs inside the same parentheses.".into();
        return Some(Finding::warning("constant-test", &form.span(), message, hint));
    }
    let shape = shape_of(form).filter(|_| is_tested(form))?;
    let hint = match shape {
        _ if form.parent()?.calls() == "or" && !matches!(form.kind(), Kind::List | Kind::Symbol) => {
            "or gives its first true value. To compare with several values, write (contains? #{a b} x).".into()
        }
        // `(while 1 …)`, `:else` and their like are meant.
        _ if !matches!(form.kind(), Kind::List | Kind::Symbol | Kind::Lambda) => return None,
        _ if form.kind() == Kind::Symbol && shape != Shape::Function && form.sole_definition().is_some() && shape != Shape::Atom => return None,
        Shape::Function => "call it, in parentheses with its arguments.".into(),
        Shape::Atom => format!("test the value in it: @{form}."),
        Shape::Keyword | Shape::Character => return None,
        _ if shape.is_number() => "0 is true too. Compare it, or use zero? or pos?.".into(),
        _ => format!("an empty one is true too. To ask whether it has items, write (seq {form})."),
    };
    let message = format!("this test is always true, since {form} is {}", shape.noun());
    Some(Finding::warning("constant-test", &form.span(), message, hint))
}

fn is_tested(form: Form<'_>) -> bool {
    let Some(parent) = form.parent() else { return false };
    let in_bindings = || {
        parent.position() == 1
            && parent.parent().is_some_and(|it| is_among(it.calls(), "if-let when-let"))
    };
    match parent.calls() {
        "if" | "if-not" | "when" | "when-not" | "while" | "not" => form.position() == 1,
        "cond" => form.position() % 2 == 1,
        "or" if form.is_last() && form.kind() == Kind::Number => {
            form.position() > 1 && is_comparison(parent.item(form.position() - 1))
        }
        "and" | "or" => form.position() > 0 && !form.is_last(),
        _ => parent.kind() == Kind::Vector && form.position() == 1 && in_bindings(),
    }
}

fn is_comparison(form: Option<Form<'_>>) -> bool {
    form.is_some_and(|it| it.calls() == "=")
}

pub(super) fn never_nil(form: Form<'_>) -> Option<Finding> {
    let items = form.item(1).filter(|it| form.calls() == "nil?" && it.kind() == Kind::List)?;
    matches!(shape_of(items)?, Shape::Lazy | Shape::Sequence).then(|| {
        let message = format!("this test is always false, since {items} gives (), and never nil");
        Finding::warning("constant-test", &form.span(), message, format!("write (empty? {items})."))
    })
}

/// `(filter #(mod % 2) xs)`
pub(super) fn constant_filter(form: Form<'_>) -> Option<Finding> {
    let name = Some(form.calls())
        .filter(|it| is_among(it, "filter filterv remove every? not-any? take-while drop-while"))?;
    let test = form
        .item(1)
        .filter(|it| it.kind() == Kind::Lambda && is_among(it.calls(), "mod rem count"))?;
    let message = format!("this test of `{name}` is always true, since it gives a number");
    Some(Finding::warning(
        "constant-test",
        &test.span(),
        message,
        "0 is true too. Compare it, or use zero? or pos?.".into(),
    ))
}

pub(super) fn predicate_result(form: Form<'_>) -> Option<Finding> {
    let name = form.item(1).filter(|it| is_function(form) && it.text().ends_with('?'))?;
    let result = only_result(form).filter(|it| shape_of(*it) == Some(Shape::Lazy))?;
    let message = format!(
        "`{name}` gives a sequence, and that is always true, even if it is empty or holds false"
    );
    let hint = "use every? to ask whether all items pass, and some to ask whether any does.".into();
    Some(Finding::warning("constant-test", &result.span(), message, hint))
}

pub(super) fn never_equal(form: Form<'_>) -> Option<Finding> {
    let name = Some(form.calls()).filter(|it| is_among(it, "= not=") && form.parts().len() == 3)?;
    let (left, right) = (form.item(1)?, form.item(2)?);
    let (one, other) = (shape_of(left)?, shape_of(right)?);
    // Two values that are written out show how `=` works.
    let is_written = |it: Form<'_>| !matches!(it.kind(), Kind::List | Kind::Symbol);
    let is_expected = name == "not="
        && form.parent().and_then(|it| it.item(0)).is_some_and(|it| it.text() == "is");
    if one.may_equal(other) || is_written(left) && is_written(right) || is_expected {
        return None;
    }
    let is_either = |shape| one == shape || other == shape;
    let hint = match () {
        () if one.is_number() && other.is_number() => "compare numbers of different kinds with ==.",
        () if is_either(Shape::Function) => "a function gives a value only when it is called.",
        () if is_either(Shape::Atom) => "read the value in the atom with @.",
        () => "turn one of them into the other's kind first.",
    };
    let message = format!(
        "{form} is always {}, since {} never equals {}",
        name != "=",
        one.noun(),
        other.noun()
    );
    Some(Finding::warning("never-equal", &form.span(), message, hint.into()))
}

pub(super) fn contains_by_index(form: Form<'_>) -> Option<Finding> {
    let (items, item) = (form.item(1).filter(|_| form.calls() == "contains?")?, form.item(2)?);
    let may_be_index =
        items.kind() != Kind::Vector || is_among(item.text(), "i j k n idx index pos");
    let is_index = shape_of(item).map_or(may_be_index, Shape::is_number);
    // A test may be there to show just this.
    if form.ancestors().into_iter().any(|outer| outer.item(0).is_some_and(|it| it.text() == "is")) {
        return None;
    }
    let message = match shape_of(items)? {
        Shape::Vector if !is_index => {
            "contains? looks for an index in a vector, and not for an item"
        }
        Shape::Lazy | Shape::Sequence => {
            "contains? looks for a key, and fails on a list or a sequence"
        }
        _ => return None,
    };
    let hint = format!("to look for an item, write (contains? (set {items}) {item}).");
    Some(Finding::warning("contains-index", &form.span(), message.into(), hint))
}

pub(super) fn idle_condition(form: Form<'_>) -> Option<Finding> {
    let map =
        form.parent().filter(|it| it.kind() == Kind::Map && is_among(form.text(), ":pre :post"))?;
    let function = map.parent().filter(|_| !map.is_last() && form.position().is_multiple_of(2))?;
    let definer =
        if function.item(0)?.kind() == Kind::Vector { function.parent()? } else { function };
    let follows_parameters = function.item(map.position().checked_sub(1)?)?.kind() == Kind::Vector;
    let tests = map.item(form.position() + 1)?;
    let is_named = tests.item(0).and_then(shape_of) == Some(Shape::Function);
    let test = match tests.kind() {
        _ if !follows_parameters || !is_among(definer.calls(), "defn defn- fn") => return None,
        Kind::List => tests.to_string(),
        Kind::Vector if is_named && tests.parts().len() > 1 => {
            format!("({})", tests.to_string().trim_matches(['[', ']']))
        }
        Kind::Vector if is_named => "(test …)".into(),
        _ => return None,
    };
    let message = format!(
        "this {form} never makes its call, and only tests that each part is not nil or false"
    );
    let hint = format!("put each test, in its parentheses, into a vector: {{{form} [{test}]}}.");
    Some(Finding::warning("idle-condition", &tests.span(), message, hint))
}

pub(super) fn unreachable_branch(form: Form<'_>) -> Option<Finding> {
    let choice = form.parent().filter(|it| form.position() % 2 == 1 && it.calls() == "cond")?;
    let earlier = (1..form.position()).step_by(2).rev().take(MAX_EARLIER_TESTS);
    let cover = earlier.filter_map(|it| choice.item(it)).find(|it| covers(*it, form))?;
    let message = format!(
        "this branch is never reached, since {cover}, on line {}, passes first",
        cover.span().line()
    );
    let hint =
        "cond takes the first test that passes, so put the narrower test above the wider one."
            .into();
    Some(Finding::warning("unreachable-branch", &form.span(), message, hint))
}

/// Whether `wide` passes whenever `narrow` would.
fn covers(wide: Form<'_>, narrow: Form<'_>) -> bool {
    if wide.kind() == Kind::Keyword || wide.text() == "true" {
        return true;
    }
    let parts: Vec<_> =
        if narrow.calls() == "and" { narrow.parts().skip(1).collect() } else { vec![narrow] };
    is_steady(wide)
        && parts.into_iter().any(|part| {
            let by_divisor = || {
                divisibility(wide).zip(divisibility(part)).is_some_and(
                    |((a, small), (b, large))| a == b && large.checked_rem(small) == Some(0),
                )
            };
            let by_bound = || {
                bound(wide).zip(bound(part)).is_some_and(|((a, up, low), (b, same, high))| {
                    a == b && up == same && if up { high > low } else { high < low }
                })
            };
            wide.text() == part.text() || by_divisor() || by_bound()
        })
}

/// Whether it gives the same each time that one `cond` asks.
fn is_steady(test: Form<'_>) -> bool {
    const STEADY: &str =
        "= == not= < > <= >= not and or nil? zero? pos? neg? even? odd? mod rem count empty? first";
    test.walk().all(|part| {
        part.kind() != Kind::Deref && (!part.kind().is_call() || is_among(part.calls(), STEADY))
    })
}

/// `(zero? (mod n 3))` or `(= 0 (mod n 3))`: the number and the divisor.
fn divisibility(test: Form<'_>) -> Option<(&str, i64)> {
    let is_zero = test.calls() == "zero?"
        || test.calls() == "="
            && test.parts().len() == 3
            && test.parts().any(|it| it.text() == "0");
    let remainder = test.parts().find(|it| is_among(it.calls(), "mod rem")).filter(|_| is_zero)?;
    Some((remainder.item(1)?.text(), remainder.item(2)?.text().parse().ok()?))
}

/// `(> x 50)`: the value, whether it must lie above the bound, and the bound.
fn bound(test: Form<'_>) -> Option<(&str, bool, f64)> {
    let name =
        Some(test.calls()).filter(|it| is_among(it, "< > <= >=") && test.parts().len() == 3)?;
    let limit = test.item(2).filter(|it| it.kind() == Kind::Number)?;
    Some((test.item(1)?.text(), name.starts_with('>'), limit.text().parse().ok()?))
}
