//! Keeps what a submission has made from deciding a verdict unnoticed.
//!
//! Under a grader, whatever lets a submission answer in Clojure's place asks [`allows`] first. The
//! grader runs the tests as the JVM would and, if anything asked, again with all such things refused.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use super::equality::sequences_equal;
use super::error::Lack;
use super::meter::Budget;
use super::{Class, Cursor, JavaClass, Map, Result, Set, Value};

#[derive(Default)]
pub(crate) struct Scrutiny {
    pub(crate) is_on: Cell<bool>,
    pub(crate) is_strict: Cell<bool>,
    /// Whether `*print-length*` and `*print-level*` count for nothing.
    pub(crate) ignores_print_limits: Cell<bool>,
    pub(crate) doubts: RefCell<BTreeSet<Doubt>>,
    /// The last thing that the program asked for, and that falken does not have.
    pub(crate) lack: RefCell<Option<Lack>>,
}

/// A way in which the submission has a say that the tests may not mean to give it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "tools", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Doubt {
    /// The tests use a name that both Clojure and the submission define.
    Name(String),
    /// The same, where the submission's is a macro, and so sees the tests' forms.
    Macro(String),
    /// The tests define a name that the submission has too.
    Definition(String),
    /// A macro of the submission's names, holds or redefines a var of the tests'.
    Reach(String),
    /// The tests read a file of the instructor's that has been written over.
    File(String),
    Equality,
    Reducing,
    Printing,
    PrintLimits,
}

/// Notes the doubt, and says whether the submission is to have its way.
pub(crate) fn allows(doubt: Doubt) -> bool {
    Budget::running().filter(|budget| budget.scrutiny.is_on.get()).is_none_or(|budget| {
        budget.scrutiny.doubts.borrow_mut().insert(doubt);
        !budget.scrutiny.is_strict.get()
    })
}

pub(super) fn note_lack(lack: &Lack) {
    Budget::running().inspect(|budget| _ = budget.scrutiny.lack.replace(Some(lack.clone())));
}

pub(super) fn is_strict() -> bool {
    Budget::running().is_some_and(|budget| budget.scrutiny.is_strict.get())
}

/// Whether two values are equal, now that a method or a comparator of `claimant`'s has said so.
pub(super) fn confirm_equal(claimant: &Value, other: &Value) -> Result<bool> {
    let is_programs = |value: &Value| {
        matches!(value, Value::Object(_))
            && matches!(value.class(), Some(Class::User(class)) if !class.is_trusted)
    };
    let is_beyond_doubt = matches!(claimant, Value::Object(_)) && !is_programs(claimant)
        || is_programs(other)
        || Budget::running().is_none_or(|budget| !budget.scrutiny.is_on.get());
    if is_beyond_doubt {
        return Ok(true);
    }
    let agree = same_contents(claimant, other).or_else(|thrown| match thrown.catch() {
        error if error.stop().is_some() => Err(error.rethrow()),
        _ => Ok(false),
    })?;
    Ok(agree || allows(Doubt::Equality))
}

/// Compares what the two hold, and asks neither.
fn same_contents(a: &Value, b: &Value) -> Result<bool> {
    let both = |class| a.is_instance(class) && b.is_instance(class);
    let items = |value: &Value| Cursor::new(value.clone()).items();
    if both(JavaClass::Sequential) || both(JavaClass::List) {
        sequences_equal(a, b)
    } else if both(JavaClass::IPersistentSet) || both(JavaClass::Set) {
        let plain = |value| {
            items(value).try_fold(Set::default(), |mut set, item| set.insert(item?).map(|()| set))
        };
        Value::from(plain(a)?).equiv(&plain(b)?.into())
    } else if both(JavaClass::IPersistentMap) || both(JavaClass::Map) {
        let plain = |value| {
            items(value).try_fold(Value::from(Map::default()), |map, entry| map.conj(entry?))
        };
        plain(a)?.equiv(&plain(b)?)
    } else {
        Ok(false)
    }
}
