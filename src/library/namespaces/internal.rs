//! What the built-in Lisp needs to know of vars and namespaces, and Clojure has no name for.

use std::rc::Rc;

use super::require::Loaded;
use super::the_var;
use crate::eval::{Builtin, Interpreter, Meaning, Var};
use crate::reader::syntax::Parser;
use crate::value::{Class, Expected, JavaClass, Map, Object, Symbol, Value};

natives! { "falken.internal";
    /// The loaded files that have changed or, if none has, the last one.
    "files-to-reload" fn() -> Value {
        let all = Interpreter::current().loaded_files();
        let changed: Vec<_> = all.iter().filter(|(_, change)| change.is_some()).collect();
        let wanted = if changed.is_empty() { Vec::from_iter(all.last()) } else { changed };
        Value::vector(wanted.into_iter().map(|(name, _)| name.as_str().into()))
    }

    /// Whether `x` is a var that was defined in Rust.
    "native?" fn(x: &Value) -> bool {
        x.downcast::<crate::eval::Var>().is_some_and(|var| matches!(var.builtin.get(), Some(crate::eval::Builtin::Native(_))))
    }

    /// Has `require` load the library again, the next time.
    "forget-library" fn(name: &crate::value::Symbol) -> () {
        Interpreter::current().state::<super::require::Loaded>().0.borrow_mut().remove(name.name());
    }

    /// Notes that the namespace `name` is there, so that `require` looks for no file, and gives
    /// it the metadata, unless that is nil.
    "finish-namespace" fn(name: &Symbol, metadata: Option<Map>) -> () {
        let lisp = Interpreter::current();
        if let Some(metadata) = metadata {
            lisp.namespace(name.name()).meta.replace(metadata.into());
        }
        lisp.state::<Loaded>().0.borrow_mut().insert(name.to_string());
    }

    /// The value of #tag form in code.
    "read-tagged" fn(tag: &Symbol, form: Value) -> Value {
        super::literals::read_tagged(tag, form)?
    }

    /// The first value of `*data-readers*`.
    "declared-data-readers" fn() -> Map { super::literals::declared_readers()? }

    /// The form that a macro `made`, with its errors pointing at the `written` one that it replaces.
    "in-place-of" fn(written: &Value, made: Value) -> Value {
        // A symbol's span says who wrote it, which no program may choose.
        let span = written.span().filter(|_| made.as_symbol().is_none()).cloned();
        span.into_iter().fold(made, Value::with_span)
    }

    /// Whether the symbol names a function and no macro, or nil if it names no value.
    "names-function?" fn(symbol: &Symbol) -> Option<bool> {
        let lisp = Interpreter::current();
        match lisp.resolve(&*lisp.current_namespace()?, symbol) {
            Ok(Meaning::Var(var) | Meaning::Offered(var)) if var.has_root() || var.binding().is_some() => {
                Some(var.get()?).filter(Value::is_truthy).map(|it| it.is_instance(JavaClass::Fn) && !var.is_macro.get())
            }
            _ => None,
        }
    }

    /// True when the var has a value outside any `binding`.
    "has-root?" fn(var: &Value) -> bool { the_var(var)?.has_root() }

    /// The value that the var has outside any `binding`.
    "root-value" fn(var: &Value) -> Value { the_var(var)?.root()? }

    /// The dynamic bindings that are in force, as an object that shows none of them.
    "saved-bindings" fn() -> Value {
        let bindings = Interpreter::current().bindings.borrow().clone();
        let places = bindings.places().iter();
        Value::object(Saved(places.map(|(var, it)| (Rc::clone(var), it.borrow().clone())).collect()))
    }

    /// Calls `f` under the bindings that were saved.
    "with-saved-bindings" fn(saved: &Value, f: &Value) -> Value {
        let Saved(values) = saved.downcast().ok_or_else(|| saved.is_not(Expected::Map))?;
        Interpreter::current().with_bindings(values.clone(), || f.invoke([]))?
    }

    /// A dynamic var that belongs to no namespace.
    "local-var" fn() -> Rc<Var> {
        let var = Var::new(Symbol::new(None, "--unnamed--"));
        var.is_dynamic.set(true);
        Interpreter::current().track(&var);
        var
    }

    /// The text of the form that defined the var, or nil.
    "source-text" fn(var: &Value) -> Option<String> {
        let var = the_var(var)?;
        let span = var.defined_at.borrow().clone();
        match (span, var.builtin.get()) {
            (Some(span), _) => Some(span.text().to_owned()),
            (None, Some(Builtin::Lisp(text))) => {
                let definition = Parser::new(text, 0).next().and_then(|parsed| parsed.ok());
                definition.and_then(|node| text.get(node.range.clone())).map(str::to_owned)
            }
            (None, _) => None,
        }
    }
}

struct Saved(Vec<(Rc<Var>, Value)>);

impl Object for Saved {
    fn class(&self) -> Class {
        JavaClass::Object.into()
    }
}
