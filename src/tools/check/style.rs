//! The lints for code that works, and could be easier to read.

use rustc_hash::FxHashMap;

use super::calls::function_in_thread;
use super::finding::Finding;
use super::subject::Subject;
use crate::index::Form;
use crate::reader::syntax::Kind;
use crate::source::Span;
use crate::tools::survey::{Definition, key};

/// The most lines of code in a function.
const MAX_LINES: usize = 20;
/// The most levels of parentheses in a function, its own included.
const MAX_DEPTH: usize = 9;

pub(super) fn unused_bindings(subject: &Subject<'_>) -> Vec<Finding> {
    let (code, facts) = (&subject.code, subject.facts);
    // `(-> x (fn [y] …))` makes `x` the name of the function, so that it only seems unused.
    let threaded = code.whole().code_within().filter(|it| function_in_thread(*it).is_some());
    let threaded = Vec::from_iter(threaded.filter_map(|step| step.parent()?.item(1)?.binding()));
    let is_used = |name: Form<'_>| name.is_read() || threaded.iter().any(|it| it.is(name));
    let is_unused = |local: &&Span| {
        code.form_at(local).is_some_and(|name| !is_used(name))
            && !local.text().starts_with('_')
            && local.text() != "this"
            && !facts.is_in_gap(local)
    };
    let finding = |local: &Span| {
        let name = local.text();
        let hint = format!("remove it, or call it `_{name}` to show that it is unused on purpose.");
        Finding::warning("unused-binding", local, format!("`{name}` is never used"), hint)
    };
    facts.locals.iter().filter(is_unused).map(finding).collect()
}

pub(super) fn shadowed_names(subject: &Subject<'_>) -> Vec<Finding> {
    let finding = |span: &Span| {
        let name = span.text();
        let message = format!("`{name}` hides the `{name}` of clojure.core");
        let hint = format!("choose another name, so that ({name} …) keeps its usual meaning.");
        Finding::warning("shadowed-name", span, message, hint)
    };
    subject.facts.shadows.iter().map(finding).collect()
}

pub(super) fn inner_definitions(subject: &Subject<'_>) -> Vec<Finding> {
    let finding = |(definition, name): (&Definition, &Span)| {
        let (definer, name) = (definition.definer(), name.text());
        let hint = if is_function(definition) {
            format!("move `{name}` to the top level, or make it local with letfn.")
        } else {
            format!("name a local value with (let [{name} …] …).")
        };
        let message =
            format!("`{definer}` inside a function sets the global `{name}` at every call");
        Finding::warning("inner-def", &definition.span, message, hint)
    };
    subject.definitions().filter(|(it, _)| it.is_in_function).map(finding).collect()
}

/// A function that is replaced before any code could call it.
pub(super) fn redefinitions(subject: &Subject<'_>) -> Vec<Finding> {
    let mut uses = FxHashMap::<_, Vec<_>>::default();
    for usage in subject.facts.uses.iter().filter(|it| subject.holds(&it.span)) {
        uses.entry(key(&usage.var)).or_default().push(usage.span.range().start);
    }
    let mut latest = FxHashMap::default();
    let finding = |(definition, name): (&Definition, &Span)| {
        let earlier: Span = latest.insert(key(&definition.var), definition.span.clone())?;
        let between = earlier.range().end..definition.span.range().start;
        let is_used = uses
            .get(&key(&definition.var))
            .is_some_and(|all| all.iter().any(|it| between.contains(it)));
        let is_top_level = [&earlier, &definition.span].iter().all(|it| it.column() == 1);
        (is_top_level && !is_used).then(|| {
            let message = format!("this replaces the `{}` of line {}, which is never called", name.text(), earlier.line());
            let hint = "remove one, or rename it. For several arities, write one defn: (defn f ([x] …) ([x y] …)).";
            Finding::warning("redefined", name, message, hint.into())
        })
    };
    functions(subject).filter_map(finding).collect()
}

