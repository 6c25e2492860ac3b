//! Math contexts and rounding modes as values, for `with-precision` and `BigDecimal`'s methods.

use crate::eval::Interpreter;
use crate::value::error::BadData;
use crate::value::number::{self, MathContext, Rounding};
use crate::value::{Class, JavaClass, Object, Operation, Result, Value};

pub(in crate::library) fn context_value(context: MathContext) -> Value {
    Value::object(context)
}

pub(in crate::library) fn bound_context(lisp: &Interpreter) -> Option<MathContext> {
    let var = lisp.core.own_var("*math-context*")?;
    var.if_loaded()?.downcast().copied()
}

pub(in crate::library) fn new_context(precision: &Value, rounding: Rounding) -> Result<Value> {
    let precision = u32::try_from(number::to_int(precision)?);
    let precision =
        precision.map_err(|_| JavaClass::IllegalArgumentException.throw("Digits < 0"))?;
    Ok(context_value(MathContext { precision, rounding }))
}

pub(in crate::library) fn rounding_named(name: &str) -> Result<Rounding> {
    Rounding::NAMED
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, rounding)| *rounding)
        .ok_or_else(|| {
            BadData::UnknownRounding(name.into()).throw(
                JavaClass::IllegalArgumentException,
                format!("No enum constant java.math.RoundingMode.{name}"),
            )
        })
}

impl Object for MathContext {
    fn class(&self) -> Class {
        JavaClass::MathContext.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        Some(Ok(match (operation, args) {
            (Operation::Equiv, [other]) => (other.downcast() == Some(self)).into(),
            (Operation::Hash, _) => i64::from(self.precision).into(),
            (Operation::ToString, _) => {
                format!("precision={} roundingMode={}", self.precision, self.rounding.name()).into()
            }
            _ => return None,
        }))
    }
}

impl Object for Rounding {
    fn class(&self) -> Class {
        JavaClass::RoundingMode.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        Some(Ok(match (operation, args) {
            (Operation::Equiv, [other]) => (other.downcast() == Some(self)).into(),
            (Operation::Hash, _) => (*self as i64).into(),
            (Operation::ToString, _) => self.name().into(),
            _ => return None,
        }))
    }
}

natives! { "falken.internal";
    /// A value for `*math-context*`.
    "math-context" fn(precision: &Value, rounding: &str) -> Value {
        new_context(precision, rounding_named(rounding)?)?
    }
}
