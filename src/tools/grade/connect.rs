//! Lets the two interpreters share what a test may rely on: atoms, classes and bound vars.

use std::rc::Rc;

use super::border::{Border, Foreign, Twins, call_across, original_record};
use crate::eval::Interpreter;
use crate::value::{Class, JavaClass, Object, Result, Value};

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
