//! Universally unique identifiers.

use crate::value::{Class, Expected, FromValue, JavaClass, Object, Operation, Result, Value};

/// Its two halves are signed, and ordered so, as they are in Java.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::library) struct Uuid(pub(in crate::library) i64, pub(in crate::library) i64);

impl Uuid {
    pub(in crate::library) fn random() -> Uuid {
        let (version, variant) = (0x4000, i64::MIN);
        Uuid(fastrand::i64(..) & !0xF000 | version, fastrand::i64(0..1 << 62) | variant)
    }

    /// Like Java, it takes five groups of any length.
    fn parse(text: &str) -> Option<Uuid> {
        let mut groups = text.split('-').map(|group| i64::from_str_radix(group, 16).ok());
        let bits = [32, 16, 16, 16, 48].into_iter().try_fold(0, |bits: u128, width| {
            Some(bits << width | (groups.next()?? as u128) & ((1 << width) - 1))
        })?;
        (text.len() <= 36 && groups.next().is_none())
            .then_some(Uuid((bits >> 64) as i64, bits as i64))
    }

    pub(in crate::library) fn read(text: &str) -> Result<Uuid> {
        Uuid::parse(text).ok_or_else(|| {
            JavaClass::IllegalArgumentException.throw(format!("Invalid UUID string: {text}"))
        })
    }

    fn text(self) -> String {
        let mut text = format!("{:016x}{:016x}", self.0, self.1);
        [20, 16, 12, 8].into_iter().for_each(|index| text.insert(index, '-'));
        text
    }
}

impl Object for Uuid {
    fn class(&self) -> Class {
        JavaClass::Uuid.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        Some(Ok(match (operation, args) {
            (Operation::Equiv, [other]) => (other.downcast() == Some(self)).into(),
            (Operation::Compare, [other]) => (self.cmp(other.downcast()?) as i32).into(),
            (Operation::Hash, _) => (((self.0 ^ self.1) >> 32 ^ self.0 ^ self.1) as i32).into(),
            (Operation::ToString, _) => self.text().into(),
            (Operation::Print, _) => format!("#uuid \"{}\"", self.text()).into(),
            _ => return None,
        }))
    }
}

impl FromValue<'_> for Uuid {
    fn from_value(argument: &mut Value) -> Result<Uuid> {
        argument
            .downcast()
            .copied()
            .ok_or_else(|| argument.is_not(Expected::Instance("java.util.UUID")))
    }
}

natives! { "clojure.core";
    /// A new UUID, made of random bits. They are not fit for secrets.
    "random-uuid" fn() -> Value {
        Value::object(Uuid::random())
    }

    /// The UUID that the string `s` spells, or nil if it spells none.
    "parse-uuid" fn(s: &str) -> Option<Value> {
        Uuid::parse(s).map(Value::object)
    }

    /// True when `x` is a UUID.
    "uuid?" fn(x: &Value) -> bool {
        x.downcast::<Uuid>().is_some()
    }
}
