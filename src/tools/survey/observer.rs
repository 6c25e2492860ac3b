//! Turns what the analyzer tells into facts.

use std::rc::Rc;

use super::facts::{Call, Definition, Use};
use super::walk::{LOADERS, Load, Survey, is_among};
use crate::eval::observer::{Detail, Event, EventKind};
use crate::eval::{Interpreter, Meaning, Var};
use crate::source::Span;
use crate::value::{Symbol, Thrown, Value};

/// A form that calls one of these defines a protocol, a type or a method.
const DEFINERS: &[&str] =
    &["add-method", "define-methods", "extend", "multimethod", "protocol", "protocol-function"];

/// These macros always run their bodies.
const WRAPPERS: &[&str] = &["binding", "time", "with-out-str"];

pub(super) fn see(event: &Event<'_>) {
    let (lisp, Some(span)) = (Interpreter::current(), event.span) else { return };
    let survey = lisp.state::<Survey>();
    match &event.kind {
        EventKind::Use { var, symbol, .. } => see_use(&survey, event, span, var, symbol),
        EventKind::Define { var } => see_definition(&survey, event, span, var),
        EventKind::Detail(Detail::Name { symbol, has_value }) => {
            note_shadow(&lisp, &survey, symbol);
            survey.form.borrow_mut().naming = has_value.then(|| Symbol::clone(symbol));
        }
        EventKind::Detail(Detail::Bind { symbol }) => {
            // The fields of a type are the parameters of its constructor too.
            let is_field = event.span.is_some_and(|span| {
                ["(defrecord", "(deftype"].iter().any(|start| span.text().starts_with(start))
            });
            if !is_field {
                note_shadow(&lisp, &survey, symbol);
                survey.facts.borrow_mut().locals.extend(symbol.notes().span().cloned());
            }
        }
        EventKind::Detail(Detail::Call { var, arguments }) => {
            see_call(&survey, event, span, var, arguments);
        }
        EventKind::Detail(Detail::Catch) => {
            // An `is` catches everything, but only to report it.
            let is_assertion = event.macros.last().is_some_and(|it| is_among(it, &["try-expr"]));
            if !is_assertion || span.text().contains("thrown") {
                survey.facts.borrow_mut().catches.push(span.clone());
            }
        }
        EventKind::Detail(Detail::Failure { error }) => survey.fail(&lisp, error, false),
    }
}

fn see_use(survey: &Survey, event: &Event<'_>, span: &Span, var: &Rc<Var>, symbol: &Symbol) {
    let written = symbol.notes().span();
    let innermost = |is_builtin| {
        event.macros.iter().rfind(|outer| outer.builtin.get().is_some() == is_builtin).cloned()
    };
    if written.is_some() || var.builtin.get().is_none() {
        survey.facts.borrow_mut().uses.push(Use {
            var: Rc::clone(var),
            span: written.unwrap_or(span).clone(),
            is_written: written.is_some(),
            builtin_macro: innermost(true),
            own_macro: innermost(false).or_else(|| survey.form.borrow().maker.clone()),
        });
    }
    let is_own_macro = var.is_macro.get() && var.builtin.get().is_none();
    if is_own_macro {
        // A limit stays raised, so it also stops the macro.
        drop(survey.supply(std::slice::from_ref(var)).map_err(Thrown::catch));
    }
    let mut form = survey.form.borrow_mut();
    if is_own_macro {
        form.last_macro = Some(Rc::clone(var));
    } else {
        form.uses.push(Rc::clone(var));
        form.needs.extend((!event.is_in_function).then(|| Rc::clone(var)));
    }
}

fn see_definition(survey: &Survey, event: &Event<'_>, span: &Span, var: &Rc<Var>) {
    let (mut form, mut facts) = (survey.form.borrow_mut(), survey.facts.borrow_mut());
    let Some(symbol) = form.naming.take() else { return };
    let is_in_function = event.is_in_function;
    if !is_in_function {
        var.is_private.set(symbol.notes().flag("private").is_truthy());
        var.is_macro.set(false);
        form.must_run |= symbol.notes().flag("macro").is_truthy();
        form.defines.push(facts.definitions.len());
    }
    let (var, span) = (Rc::clone(var), span.clone());
    facts.definitions.push(Definition { var, symbol, span, is_in_function, function: None });
}

fn see_call(survey: &Survey, event: &Event<'_>, span: &Span, var: &Rc<Var>, forms: &[Value]) {
    let (var, span) = (Rc::clone(var), span.clone());
    let constants = is_among(&var, LOADERS).then(|| forms.iter().map(constant).collect()).flatten();
    if is_among(&var, &["refer", "require", "use"]) {
        survey.facts.borrow_mut().required.extend(forms.iter().filter_map(namespace_named));
    }
    let mut form = survey.form.borrow_mut();
    if !event.is_in_function {
        form.must_run |= is_among(&var, DEFINERS);
        if let Some(arguments) = constants {
            let is_unconditional = !event.macros.is_empty()
                && event.macros.iter().all(|outer| {
                    is_among(outer, WRAPPERS) || is_among(outer, &["let"]) && event.macros.len() > 1
                });
            let (var, span) = (Rc::clone(&var), span.clone());
            form.loads.push(Load { var, arguments, span, is_unconditional });
        }
    }
    let is_in_thunk = event.is_in_function && form.defines.is_empty() && event.macros.is_empty();
    let call = Call { var, span, arguments: forms.len(), is_in_thunk };
    survey.facts.borrow_mut().calls.push(call);
}

/// The place of the name in `'name` or `'[name options…]`.
fn namespace_named(form: &Value) -> Option<Span> {
    let name = match constant(form)? {
        Value::Vector(parts) => parts.iter().next()?.clone(),
        other => other,
    };
    name.as_symbol()?.notes().span().cloned()
}

/// The value of a string, a keyword or a quoted form.
fn constant(form: &Value) -> Option<Value> {
    match form {
        Value::Str(_) | Value::Keyword(_) => Some(form.clone()),
        _ if form.is_seq() => match &form.to_vec().map_err(Thrown::catch).ok()?[..] {
            [head, quoted] if head.is_symbol("quote") => Some(quoted.clone()),
            _ => None,
        },
        _ => None,
    }
}

fn note_shadow(lisp: &Interpreter, survey: &Survey, symbol: &Symbol) {
    if let Some(span) = symbol.notes().span()
        && let Ok(here) = lisp.current_namespace().map_err(Thrown::catch)
        && let Some(Meaning::Var(hidden)) = here.get(symbol.name())
        && hidden.namespace() == "clojure.core"
    {
        survey.facts.borrow_mut().shadows.push(span.clone());
    }
}
