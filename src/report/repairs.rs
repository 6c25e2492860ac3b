//! Changes to the code that mend everyday confusions. Each is offered only after it has been tried.
//!
//! To add one, write a function of a [`Case`] that gives candidates, and add it to [`FINDERS`].

use crate::index::shapes::is_definer;
use crate::reader::syntax::Kind;
use crate::report::Scene;
use crate::report::context::code::{Form, written};
use crate::report::context::replay::Seen;
use crate::report::context::vocabulary::{is_among, is_operator, takes_function};
use crate::report::layout::phrase::{cut_to, is_collection, is_function, is_reference, shown};
use crate::report::values::origin::{Trail, back_from};
use crate::value::error::{BadData, Mistake};
use crate::value::{Expected, Fault, JavaClass, Value};

/// Only this many of the forms that a value came by, or of the calls around it, are changed.
const MAX_PLACES: usize = 6;
const MAX_CODE: usize = 70;

const FINDERS: &[for<'a> fn(&Case<'a>) -> Vec<Repair<'a>>] = &[
    function_in_thread,
    uncalled_function,
    result_for_function,
    unread_reference,
    transducer_without_target,
    map_in_parentheses,
    lists_for_pairs,
    sequence_for_stack,
    fraction_for_whole,
    reduce_without_start,
    collection_for_arguments,
    arguments_for_collection,
];

/// What the replay shows of a failure.
struct Case<'a> {
    site: Seen<'a>,
    fault: &'a Fault,
    mistake: Option<&'a Mistake>,
    /// The value at fault, if one is.
    value: Option<&'a Value>,
    /// The forms that it came by, the nearest first.
    steps: Vec<Seen<'a>>,
}

struct Repair<'a> {
    form: Form<'a>,
    code: String,
    reason: String,
}

fn repair<'a>(form: Form<'a>, code: impl Into<String>, reason: impl Into<String>) -> Repair<'a> {
    Repair { form, code: code.into(), reason: reason.into() }
}

/// The hint for the first change that makes the program run on.
pub(super) fn find(scene: &Scene<'_>) -> Option<String> {
    let replay = scene.replay()?;
    let trail = Trail::of(scene);
    let case = Case {
        site: replay.site()?,
        fault: &replay.error.fault,
        mistake: replay.error.mistake.as_deref(),
        value: trail.as_ref().map(|it| it.value),
        steps: trail.map_or(Vec::new(), |it| it.steps),
    };
    let mut candidates = FINDERS.iter().flat_map(|finder| finder(&case));
    let Repair { form, code, reason } =
        candidates.find(|it| scene.is_mended(&[(it.form, &it.code)]))?;
    let code = cut_to(&code.split_whitespace().collect::<Vec<_>>().join(" "), MAX_CODE);
    let is_plain =
        form.holds(case.site.form) && code.split(' ').next() == form.text().split(' ').next();
    Some(match is_plain || form.span() == case.site.form.span() {
        true => format!("{reason}. Write {code}."),
        false => format!("{reason}. Write {code} in place of {form}, at {}.", form.span()),
    })
}

impl<'a> Case<'a> {
    /// The forms that the value came by, from its maker on, if it `is` of some kind.
    fn places(&self, is: impl Fn(&Value) -> bool) -> Vec<Seen<'a>> {
        let steps = self.steps.iter().rev().filter(|_| self.value.is_some_and(&is));
        steps.copied().take(MAX_PLACES).collect()
    }

    /// The failing call, and the calls that were waiting for it.
    fn calls(&self) -> impl Iterator<Item = Seen<'a>> {
        let calls = std::iter::once(self.site).chain(self.site.callers());
        calls.filter(|it| it.form.is_call() && it.form.thread().is_none()).take(MAX_PLACES)
    }

    fn wants(&self, kinds: &[Expected]) -> bool {
        matches!(self.fault, Fault::WrongType { expected, .. } if kinds.contains(expected))
    }
}

