//! The validator and the watches of an atom, a ref, an agent or a var.

use std::cell::RefCell;

use super::{Exception, JavaClass, Map, Result, Value, trace_fields};
use crate::value::error::BadState;

#[derive(Default)]
pub(crate) struct Watchers {
    /// A function, or nil.
    pub(crate) validator: RefCell<Value>,
    watches: RefCell<Option<Map>>,
}

trace_fields!(Watchers: validator, watches);

impl Watchers {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.validator.borrow().is_nil() && self.watches.borrow().is_none()
    }

    /// Fails unless the validator accepts `value`.
    pub(crate) fn validate(&self, value: &Value) -> Result<()> {
        let validator = self.validator.borrow().clone();
        validate(&validator, value)
    }

    /// Installs a validator, which must accept the `current` value.
    pub(crate) fn set_validator(&self, validator: Value, current: &Value) -> Result<()> {
        validate(&validator, current)?;
        self.validator.replace(validator);
        Ok(())
    }

    /// Adds a watch or, given `None`, removes it.
    pub(crate) fn set_watch(&self, key: Value, watch: Option<Value>) -> Result<()> {
        let mut watches = self.watches.borrow().clone().unwrap_or_else(Map::hashed);
        match watch {
            Some(watch) => watches.insert(key, watch)?,
            None => watches.remove(&key)?,
        }
        self.watches.replace(Some(watches).filter(|watches| !watches.is_empty()));
        Ok(())
    }

    pub(crate) fn notify(&self, reference: &Value, old: &Value, new: &Value) -> Result<()> {
        let Some(watches) = self.watches.borrow().clone() else { return Ok(()) };
        for (key, watch) in watches.iter().filter(|(_, watch)| !watch.is_nil()) {
            watch.invoke([key.clone(), reference.clone(), old.clone(), new.clone()])?;
        }
        Ok(())
    }

    pub(crate) fn clear(&self) {
        drop((self.validator.take(), self.watches.take()));
    }
}

fn validate(validator: &Value, value: &Value) -> Result<()> {
    if validator.is_nil() {
        return Ok(());
    }
    let refusal = || {
        Exception::new(JavaClass::IllegalStateException, "Invalid reference state")
            .because(BadState::Invalid(value.into()))
    };
    match validator.invoke([value.clone()]).map_err(|thrown| thrown.catch()) {
        Ok(verdict) if verdict.is_truthy() => Ok(()),
        Ok(_) => Err(refusal().throw()),
        Err(exception) => {
            let class = exception.fault.class();
            match class.is_a(JavaClass::Exception) && !class.is_a(JavaClass::RuntimeException) {
                true => Err(refusal().caused_by(exception).throw()),
                false => Err(exception.rethrow()),
            }
        }
    }
}
