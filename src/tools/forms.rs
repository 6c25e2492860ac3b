//! Goes through code as the reader gives it: a file's forms, and a form's parts.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::eval::Interpreter;
use crate::source::{SourceFile, Span};
use crate::value::{Result, Symbol, Value, meter};

/// Reads each form only once `visit` has had the one before, as loading does.
pub(crate) fn for_each_form(
    lisp: &Interpreter,
    file: &Rc<SourceFile>,
    visit: &mut dyn FnMut(&Value, &Span) -> Result<()>,
) -> Result<()> {
    let mut reader = Interpreter::code_reader(file, true);
    while let Some(form) = reader.read(lisp)? {
        let span = reader.span();
        visit(&form, &span)?;
    }
    Ok(())
}

/// The same, with `*file*` bound. `*ns*` is left as the code leaves it.
pub(crate) fn load_with(
    lisp: &Interpreter,
    file: &Rc<SourceFile>,
    evaluate: &mut dyn FnMut(&Value, &Span) -> Result<()>,
) -> Result<()> {
    let bindings = vec![(lisp.var("clojure.core", "*file*")?, file.name().into())];
    lisp.with_bindings(bindings, || for_each_form(lisp, file, evaluate))
}

/// The forms directly inside a list, a vector, a set or a map.
pub(crate) fn parts_of(form: &Value) -> Result<Vec<Value>> {
    match form {
        Value::Map(map) => {
            Ok(map.iter().flat_map(|(key, value)| [key.clone(), value.clone()]).collect())
        }
        Value::Vector(_) | Value::Set(_) => form.to_vec(),
        _ if form.is_seq() => form.to_vec(),
        _ => Ok(Vec::new()),
    }
}

/// Each symbol of a form at any depth, once, in source order, without those in quoted data.
pub(crate) fn names_used_in(form: &Value) -> Result<Vec<Symbol>> {
    let (mut waiting, mut symbols) = (vec![form.clone()], Vec::new());
    let mut seen = FxHashSet::default();
    while let Some(form) = waiting.pop() {
        meter::check()?;
        let parts = parts_of(&form)?;
        if !matches!(&parts[..], [head, _] if head.is_symbol("quote")) {
            waiting.extend(parts.into_iter().rev());
        }
        symbols.extend(form.as_symbol().filter(|name| seen.insert(name.to_string())).cloned());
    }
    Ok(symbols)
}