/// The form around `part`, with `code` in its place.
fn replacing<'a>(part: Form<'a>, code: &str, reason: String) -> Repair<'a> {
    let is_short = |outer: &Form<'_>| outer.is_call() && outer.text().len() + code.len() < MAX_CODE;
    match part.parent().filter(is_short).filter(|outer| !is_definer(outer.head())) {
        Some(outer) => {
            let (start, range) = (outer.range().start, part.range());
            let mut text = outer.text().to_owned();
            text.replace_range(range.start - start..range.end - start, code);
            repair(outer, text, reason)
        }
        None => repair(part, code, reason),
    }
}

fn function_in_thread<'a>(case: &Case<'a>) -> Vec<Repair<'a>> {
    let forms = case
        .places(is_function)
        .into_iter()
        .flat_map(|it| [vec![it.form], it.form.items()].concat());
    let steps = forms.filter(|it| it.is_function_literal());
    let wrapped = |step: Form<'a>| {
        let reason = format!(
            "{} puts its value inside the function's own form, and does not call it. It needs one \
             more pair of parentheses",
            step.thread()?
        );
        Some(repair(step, format!("({})", step.text()), reason))
    };
    steps.filter_map(wrapped).collect()
}

fn uncalled_function<'a>(case: &Case<'a>) -> Vec<Repair<'a>> {
    let names = case
        .places(is_function)
        .into_iter()
        .map(|it| it.form)
        .filter(|it| it.kind() == Kind::Symbol);
    let called = |name: Form<'a>| {
        let reason = format!("`{name}` is a function, and gives a value only when it is called");
        replacing(name, &format!("({})", name.text()), reason)
    };
    names.map(called).collect()
}

fn result_for_function<'a>(case: &Case<'a>) -> Vec<Repair<'a>> {
    let is_refused =
        matches!(case.fault, Fault::NotCallable(_)) || case.wants(&[Expected::Function]);
    let is_argument = |it: &Form<'_>| {
        it.kind() == Kind::List
            && it.sibling(-1).is_some()
            && it.parent().is_some_and(Form::is_call)
    };
    let calls = case.steps.iter().map(|it| it.form).filter(|it| is_refused && is_argument(it));
    let Some((call, receiver, name)) =
        calls.take(1).find_map(|it| Some((it, it.parent()?.item(0)?, it.item(0)?)))
    else {
        return Vec::new();
    };
    let bare = (name.text().to_owned(), "Pass the function itself, without parentheses");
    let delayed = (format!("#{}", call.text()), "With a # before it, it is a function");
    let open = format!("#{} %)", call.text().strip_suffix(')').unwrap_or_default());
    let partial = (open, "With a # before it, and % for the item, it is a function");
    let ways = match name.text() {
        _ if call.arguments().is_empty() => vec![bare],
        _ if call.arguments().len() > 1 => vec![delayed],
        // `(+ @n)` as the function of a swap! has the old value already.
        "+" | "*" | "=" | "not=" if takes_function(receiver.text()) => vec![delayed, partial],
        // The item could stand on either side, and both would run.
        operator if is_operator(operator) => vec![delayed],
        _ => vec![delayed, bare],
    };
    let passed = |(function, how): (String, &str)| {
        replacing(
            call,
            &function,
            format!("{call} is run at once, so `{receiver}` gets its result. {how}"),
        )
    };
    ways.into_iter().map(passed).collect()
}

fn unread_reference<'a>(case: &Case<'a>) -> Vec<Repair<'a>> {
    let nearest = case.places(is_reference).pop().map(|it| it.form);
    let read = |name: Form<'a>| {
        let reason = format!("`{name}` holds a value, which @ reads and swap! changes");
        replacing(name, &format!("@{}", name.text()), reason)
    };
    // `(conj the-atom x)` was more likely meant to change it.
    nearest
        .filter(|_| !is_among(case.site.form.head(), "conj assoc dissoc update"))
        .map(read)
        .into_iter()
        .collect()
}

fn transducer_without_target<'a>(case: &Case<'a>) -> Vec<Repair<'a>> {
    let form = case.site.form;
    let is_meant =
        form.head() == "into" && form.arguments().len() == 2 && case.value.is_some_and(is_function);
    let reason =
        "into takes the collection to fill first, and only then the transducer and the items";
    let fixed = || repair(form, written("into []", &form.arguments()), reason);
    is_meant.then(fixed).into_iter().collect()
}

