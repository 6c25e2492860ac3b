//! How a value becomes an item of an array, or its length.

use crate::value::JavaClass::{
    self, PrimitiveBoolean, PrimitiveByte, PrimitiveChar, PrimitiveDouble, PrimitiveFloat,
    PrimitiveInt, PrimitiveLong, PrimitiveShort,
};
use crate::value::error::BadJava;
use crate::value::{Class, Expected, Result, Value, number};

/// The value as Java's reflection stores it: a number may widen, and nothing else converts.
pub(super) fn widened(component: &Class, value: Value) -> Result<Value> {
    const WIDTHS: [(JavaClass, JavaClass); 6] = [
        (JavaClass::Byte, PrimitiveByte),
        (JavaClass::Short, PrimitiveShort),
        (JavaClass::Integer, PrimitiveInt),
        (JavaClass::Long, PrimitiveLong),
        (JavaClass::Float, PrimitiveFloat),
        (JavaClass::Double, PrimitiveDouble),
    ];
    let mut wider = WIDTHS.iter().skip_while(|(boxed, _)| !value.is_instance(*boxed));
    let message = match (component, &value) {
        (Class::Java(PrimitiveBoolean), Value::True | Value::False)
        | (Class::Java(PrimitiveChar), Value::Char(_)) => return Ok(value),
        (Class::Java(class), _) if wider.any(|it| it.1 == *class) => {
            return narrowed(*class, value);
        }
        (Class::Java(class), _) if class.is_primitive() => "argument type mismatch",
        _ if value.class().is_none_or(|class| class.is_a(component)) => return Ok(value),
        _ => "array element type mismatch",
    };
    Err(BadJava::ArrayItem(component.clone(), (&value).into())
        .throw(JavaClass::IllegalArgumentException, message))
}

/// The value as a cast in Java makes it, which drops the bits that do not fit.
pub(super) fn narrowed(component: JavaClass, value: Value) -> Result<Value> {
    Ok(match (component, &value) {
        (PrimitiveByte, _) => Value::Byte((number::int_value(&value)? as i8).into()),
        (PrimitiveShort, _) => Value::Short((number::int_value(&value)? as i16).into()),
        (PrimitiveInt, _) => Value::integer(number::int_value(&value)?),
        (PrimitiveLong, _) => number::long_value(&value)?.into(),
        (PrimitiveFloat, _) => Value::float(number::to_double(&value)? as f32),
        (PrimitiveDouble, _) => number::to_double(&value)?.into(),
        (PrimitiveChar, Value::Char(_)) | (PrimitiveBoolean, Value::True | Value::False) => value,
        (PrimitiveChar, _) => return Err(value.is_not(Expected::Character)),
        (PrimitiveBoolean, _) => return Err(value.is_not(Expected::Boolean)),
        _ => value,
    })
}

pub(super) fn length(size: &Value) -> Result<usize> {
    let size = number::to_int(size)?;
    usize::try_from(size).map_err(|_| {
        BadJava::ArrayLength(size).throw(JavaClass::NegativeArraySizeException, size.to_string())
    })
}