pub(super) fn docstrings(subject: &Subject<'_>) -> Vec<Finding> {
    let finding = |(definition, span): (&Definition, &Span)| {
        let (definer, name) = (definition.definer(), span.text());
        let doc = definition.symbol.notes().flag("doc");
        if doc.as_str().is_some_and(|doc| !doc.trim().is_empty()) {
            return None;
        }
        let usage = format!("({definer} {name} \"What it gives.\" […] …)");
        Some(match subject.code.form_at(&definition.span).and_then(string_before_body) {
            Some(string) => Finding::warning(
                "misplaced-docstring",
                &string.span(),
                format!(
                    "this string comes after the parameters, so it is not the docstring of `{name}`"
                ),
                format!("move it before them: {usage}."),
            ),
            None => Finding::warning(
                "missing-docstring",
                span,
                format!("`{name}` has no docstring"),
                format!("say what it does, between the name and the parameters: {usage}."),
            ),
        })
    };
    functions(subject).filter_map(finding).collect()
}

/// A string that follows a parameter vector, and is not the value of the function.
fn string_before_body(definition: Form<'_>) -> Option<Form<'_>> {
    let arities = definition.parts().take_while(|part| part.kind() != Kind::Vector);
    let mut firsts =
        std::iter::once(definition).chain(arities).filter_map(|it| it.vector()?.sibling(1));
    firsts.find(|first| first.kind() == Kind::String && !first.is_last())
}

pub(super) fn spelling(subject: &Subject<'_>) -> Vec<Finding> {
    // A protocol is named like a type.
    let is_protocol = |definition: &Definition| {
        definition.definer() == "defprotocol" && definition.symbol.notes().flag("protocol").is_nil()
    };
    let defined = subject.definitions().filter(|(it, _)| !is_protocol(it)).map(|(_, name)| name);
    let types = subject.lisp.user_types.borrow();
    let is_type = |name: &str| types.keys().any(|full| full.rsplit('.').next() == Some(name));
    let finding = |span: &Span| {
        let (name, better) = (span.text(), kebab_case(span.text()));
        // `vec->Point` names a record as `map->Point` does.
        let is_fine = |part: &str| part == kebab_case(part) || is_type(part);
        (!(name == better || name.contains("->") && name.split("->").all(is_fine))).then(|| {
            let message = format!("`{name}` is not in kebab-case");
            let hint = format!("Clojure's names are lower-case words with dashes: `{better}`.");
            Finding::warning("kebab-case", span, message, hint)
        })
    };
    defined.chain(&subject.facts.locals).filter_map(finding).collect()
}

/// Underscores at either end stay, since they mark a name as unused.
fn kebab_case(name: &str) -> String {
    let words = name.trim_matches('_');
    let (mut kebab, mut is_in_word) = (String::new(), false);
    for character in words.chars() {
        if character.is_uppercase() && is_in_word {
            kebab.push('-');
        }
        is_in_word = character.is_lowercase() || character.is_numeric();
        kebab.extend(if character == '_' { '-' } else { character }.to_lowercase());
    }
    name.replacen(words, &kebab, 1)
}

pub(super) fn sizes(subject: &Subject<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (definition, span) in functions(subject) {
        let (name, lines) = (span.text(), definition.lines_of_code());
        if lines > MAX_LINES {
            findings.push(Finding::warning(
                "long-function",
                span,
                format!(
                    "`{name}` is too long: it has {lines} lines of code, and {MAX_LINES} are plenty"
                ),
                "split it: find the steps that it takes, and give each a function and a name."
                    .into(),
            ));
        }
        let depth = subject.code.form_at(&definition.span).map_or(0, depth_of);
        if depth > MAX_DEPTH {
            findings.push(Finding::warning(
                "deep-function",
                span,
                format!("`{name}` is too deep: it nests {depth} levels of parentheses, and {MAX_DEPTH} are plenty"),
                "split it: move an inner part into a function of its own, or name it with let.".into(),
            ));
        }
    }
    findings
}

fn depth_of(form: Form<'_>) -> usize {
    let inside = form.parts().filter(|part| part.kind() != Kind::Quote).map(depth_of).max();
    inside.unwrap_or(0) + usize::from(form.is_call())
}

fn is_function(definition: &Definition) -> bool {
    matches!(definition.definer(), "defn" | "defn-" | "defmacro")
}

fn functions<'a>(subject: &'a Subject<'_>) -> impl Iterator<Item = (&'a Definition, &'a Span)> {
    subject.definitions().filter(|(it, _)| is_function(it) && !it.is_in_function)
}
