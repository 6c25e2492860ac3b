//! The values that `binding` gives to dynamic vars.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Interpreter, Var};
use crate::value::error::BadState;
use crate::value::{JavaClass, Result, Value};

/// Every binding in force. It is cheap to clone, and a future takes its maker's along.
#[derive(Clone, Default)]
pub(crate) struct Bindings(Option<Rc<Layer>>);

struct Layer {
    /// The innermost binding of each bound var, those of the outer layers included.
    places: Vec<(Rc<Var>, Rc<RefCell<Value>>)>,
    outer: Bindings,
}

impl Bindings {
    pub(crate) fn places(&self) -> &[(Rc<Var>, Rc<RefCell<Value>>)] {
        self.0.as_ref().map_or(&[], |layer| &layer.places)
    }

    pub(super) fn find(&self, var: &Var) -> Option<Rc<RefCell<Value>>> {
        self.places()
            .iter()
            .find(|(bound, _)| std::ptr::eq(&**bound, var))
            .map(|(_, place)| Rc::clone(place))
    }
}

impl Drop for Layer {
    /// A loop, since a program can push any number of layers.
    fn drop(&mut self) {
        while let Some(mut outer) = self.outer.0.take().and_then(Rc::into_inner) {
            self.outer = std::mem::take(&mut outer.outer);
        }
    }
}

impl Interpreter {
    pub(crate) fn push_bindings(&self, values: Vec<(Rc<Var>, Value)>) -> Result<()> {
        let outer = self.bindings.borrow().clone();
        let mut places = outer.places().to_vec();
        for (var, value) in values {
            if !var.is_dynamic.get() {
                let message = format!("Can't dynamically bind non-dynamic var: {}", var.name);
                return Err(BadState::NotDynamic(var.name.clone())
                    .throw(JavaClass::IllegalStateException, message));
            }
            places.retain(|(bound, _)| !Rc::ptr_eq(bound, &var));
            places.push((var, Rc::new(RefCell::new(value))));
        }
        self.bindings.replace(Bindings(Some(Rc::new(Layer { places, outer }))));
        Ok(())
    }

    pub(crate) fn pop_bindings(&self) -> Result<()> {
        let outer = self.bindings.borrow().0.as_ref().map(|layer| layer.outer.clone());
        self.bindings.replace(
            outer.ok_or_else(|| {
                JavaClass::IllegalStateException.throw("Pop without matching push")
            })?,
        );
        Ok(())
    }

    pub(crate) fn with_bindings<T>(
        &self,
        values: Vec<(Rc<Var>, Value)>,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let outer = self.bindings.borrow().clone();
        self.push_bindings(values)?;
        let result = work();
        self.bindings.replace(outer);
        result
    }
}
