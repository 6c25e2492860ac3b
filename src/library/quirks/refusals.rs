//! Code that could run here, and is refused because the JVM's compiler refuses it.

use std::cell::Cell;

use crate::eval::tree::{Kind, Known, Node};
use crate::eval::{Interpreter, Namespace, Var, Warning};
use crate::value::error::{BadForm, BadType};
use crate::value::{Class, Fault, JavaClass, Result, Symbol, Value, print};

#[derive(Default)]
struct WarnedOfEmbedding(Cell<bool>);

pub(super) fn check_call(
    lisp: &Interpreter,
    namespace: &Namespace,
    forms: &[Value],
    call: &Node,
) -> Result<()> {
    forms.iter().for_each(|form| warn_if_embedded(lisp, form, call));
    let is_short_class = |name: &Symbol| {
        !name.name().contains('.') && lisp.find_class(namespace, name.name()).is_some()
    };
    let Kind::Call(parts) = &call.kind else { return Ok(()) };
    match &parts[0].kind {
        Kind::Var(var) => check_protocol_call(var, parts.len() - 1),
        // `(Exception "…")`, with no dot, fails even if it never runs.
        Kind::Const(class @ Value::Object(_))
            if forms[0].as_symbol().is_some_and(is_short_class)
                && class.downcast::<Class>().is_some() =>
        {
            Err(Fault::NotCallable(class.clone()).throw())
        }
        _ => Ok(()),
    }
}

/// A call of a protocol's function must fit one of its signatures, even if it never runs.
fn check_protocol_call(var: &Var, given: usize) -> Result<()> {
    if var.builtin.get().is_some() || !matches!(var.if_loaded(), Some(Value::Object(_))) {
        return Ok(());
    }
    let meta = Value::from(var.meta()?);
    let entry = |key| meta.get_or(&Value::keyword(key), Value::Nil);
    let (protocol, arglists) = (entry("protocol")?, entry("arglists")?);
    let Some(protocol) = protocol.downcast::<Var>() else { return Ok(()) };
    let arglists = arglists.into_vec()?;
    if arglists.iter().any(|parameters| parameters.known_count() == Some(given)) {
        return Ok(());
    }
    let (name, protocol) = (var.name.name(), &protocol.name);
    let message = format!(
        "No single method: {} of interface: {} found for function: {name} of protocol: {}",
        name.replace('-', "_"),
        protocol.to_string().replace('-', "_").replace('/', "."),
        protocol.name()
    );
    Err(BadType::ProtocolCall { name: var.name.clone(), arglists, given }
        .throw(JavaClass::IllegalArgumentException, message))
}

/// A local can have no type hint if its value is a primitive.
pub(super) fn check_hint(name: &Symbol, form: &Value, value: &Node) -> Result<()> {
    // A method gives a primitive only if the JVM knows the class of its object.
    let is_method = matches!(value.kind, Kind::Call(_))
        && form.is_seq()
        && form.first()?.as_symbol().is_some_and(|it| it.name().starts_with('.'));
    if value.known == Known::Nothing || is_method || name.notes().flag("tag").is_nil() {
        return Ok(());
    }
    let message = "Can't type hint a local with a primitive initializer";
    Err(BadForm::HintOnNumber(name.clone())
        .throw(JavaClass::UnsupportedOperationException, message))
}

/// A var cannot take the name of a class.
pub(super) fn check_not_a_class(
    lisp: &Interpreter,
    namespace: &Namespace,
    name: &Symbol,
) -> Result<()> {
    let Some(class) = lisp.find_class(namespace, name.name()) else { return Ok(()) };
    let message = format!("Expecting var, but {name} is mapped to {}", class.described());
    Err(BadForm::NameOfClass(name.clone(), class).throw(JavaClass::RuntimeException, message))
}

/// Bytecode cannot hold a reference, or a function that has captured locals.
fn warn_if_embedded(lisp: &Interpreter, form: &Value, call: &Node) {
    let is_live = match form {
        Value::Closure(closure) => !closure.captures.is_empty(),
        Value::Object(_) if !form.is_instance(JavaClass::Var) => {
            form.is_instance(JavaClass::IRef) || form.is_instance(JavaClass::Fn)
        }
        _ => false,
    };
    if is_live && !lisp.state::<WarnedOfEmbedding>().0.replace(true) {
        lisp.host.warn(&Warning {
            message: format!(
                "this code holds {} itself, which the JVM cannot compile",
                print::brief(form)
            ),
            span: call.span.clone(),
            hint: Some("put its name in the code, or call it with `apply`, not `eval`.".into()),
        });
    }
}

pub(super) fn check_local_name(name: &Symbol) -> Result<()> {
    if name.namespace().is_some() {
        let message = format!("Can't let qualified name: {name}");
        return Err(
            BadForm::QualifiedLocal(name.clone()).throw(JavaClass::RuntimeException, message)
        );
    }
    if !name.name().contains('.') {
        return Ok(());
    }
    Err(BadForm::DottedLocal(name.clone())
        .throw(JavaClass::ClassFormatError, format!("Illegal field name \"{name}\"")))
}

/// A name with a dot inside is always taken for a class, even if a var has it.
pub(super) fn check_var_name(symbol: &Symbol) -> Result<()> {
    if symbol.namespace().is_some() || symbol.name().find('.').is_none_or(|dot| dot == 0) {
        return Ok(());
    }
    Err(BadForm::DottedVar(symbol.clone()).throw(JavaClass::ClassNotFoundException, symbol.name()))
}

pub(super) fn check_catchable(class: &Class) -> Result<()> {
    if class.is_a(&JavaClass::Throwable.into()) {
        return Ok(());
    }
    Err(BadForm::NotThrowable(class.clone())
        .throw(JavaClass::RuntimeException, "Catch type is not a subclass of Throwable"))
}
