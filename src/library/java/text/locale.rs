//! The locales that write numbers and letters as falken always does.

use crate::value::{Class, Expected, JavaClass, Object, Operation, Result, Value};

members! {
    Locale {
        "getDefault" Static fn() -> Value { Value::object(Locale("en_US")) }
        "ROOT" Field fn() -> Value { Value::object(Locale("")) }
        "ENGLISH" Field fn() -> Value { Value::object(Locale("en")) }
        "UK" Field fn() -> Value { Value::object(Locale("en_GB")) }
        "US" Field fn() -> Value { Value::object(Locale("en_US")) }
    }
}

pub(in crate::library::java) struct Locale(pub(super) &'static str);

impl Locale {
    pub(in crate::library::java) fn is_british(&self) -> bool {
        self.0 == "en_GB"
    }
}

object_parameter!(&Locale, Expected::Instance("java.util.Locale"));

impl Object for Locale {
    fn class(&self) -> Class {
        JavaClass::Locale.into()
    }

    fn perform(&self, _: &Value, operation: Operation, _: &mut [Value]) -> Option<Result<Value>> {
        (operation == Operation::ToString).then(|| Ok(self.0.into()))
    }
}
