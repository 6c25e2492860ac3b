//! The lints for code that fails.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::finding::{Finding, Severity};
use super::subject::Subject;
use crate::eval::Var;
use crate::report;
use crate::source::Span;
use crate::tools::graph::dead_code;
use crate::tools::survey::{Cause, Failure, Use, key};
use crate::value::{Fault, Thrown, Value};

/// Wrong calls past this many are not worded.
const MAX_WRONG_CALLS: usize = 100;

/// What cannot be read, compiled or loaded, in the words of a real run.
pub(super) fn failures(subject: &Subject<'_>) -> Vec<Finding> {
    let finding = |failure: &Failure| {
        let rule = match failure.cause {
            Cause::Unreadable => "syntax",
            Cause::UnknownName => "unknown-name",
            Cause::WrongArity => "wrong-arity",
            Cause::Other => "invalid-form",
        };
        let mut finding =
            Finding::worded(rule, Severity::Error, &failure.span, &failure.diagnostic);
        if failure.is_doubtful {
            finding.severity = Severity::Warning;
            finding.hints.push("this may work after all, thanks to code that was not run.".into());
        }
        finding
    };
    subject.facts.failures.iter().map(finding).collect()
}

pub(super) fn unfinished(subject: &Subject<'_>) -> Vec<Finding> {
    let Some((place, reason)) = &subject.facts.cut_short else { return Vec::new() };
    let span = place.clone().filter(|place| subject.holds(place));
    let finding = Finding::warning(
        "unfinished",
        &span.unwrap_or_else(|| Span::new(subject.file, 0..0)),
        format!("the check stops here, since {reason}"),
        "a macro runs while its call is checked. See that it, and any value that it uses, comes to an end."
            .into(),
    );
    vec![finding.with_severity(Severity::Error)]
}

/// Calls that no definition of the function accepts.
pub(super) fn wrong_arities(subject: &Subject<'_>) -> Vec<Finding> {
    let facts = subject.facts;
    let mut values: FxHashMap<_, Vec<Option<Value>>> = FxHashMap::default();
    for definition in &facts.definitions {
        values.entry(key(&definition.var)).or_default().push(definition.function.clone());
    }
    let replaceable: FxHashSet<_> =
        facts.uses.iter().filter(|it| may_replace(it)).map(|it| key(&it.var)).collect();
    let refusing = |var: &Rc<Var>, given| {
        if var.is_dynamic.get() || replaceable.contains(&key(var)) {
            return None;
        }
        let builtin = || Some(vec![var.builtin.get().and(var.root().map_err(Thrown::catch).ok())]);
        let mut values = values.get(&key(var)).cloned().or_else(builtin)?;
        let all_refuse = values.iter().all(|it| it.as_ref().is_some_and(|it| refuses(it, given)));
        values.pop().flatten().filter(|_| all_refuse)
    };
    let wrong = (facts.calls.iter().filter(|call| subject.holds(&call.span)))
        .filter_map(|call| Some((call, refusing(&call.var, call.arguments)?)));
    let dead_code = dead_code(subject.file, facts, subject.outline);
    let findings = wrong.take(MAX_WRONG_CALLS).map(|(call, callee)| {
        let thrown = Fault::Arity { callee, given: call.arguments }.throw();
        let words = report::explain(subject.lisp, &thrown.at(&Some(call.span.clone())).catch());
        let is_dead = dead_code.iter().any(|range| range.contains(&call.span.range().start));
        let may_run_well = is_dead || call.is_in_thunk || facts.is_caught(&call.span);
        let severity = if may_run_well { Severity::Warning } else { Severity::Error };
        Finding::worded("wrong-arity", severity, &call.span, &words)
    });
    findings.collect()
}

/// Whether the var itself is taken, as by `with-redefs` or `(alter-var-root #'f …)`.
fn may_replace(usage: &Use) -> bool {
    let before = usage.span.file().text()[..usage.span.range().start].trim_end();
    let is_redefined = usage.builtin_macro.as_ref().is_some_and(|outer| {
        outer.name.name() == "with-redefs" && usage.is_written && !before.ends_with('(')
    });
    is_redefined
        || ["#'", "(var"]
            .iter()
            .any(|start| before.ends_with(start) || usage.span.text().starts_with(start))
}

fn refuses(function: &Value, given: usize) -> bool {
    match function {
        Value::Closure(closure) => !closure.accepts(given),
        Value::Native(native) => {
            let accepts = |names: &Vec<String>| match names.iter().position(|name| name == "&") {
                Some(required) => given >= required,
                None => given == names.len(),
            };
            let arglists = native.arglists();
            !arglists.is_empty() && !arglists.iter().any(accepts)
        }
        _ => false,
    }
}

/// The names that the JVM lacks: an error in a file to hand in, and a warning in one that looks
/// like a solution.
pub(super) fn falken_only_names(subject: &Subject<'_>) -> Vec<Finding> {
    let is_solution =
        subject.definitions().any(|(it, _)| subject.outline.requires(it.symbol.name()));
    if !(subject.is_handed_in || is_solution) {
        return Vec::new();
    }
    let is_ours = |usage: &&Use| {
        usage.is_written && usage.var.builtin.get().is_some() && is_falkens(usage.var.namespace())
    };
    let vars = subject.facts.uses.iter().filter(is_ours).map(|usage| &usage.span);
    let is_built_in = |name: &str| subject.lisp.library.iter().any(|part| part.namespace() == name);
    let required = subject.facts.required.iter();
    let namespaces = required.filter(|name| is_falkens(name.text()) && is_built_in(name.text()));
    let finding = |span: &Span| {
        let name = span.text();
        let hint = if subject.outline.requires(name) {
            format!("define your own `{name}` above this line.")
        } else {
            "move this code to a file that you do not hand in.".into()
        };
        let message = format!("`{name}` is built into falken only, so on the JVM this file fails");
        let severity = if subject.is_handed_in { Severity::Error } else { Severity::Warning };
        Finding::warning("falken-only", span, message, hint).with_severity(severity)
    };
    vars.chain(namespaces).filter(|span| subject.holds(span)).map(finding).collect()
}

/// Whether the JVM lacks this built-in namespace.
fn is_falkens(namespace: &str) -> bool {
    !namespace.starts_with("clojure.")
}
