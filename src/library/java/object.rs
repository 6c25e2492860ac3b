//! The methods of every value, and those of classes.

use super::classes::class_named;
use crate::value::{Class, Expected, JavaClass, Object, Operation, Result, Value, meter, print};

members! {
    Object {
        "new" Static fn() -> Value { Value::object(Plain) }
        "toString" Method fn(this: &Value) -> String { print::to_str(this)? }
        "equals" Method fn(this: &Value, other: &Value) -> bool { equals(this, other)? }
        "hashCode" Method fn(this: &Value) -> Value { Value::Integer(this.hash_code()?.into()) }
        "getClass" Method fn(this: &Value) -> Option<Class> { this.class() }
    }
    Comparable {
        "compareTo" Method fn(this: &Value, other: &Value) -> Value {
            if other.is_nil() {
                return Err(other.is_not(Expected::Comparable));
            }
            // A count is a long here and an `Integer` there, so those two must compare.
            let are_fixed = this.as_fixed_integer().and(other.as_fixed_integer()).is_some();
            if this.is_number() && this.class() != other.class() && !are_fixed {
                return Err(other.is_not(Expected::SameNumberClass));
            }
            Value::Integer(this.compare(other)?.into())
        }
    }
    Class {
        "forName" Static fn(name: &str) -> Class { class_named(name)? }
        "getName" | "getTypeName" Method fn(this: &Class) -> &str { this.name() }
        "getCanonicalName" Method fn(this: &Class) -> String {
            in_source(this, Class::name).replace('$', ".")
        }
        "getSimpleName" Method fn(this: &Class) -> String { in_source(this, Class::simple_name) }
        "isInstance" Method fn(this: &Class, value: &Value) -> bool {
            value.class().is_some_and(|class| class.is_a(this))
        }
        "isAssignableFrom" Method fn(this: &Class, other: &Class) -> bool { other.is_a(this) }
        "isInterface" Method fn(this: &Class) -> bool { this.is_interface() }
        "isArray" Method fn(this: &Class) -> bool { matches!(this, Class::Array(_)) }
        "isPrimitive" Method fn(this: &Class) -> bool {
            matches!(this, Class::Java(class) if class.is_primitive())
        }
        "getComponentType" Method fn(this: &Class) -> Option<Class> {
            if let Class::Array(array) = this { Some(array.component.clone()) } else { None }
        }
        "getSuperclass" Method fn(this: &Class) -> Option<Class> {
            this.parents().into_iter().find(|parent| !parent.is_interface())
        }
    }
    Boolean { "TYPE" Field fn() -> Class { JavaClass::PrimitiveBoolean.into() } }
    Character { "TYPE" Field fn() -> Class { JavaClass::PrimitiveChar.into() } }
    Byte { "TYPE" Field fn() -> Class { JavaClass::PrimitiveByte.into() } }
    Short { "TYPE" Field fn() -> Class { JavaClass::PrimitiveShort.into() } }
    Integer { "TYPE" Field fn() -> Class { JavaClass::PrimitiveInt.into() } }
    Long { "TYPE" Field fn() -> Class { JavaClass::PrimitiveLong.into() } }
    Float { "TYPE" Field fn() -> Class { JavaClass::PrimitiveFloat.into() } }
    Double { "TYPE" Field fn() -> Class { JavaClass::PrimitiveDouble.into() } }
}

/// What `(Object.)` makes: something that equals only itself.
struct Plain;

impl Object for Plain {
    fn class(&self) -> Class {
        JavaClass::Object.into()
    }
}

/// The class's name as Java source has it, with brackets after an array's.
fn in_source(class: &Class, name: fn(&Class) -> &str) -> String {
    match class {
        Class::Array(array) => in_source(&array.component, name) + "[]",
        _ => name(class).to_owned(),
    }
}

/// Java's `equals`. Unlike `=`, it tells numbers of different classes apart.
pub(super) fn equals(a: &Value, b: &Value) -> Result<bool> {
    meter::check()?;
    match (a, b) {
        (Value::Double(_) | Value::Float(_), _) => Ok(a.is_identical(b)),
        (Value::Object(_), _) if !a.is_identical(b) => match a.class() {
            Some(Class::User(class)) => {
                class.send(JavaClass::Object, "equals", a, &mut [b.clone()])
            }
            _ => a.perform(Operation::Equiv, &mut [b.clone()]),
        }
        .map_or(Ok(false), |answer| Ok(answer?.is_truthy())),
        _ if a.is_instance(JavaClass::BigDecimal) => {
            Ok(a.class() == b.class() && print::to_str(a)? == print::to_str(b)?)
        }
        _ if a.is_number() => Ok(a.class() == b.class() && a.equiv(b)?),
        _ if a.is_sequential() && b.is_sequential() && a.equiv(b)? => {
            let mut pairs = a.to_vec()?.into_iter().zip(b.to_vec()?);
            pairs.try_fold(true, |so_far, (x, y)| Ok(so_far && equals(&x, &y)?))
        }
        _ => a.equiv(b),
    }
}

/// Java's `String.valueOf`.
pub(in crate::library) fn value_of(value: &Value) -> Result<String> {
    if value.is_nil() { Ok("null".into()) } else { print::to_str(value) }
}

/// What `pr` prints for a set that lists its members in this order.
pub(super) fn printed_as_set(members: &[Value]) -> Result<String> {
    let texts: Result<Vec<_>> = members.iter().map(print::pr_str).collect();
    Ok(format!("#{{{}}}", texts?.join(" ")))
}
