//! Makes the classes of `defrecord`, `deftype`, `reify` and interfaces.
//!
//! A class is made as its definition is compiled, so that its methods can name it.

use std::cell::RefCell;
use std::rc::Rc;

use super::protocol::Protocol;
use super::signatures::{check_methods, methods, refusal};
use crate::eval::{Interpreter, Meaning, Var};
use crate::library::java::classes::class_named;
use crate::library::java::reified_method;
use crate::value::error::BadType;
use crate::value::user_type::{Method, UserType};
use crate::value::{Class, Expected, Fault, JavaClass, Result, Symbol, Value};

const RECORD_PARENTS: &[JavaClass] = {
    use JavaClass::*;
    &[Object, IRecord, IHashEq, IObj, IPersistentMap, Map, Serializable]
};

natives! { "falken.internal";
    /// Makes and imports the class of a record, or of a `deftype`.
    "declare-type" fn(
        name: &Symbol, is_record: bool, fields: Value, parents: Value, signatures: Value
    ) -> Class {
        let own = if is_record { RECORD_PARENTS } else { &[JavaClass::Object, JavaClass::IType] };
        let mut class = new_type(name.name(), own, parents)?;
        for field in fields.into_vec()? {
            add_field(&mut class, &field, is_record)?;
        }
        check_methods(&class, &methods(signatures)?)?;
        let class = publish(class);
        import(class.simple_name(), &class)?;
        class
    }

    /// Gives a class its methods: a function for each signature.
    "define-methods" fn(class: &Class, signatures: Value; functions) -> () {
        if let Class::User(class) = class {
            let pairs = methods(signatures)?.into_iter().zip(functions);
            let methods = pairs.map(|(it, function)| Method { function: function.take(), ..it });
            class.methods.replace(methods.collect());
        }
    }

    /// The class of a `reify` form.
    "reified-type" fn(parents: Value, signatures: Value) -> Class {
        let name = format!("reify__{}", Interpreter::current().next_id());
        let own = [JavaClass::Object, JavaClass::IObj];
        let mut class = new_type(&name, &own, parents)?;
        let methods = methods(signatures)?;
        check_methods(&class, &methods)?;
        let methods =
            (0..).zip(methods).map(|(index, it)| Method { function: reified_method(index), ..it });
        class.methods.replace(methods.collect());
        class.name = class.name.replace(&format!(".{name}"), &format!("$eval${name}"));
        Class::User(Rc::new(class))
    }

    /// Makes an interface, which is known by its full name only.
    "declare-interface" fn(name: &Symbol, signatures: Value) -> Class {
        let interface = new_type(name.name(), &[], Value::Nil)?;
        interface.methods.replace(methods(signatures)?);
        publish(interface)
    }

    /// Gives the class with this full name its short name in the current namespace.
    "import-class" fn(name: &str) -> Class {
        let class = class_named(name)?;
        import(name.rsplit('.').next().unwrap_or(name), &class)?;
        class
    }
}

fn import(name: &str, class: &Class) -> Result<()> {
    let lisp = Interpreter::current();
    let namespace = lisp.current_namespace()?;
    let holder = match namespace.get(name).or(lisp.find_class(&namespace, name).map(Meaning::Class))
    {
        Some(Meaning::Var(var)) => format!("#'{}", var.name),
        Some(Meaning::Class(old)) if old.name() != class.name() => old.described(),
        _ => {
            namespace.map(name, Meaning::Class(class.clone()));
            return Ok(());
        }
    };
    let message = format!("{name} already refers to: {holder} in namespace: {}", namespace.name);
    Err(BadType::NameTaken(name.into(), holder).throw(JavaClass::IllegalStateException, message))
}

fn new_type(name: &str, own: &[JavaClass], parents: Value) -> Result<UserType> {
    let package = Interpreter::current().current_namespace()?.name.replace('-', "_");
    let mut all: Vec<Class> = own.iter().copied().map(Class::Java).collect();
    let parents = parents.into_vec()?;
    let is_trusted = parents.iter().all(|name| name.as_symbol().is_some_and(Symbol::is_trusted));
    for parent in parents {
        let parent = interface_called(&parent)?;
        if !all.contains(&parent) {
            all.push(parent);
        }
    }
    Ok(UserType {
        name: format!("{package}.{name}"),
        fields: Vec::new(),
        mutable_fields: Vec::new(),
        primitive_fields: Vec::new(),
        parents: all,
        methods: RefCell::default(),
        is_trusted,
    })
}

fn publish(class: UserType) -> Class {
    let (lisp, class) = (Interpreter::current(), Rc::new(class));
    lisp.track(&class);
    lisp.user_types.borrow_mut().insert(class.name.clone(), Class::User(Rc::clone(&class)));
    Class::User(class)
}

/// The interface that a symbol names, itself or as a protocol.
fn interface_called(name: &Value) -> Result<Class> {
    let lisp = Interpreter::current();
    let symbol = name.as_symbol().ok_or_else(|| name.is_not(Expected::ProtocolName))?;
    let meaning = lisp.resolve(&*lisp.current_namespace()?, symbol).map_err(|why| {
        Fault::Unresolved { symbol: symbol.clone(), why, locals: Vec::new() }.throw()
    })?;
    let meaning = Value::from(meaning);
    match (meaning.downcast::<Var>(), meaning.downcast::<Class>()) {
        (Some(var), _) => Ok(Protocol::of(&var.get()?)?.interface.clone()),
        (_, Some(class)) if class.is_interface() || *class == JavaClass::Object.into() => {
            Ok(class.clone())
        }
        (_, class) => Err(refusal(
            BadType::Superclass(symbol.clone()),
            format!("only interfaces are supported, had: {}", class.map_or("", Class::name)),
        )),
    }
}

fn add_field(class: &mut UserType, field: &Value, is_record: bool) -> Result<()> {
    let symbol = field.as_symbol().ok_or_else(|| field.is_not(Expected::Symbol))?;
    let key = Value::keyword(symbol.name());
    if class.field_index(&key).is_some() {
        let message = format!("Duplicate field name \"{symbol}\"");
        return Err(refusal(BadType::RepeatedField(symbol.clone()), message));
    }
    let is_marked = |flag| symbol.notes().flag(flag).is_truthy();
    if is_marked("volatile-mutable") || is_marked("unsynchronized-mutable") {
        if is_record {
            let message =
                ":volatile-mutable or :unsynchronized-mutable not supported for record fields";
            return Err(refusal(BadType::MutableInRecord(symbol.clone()), message));
        }
        class.mutable_fields.push(class.fields.len());
    }
    let tag = symbol.notes().flag("tag");
    let primitive = ["long", "int", "double", "float"].into_iter().find(|name| tag.is_symbol(name));
    class
        .primitive_fields
        .extend(Some(class.fields.len()).zip(primitive.and_then(JavaClass::named)));
    class.fields.push(key);
    Ok(())
}