fn map_in_parentheses<'a>(case: &Case<'a>) -> Vec<Repair<'a>> {
    let (form, items) = (case.site.form, case.site.form.items());
    let is_map = form.kind() == Kind::List
        && items.len() % 2 == 0
        && items.len() > 2
        && items.iter().step_by(2).all(|key| key.kind() == Kind::Keyword);
    let reason = "parentheses mean a call, and a map has curly braces";
    let fixed = || repair(form, format!("{{{}}}", &form.text()[1..form.text().len() - 1]), reason);
    is_map.then(fixed).into_iter().collect()
}

fn lists_for_pairs<'a>(case: &Case<'a>) -> Vec<Repair<'a>> {
    let form = case.site.form;
    let Some(&pairs) = form.arguments().last().filter(|_| case.wants(&[Expected::MapEntry])) else {
        return Vec::new();
    };
    let reason = "a map takes each pair as a vector, and not as a list or a sequence";
    let maker =
        case.site.part(pairs).and_then(|it| back_from(it).pop()).map_or(pairs, |it| it.form);
    let lists = maker.walk().filter(|it| it.head() == "list" && it.arguments().len() == 2);
    let as_vector = |list: Form<'a>| {
        let [key, value] = list.arguments()[..] else { return None };
        Some(repair(list, format!("[{} {}]", key.text(), value.text()), reason))
    };
    let turn = if form.head() == "into" { "map vec" } else { "vec" };
    let turned = replacing(pairs, &written(turn, &[pairs]), reason.into());
    lists.take(MAX_PLACES).filter_map(as_vector).chain([turned]).collect()
}

/// `vec` would make these run too, but at the other end.
fn sequence_for_stack<'a>(case: &Case<'a>) -> Vec<Repair<'a>> {
    let (form, head) = (case.site.form, case.site.form.head());
    let maker =
        case.places(Value::is_seq).into_iter().next().filter(|_| is_among(head, "pop peek"));
    let Some(maker) = maker.filter(|it| it.form.head() == "cons") else { return Vec::new() };
    let onto = maker.form.item(2).and_then(|it| maker.part(it)?.value());
    let is_list = onto.is_some_and(|it| {
        it.is_instance(JavaClass::PersistentList) || matches!(it, Value::EmptyList | Value::Nil)
    });
    let mut repairs = Vec::new();
    if let ([item, list], true) = (&maker.form.arguments()[..], is_list) {
        let reason =
            "cons gives a sequence, while conj adds to the front of a list and keeps it a list";
        repairs.push(repair(maker.form, written("conj", &[*list, *item]), reason));
    }
    let front = if head == "pop" { "rest" } else { "first" };
    let reason = format!("cons gives a sequence and adds at its front, where {front} works");
    repairs.push(repair(form, written(front, &form.arguments()), reason));
    repairs
}

fn fraction_for_whole<'a>(case: &Case<'a>) -> Vec<Repair<'a>> {
    let is_fraction =
        |it: &Seen<'_>| it.value().is_some_and(|it| it.is_number() && !it.is_integer());
    let is_whole_wanted = match case.fault {
        Fault::Java { .. } => matches!(
            case.mistake,
            Some(Mistake::Data(BadData::NotAnIndex(_) | BadData::NoParity(_)))
        ),
        _ => {
            case.value.is_some_and(Value::is_number) && !matches!(case.fault, Fault::NotSeqable(_))
        }
    };
    let operand = case.site.operands().into_iter().find(is_fraction).filter(|_| is_whole_wanted);
    let Some((operand, value)) = operand.zip(operand.and_then(Seen::value)) else {
        return Vec::new();
    };
    let maker = back_from(operand).pop().unwrap_or(operand).form;
    let reason = format!("{maker} gives {}, which is not a whole number", shown(value));
    let is_exact = !matches!(value, Value::Double(_));
    let divided = (maker.head() == "/" && is_exact).then(|| {
        repair(
            maker,
            written("quot", &maker.arguments()),
            format!("{reason}, and quot drops the remainder"),
        )
    });
    let reason = format!("{reason} to Clojure, and long makes it one");
    let cast = [maker, operand.form].map(|it| repair(it, written("long", &[it]), &reason));
    divided.into_iter().chain(cast).collect()
}

