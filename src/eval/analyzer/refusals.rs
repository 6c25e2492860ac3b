//! Code that could run here, and is refused because the JVM's compiler refuses it.

use std::cell::Cell;

use super::Analyzer;
use super::errors::misused;
use crate::eval::tree::{Kind, Known, Node};
use crate::eval::{Var, Warning};
use crate::value::error::{BadForm, BadType};
use crate::value::{Class, JavaClass, Result, Symbol, Value, print};

#[derive(Default)]
struct WarnedOfEmbedding(Cell<bool>);

impl Analyzer<'_> {
    /// A call of a protocol's function must fit one of its signatures, even if it never runs.
    pub(super) fn check_protocol_call(&self, var: &Var, given: usize) -> Result<()> {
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
        let wanted = arglists.iter().filter_map(Value::known_count).collect();
        Err(BadType::ProtocolArity { name: var.name.clone(), wanted, given }
            .throw(JavaClass::IllegalArgumentException, message))
    }

    /// The value for the local `name`, which can have no type hint if that value is a primitive.
    pub(super) fn local_value(&mut self, name: &Symbol, form: &Value) -> Result<Node> {
        let value = self.operand(form)?;
        // A method gives a primitive only if the JVM knows the class of its object.
        let is_method = matches!(value.kind, Kind::Call(_))
            && form.is_seq()
            && form.first()?.as_symbol().is_some_and(|it| it.name().starts_with('.'));
        if value.known == Known::Nothing || is_method || name.notes().flag("tag").is_nil() {
            return Ok(value);
        }
        let message = "Can't type hint a local with a primitive initializer";
        Err(BadForm::HintOnNumber(name.clone())
            .throw(JavaClass::UnsupportedOperationException, message))
    }

    /// Whether `form` is the short name of a class.
    pub(super) fn is_imported_class(&self, form: &Value) -> bool {
        let is_short = form.as_symbol().is_some_and(|symbol| !symbol.name().contains('.'));
        is_short && self.class_named(form).is_some()
    }

    /// A var cannot take the name of a class.
    pub(super) fn check_not_a_class(&self, name: &Symbol) -> Result<()> {
        let Some(class) = self.lisp.find_class(&self.namespace, name.name()) else { return Ok(()) };
        let message = format!("Expecting var, but {name} is mapped to {}", class.described());
        Err(misused(BadForm::NameOfClass(name.clone(), class), message))
    }

    /// Bytecode cannot hold a reference, or a function that has captured locals.
    pub(super) fn warn_if_embedded(&self, form: &Value) {
        let is_live = match form {
            Value::Closure(closure) => !closure.captures.is_empty(),
            Value::Object(_) if !form.is_instance(JavaClass::Var) => {
                form.is_instance(JavaClass::IRef) || form.is_instance(JavaClass::Fn)
            }
            _ => false,
        };
        if is_live && !self.lisp.state::<WarnedOfEmbedding>().0.replace(true) {
            self.lisp.host.warn(&Warning {
                message: format!(
                    "this code holds {} itself, which the JVM cannot compile",
                    print::brief(form)
                ),
                span: self.span.clone(),
                hint: Some("put its name in the code, or call it with `apply`, not `eval`.".into()),
            });
        }
    }

    /// A `fn` in a method gets a copy of a mutable field, and so cannot change it.
    pub(super) fn check_field_in_reach(&self, field: &Symbol) -> Result<()> {
        // The body of a `locking` is a function only here.
        let locks = self.macros.iter().filter(|var| var.name.name() == "locking").count();
        if self.scope.functions_since(field) <= 1 + locks {
            return Ok(());
        }
        let message = format!("Cannot assign to non-mutable: {field}");
        Err(BadType::FieldInFunction(field.clone())
            .throw(JavaClass::IllegalArgumentException, message))
    }
}

/// The name, if a local may have it.
pub(super) fn plain_name(name: &Symbol) -> Result<&Symbol> {
    if name.namespace().is_some() {
        let message = format!("Can't let qualified name: {name}");
        return Err(misused(BadForm::QualifiedLocal(name.clone()), message));
    }
    if !name.name().contains('.') {
        return Ok(name);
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
    Err(misused(BadForm::NotThrowable(class.clone()), "Catch type is not a subclass of Throwable"))
}
