//! The constructors, static methods and field readers of a program's own types.

use std::rc::Rc;

use super::instance::Instance;
use crate::value::user_type::{UserType, same_name};
use crate::value::{Class, Fault, FromValue, JavaClass, Map, Object, Result, Value};

/// What a type offers besides the methods that the program wrote.
enum Accessor {
    Construct(Rc<UserType>),
    FromMap(Rc<UserType>),
    Basis(Rc<UserType>),
    /// Reads the field with this keyword.
    Field(Value),
    /// Calls the function that a reified object holds at this index.
    Reified(usize),
}

impl Object for Accessor {
    fn class(&self) -> Class {
        JavaClass::AFunction.into()
    }

    fn call(&self, this: &Value, args: &mut [Value]) -> Result<Value> {
        match (self, args) {
            (Accessor::Construct(class), args) if args.len() == class.fields.len() => {
                for &(index, _) in &class.primitive_fields {
                    args[index] = class.converted(index, args[index].take())?;
                }
                Ok(match class.implements(JavaClass::IRecord) {
                    true => Map::record(Rc::clone(class), args.iter_mut().map(Value::take)).into(),
                    false => Instance::make(class, args),
                })
            }
            (Accessor::Construct(class), [fields @ .., meta, extra])
                if fields.len() == class.fields.len() =>
            {
                self.call(this, fields)?.conj(extra.take())?.with_meta(meta.take())
            }
            (Accessor::FromMap(class), [entries]) => record_from(class, entries),
            (Accessor::Basis(class), []) => {
                let names = class.fields.iter().filter_map(|field| match field {
                    Value::Keyword(field) => Some(field.symbol().clone().into()),
                    _ => None,
                });
                Ok(Value::vector(names))
            }
            (Accessor::Field(key), [object]) => match object.downcast::<Instance>() {
                Some(instance) => Ok(instance.field(key)),
                None => Ok(object.get(key)?.into()),
            },
            (Accessor::Reified(index), args @ [_, ..]) => {
                <&Instance>::from_value(&mut args[0])?.at(*index).call(args)
            }
            (_, args) => Err(Fault::Arity { callee: this.clone(), given: args.len() }.throw()),
        }
    }
}

fn record_from(class: &Rc<UserType>, entries: &Value) -> Result<Value> {
    let blank = Map::record(Rc::clone(class), class.fields.iter().map(|_| Value::Nil));
    let record = entries.to_vec()?.into_iter().try_fold(blank.into(), Value::conj)?;
    for &(index, _) in &class.primitive_fields {
        class.converted(index, record.get(&class.fields[index])?.into())?;
    }
    // On the JVM the metadata comes along only with keys that are not fields.
    let has_extra_keys = record.known_count() > Some(class.fields.len());
    if has_extra_keys && entries.is_instance(JavaClass::MapEquivalence) {
        record.with_meta(entries.meta()?)
    } else {
        Ok(record)
    }
}

/// The method that calls the `index`-th function of a reified object.
pub(in crate::library) fn reified_method(index: usize) -> Value {
    Value::object(Accessor::Reified(index))
}

/// The constructor or static method, if it takes `count` arguments.
pub(super) fn static_function(
    class: &Rc<UserType>,
    name: &str,
    count: Option<usize>,
) -> Option<Value> {
    let (is_record, fields) = (class.implements(JavaClass::IRecord), class.fields.len());
    let takes = |wanted: usize| count.is_none_or(|count| count == wanted);
    let class = Rc::clone(class);
    Some(Value::object(match name {
        _ if !is_record && !class.implements(JavaClass::IType) => return None,
        "new" if takes(fields) || (is_record && takes(fields + 2)) => Accessor::Construct(class),
        "create" if is_record && takes(1) => Accessor::FromMap(class),
        "getBasis" if takes(0) => Accessor::Basis(class),
        _ => return None,
    }))
}

/// What `.name` calls on an object of the type. `count` includes the object.
pub(super) fn member(
    class: &UserType,
    name: &str,
    count: usize,
    is_in_type: bool,
) -> Option<Value> {
    class.method(name, count).or_else(|| {
        let name = name.strip_prefix('-').unwrap_or(name);
        let is_named =
            |field: &&Value| matches!(field, Value::Keyword(it) if same_name(it.name(), name));
        let field = class.fields.iter().find(is_named).filter(|_| count == 1)?;
        (is_in_type || !class.is_mutable(field))
            .then(|| Value::object(Accessor::Field(field.clone())))
    })
}