fn reduce_without_start<'a>(case: &Case<'a>) -> Vec<Repair<'a>> {
    let Some(form) = case.calls().map(|it| it.form).find(|it| it.head() == "reduce") else {
        return Vec::new();
    };
    let [function, items] = form.arguments()[..] else { return Vec::new() };
    // Any start lets a product run, and only 1 leaves it right.
    let start = match case.site.form.head() {
        "*" | "*'" => "1",
        "+" | "+'" | "inc" => "0",
        "assoc" | "update" | "assoc-in" | "update-in" | "merge" => "{}",
        "conj" | "into" | "concat" | "cons" => "[]",
        "reduce" if function.text() == "conj" => "[]",
        _ => return Vec::new(),
    };
    let reason = "reduce has no starting value here, so the result so far begins as the first item";
    vec![replacing(items, &format!("{start} {}", items.text()), reason.into())]
}

fn collection_for_arguments<'a>(case: &Case<'a>) -> Vec<Repair<'a>> {
    let is_plausible =
        matches!(case.fault, Fault::Arity { .. }) || case.value.is_some_and(is_collection);
    let spread = |call: Seen<'a>| {
        let (form, last) = (call.form, *call.form.arguments().last()?);
        let items = call.part(last)?.value().filter(|it| it.is_sequential())?;
        let is_site = form.span() == case.site.form.span();
        let is_culprit =
            case.value.is_none_or(|it| call.part(last).is_some_and(|last| last.gave(it)));
        // `(+ 1 xs)` runs with apply, but that is seldom what it was meant to do.
        let is_own = call.replay().definition_of(form.head()).is_some();
        let is_meant = is_own || form.arguments().len() == 1 || !is_operator(form.head());
        if !(is_culprit && is_meant && (is_site || is_own || is_among(form.head(), "max min")))
            || takes_function(form.head())
        {
            return None;
        }
        let reason = format!(
            "`{}` takes separate arguments, and {} is one collection",
            form.item(0)?,
            shown(items)
        );
        Some(match last.kind() {
            Kind::Vector => {
                let arguments =
                    [&form.arguments()[..form.arguments().len() - 1], &last.items()].concat();
                repair(form, written(form.item(0)?.text(), &arguments), reason)
            }
            _ => repair(form, written("apply", &form.items()), reason),
        })
    };
    let makers = case.places(is_collection).into_iter().filter(|it| it.form.kind() == Kind::List);
    makers.chain(case.calls()).filter(|_| is_plausible).filter_map(spread).collect()
}

fn arguments_for_collection<'a>(case: &Case<'a>) -> Vec<Repair<'a>> {
    let form = case.site.form;
    let (items, head) = (form.items(), form.head());
    let is_plausible = matches!(case.fault, Fault::Arity { .. } | Fault::NotSeqable(_));
    if !is_plausible || form.kind() != Kind::List || form.thread().is_some() {
        return Vec::new();
    }
    let is_item = |it: &Form<'_>| {
        let value = case.site.part(*it).and_then(Seen::value);
        it.is_constant() || value.is_some_and(|it| !is_function(it))
    };
    let kind = |it: &Form<'_>| case.site.part(*it).and_then(Seen::value).is_some_and(is_collection);
    let gathered = |kept: usize| {
        let (before, rest) = items.split_at_checked(kept).filter(|(_, rest)| rest.len() > 1)?;
        // An item inside an argument may be at fault, and brackets would only hide that.
        let is_culprit = |it: &Form<'_>| {
            case.value.is_none_or(|value| {
                it.text() == shown(value) || case.site.part(*it).is_some_and(|it| it.gave(value))
            })
        };
        if !rest.iter().all(|it| is_item(it) && kind(it) == kind(&rest[0]))
            || !rest.iter().any(is_culprit)
        {
            return None;
        }
        let text =
            |forms: &[Form<'_>]| forms.iter().map(|it| it.text()).collect::<Vec<_>>().join(" ");
        let reason = format!("`{head}` takes these values as one collection, such as a vector");
        Some(repair(form, format!("({} [{}])", text(before), text(rest)), reason))
    };
    (1..=2).filter_map(gathered).collect()
}
