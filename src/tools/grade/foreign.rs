//! Stands for a function or an object that lives on the other side of the border.

use std::cell::RefCell;
use std::rc::Rc;

use super::border::{Border, original_record};
use crate::eval::{Interpreter, Var};
use crate::value::equality::sequences_equal;
use crate::value::{Class, JavaClass, Object, Operation, Result, Value};

/// The functions that work only on the real thing, and so go to its side.
const AT_HOME: [&str; 8] = [
    "swap!",
    "swap-vals!",
    "reset!",
    "reset-vals!",
    "compare-and-set!",
    "instance?",
    "satisfies?",
    "record?",
];
/// The vars whose bindings in a test hold in the submission too.
const FOLLOWED: [&str; 5] = ["*out*", "*err*", "*in*", "*print-length*", "*print-level*"];

pub(super) struct Foreign {
    pub(super) value: Value,
    /// It leads from the value's home.
    pub(super) border: Border,
}

impl Foreign {
    pub(super) fn is_from(&self, side: &Rc<Interpreter>) -> bool {
        Rc::ptr_eq(&self.border.from, side)
    }

    /// Its own idea of equality counts only among its own kind, or it could equal every answer.
    fn equals(&self, this: &Value, other: &Value) -> Result<bool> {
        match other.downcast::<Foreign>() {
            Some(other) if other.is_from(&self.border.from) => {
                self.border.visit(|| self.value.equiv(&other.value))
            }
            _ if self.value.is_sequential() && other.is_sequential() => {
                sequences_equal(this, other)
            }
            _ => Ok(false),
        }
    }

    fn forward(&self, operation: Operation, args: &[Value]) -> Result<Option<Value>> {
        let result = self.border.visit(|| {
            self.value.perform(operation, &mut self.border.back().bring_all(args)?).transpose()
        })?;
        result.map(|result| self.border.take(result)).transpose()
    }
}

impl Object for Foreign {
    /// Never a type of the program's own, whose methods would run on this side.
    fn class(&self) -> Class {
        Class::Java(match self.value.class() {
            Some(Class::Java(class)) => class,
            _ if self.value.is_sequential() => JavaClass::Sequential,
            _ if self.value.is_instance(JavaClass::IFn) => JavaClass::AFn,
            _ => JavaClass::Object,
        })
    }

    fn perform(
        &self,
        this: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        match (operation, &*args) {
            (Operation::Equiv, [other]) => Some(self.equals(this, other).map(Value::from)),
            (Operation::Compare, [other]) if other.downcast::<Foreign>().is_none() => None,
            (Operation::Meta | Operation::WithMeta | Operation::Reduce | Operation::Status, _) => {
                None
            }
            _ => self.forward(operation, args).transpose(),
        }
    }

    fn call(&self, _: &Value, args: &mut [Value]) -> Result<Value> {
        call_across(&self.border, &self.value, args)
    }
}

/// Calls a function of the far side's with arguments of this side's.
pub(super) fn call_across(border: &Border, function: &Value, args: &[Value]) -> Result<Value> {
    border.take(border.visit(|| function.call(&mut border.back().bring_all(args)?))?)
}

/// One of [`AT_HOME`], as each side has it.
struct EitherSide {
    here: Value,
    there: Value,
    border: Border,
    /// Whether it asks about the class of an argument, rather than changing the first.
    is_question: bool,
}

impl Object for EitherSide {
    fn class(&self) -> Class {
        JavaClass::AFunction.into()
    }

    fn call(&self, _: &Value, args: &mut [Value]) -> Result<Value> {
        let is_foreign = |value: &Value| value.downcast::<Foreign>().is_some();
        let is_abroad = match self.is_question {
            true => args.iter().any(|value| is_foreign(value) || original_record(value).is_some()),
            false => args.first().is_some_and(is_foreign),
        };
        if is_abroad { call_across(&self.border, &self.there, args) } else { self.here.call(args) }
    }
}

/// Each dynamic var of this side that has a twin on the other, with that twin.
#[derive(Default)]
pub(super) struct Twins(pub(super) RefCell<Vec<(Rc<Var>, Rc<Var>)>>);

/// The twin of each var that `side` has bound, with the value that it has there.
pub(super) fn bound_twins(side: &Interpreter) -> Vec<(Rc<Var>, Value)> {
    let (twins, bindings) = (side.state::<Twins>(), side.bindings.borrow());
    let twins = twins.0.borrow();
    let bound = bindings.places().iter().filter_map(|(var, place)| {
        let (_, twin) = twins.iter().find(|(own, _)| Rc::ptr_eq(own, var))?;
        Some((Rc::clone(twin), place.borrow().clone()))
    });
    bound.collect()
}

/// Joins two new interpreters. `border` leads to the tests.
pub(super) fn connect(border: &Border) -> Result<()> {
    let var = |side: &Rc<Interpreter>, name| side.run(|| side.var("clojure.core", name));
    let root = |side: &Rc<Interpreter>, name| side.run(|| var(side, name)?.root());
    for name in AT_HOME {
        let (ours, theirs, is_question) =
            (root(&border.to, name)?, root(&border.from, name)?, name.ends_with('?'));
        let (here, there) = (theirs.clone(), ours.clone());
        if !is_question {
            let either = EitherSide { here, there, border: border.back(), is_question };
            var(&border.from, name)?.set_root(Value::object(either));
        }
        let either = EitherSide { here: ours, there: theirs, border: border.clone(), is_question };
        var(&border.to, name)?.set_root(Value::object(either));
    }
    for name in FOLLOWED {
        let twins = (var(&border.to, name)?, var(&border.from, name)?);
        border.to.state::<Twins>().0.borrow_mut().push(twins);
    }
    Ok(())
}
