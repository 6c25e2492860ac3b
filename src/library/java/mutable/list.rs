//! `ArrayList`, and the methods of `Collections` that work on lists.

use std::cell::RefCell;

use crate::library::java::array::members::search;
use crate::library::java::collections::{immutable, positions};
use crate::library::java::core;
use crate::library::java::numbers::random::Random;
use crate::library::native::tracked;
use crate::value::equality::sequences_equal;
use crate::value::{
    Class, Exception, FromValue, JavaClass, Object, Operation, Result, Value, Vector, print,
};

members! {
    ArrayList {
        "new" Static fn() -> Value { ArrayList::of(Vec::new()) }
            fn(items: Value) -> Value {
                ArrayList::of(if items.is_number() { Vec::new() } else { items.into_vec()? })
            }
        "addLast" Method fn(this: &ArrayList, item: Value) -> () { this.0.borrow_mut().push(item) }
        "add" Method fn(this: &ArrayList, item: Value) -> bool {
            this.0.borrow_mut().push(item);
            true
        } fn(this: &ArrayList, index: i64, item: Value) -> () {
            let index = this.checked(index, 1)?;
            this.splice(index..index, Some(item))
        }
        "addAll" Method fn(this: &ArrayList, items: Value) -> bool {
            let items = items.into_vec()?;
            items.iter().for_each(|item| this.0.borrow_mut().push(item.clone()));
            !items.is_empty()
        }
        "get" Method fn(this: &ArrayList, index: i64) -> Value { this.get(index)? }
        "set" Method fn(this: &ArrayList, index: i64, item: Value) -> Value {
            let old = this.get(index)?;
            this.0.borrow_mut().set(index as usize, item);
            old
        }
        "remove" Method fn(this: &ArrayList, which: &Value) -> Value {
            let (index, result) = match which.as_fixed_integer() {
                Some(index) => (Some(index as usize), this.get(index)?),
                None => {
                    let index = positions(this.items().into(), which).next().transpose()?;
                    (index, index.is_some().into())
                }
            };
            index.inspect(|&index| this.splice(index..index + 1, None));
            result
        }
        "clear" Method fn(this: &ArrayList) -> () { this.break_cycles() }
        "clone" Method fn(this: &ArrayList) -> Value {
            ArrayList::of(this.items().iter().cloned().collect())
        }
        "sort" Method fn(this: &ArrayList, order: Value) -> () { this.sort(order)? }
    }
    Collections {
        "sort" Static fn(list: &ArrayList) -> () { list.sort(Value::Nil)? }
            fn(list: &ArrayList, order: Value) -> () { list.sort(order)? }
        "reverse" Static fn(list: &ArrayList) -> () {
            list.refill(core("reverse", [list.items().into()])?)?
        }
        "shuffle" Static fn(list: &ArrayList) -> () {
            list.refill(core("shuffle", [list.items().into()])?)?
        }
            fn(list: &ArrayList, random: &Random) -> () {
                for size in (2..=list.items().len() as i32).rev() {
                    list.swap((size - 1).into(), random.below(size)?.into())?;
                }
            }
        "swap" Static fn(list: &ArrayList, i: i64, j: i64) -> () { list.swap(i, j)? }
        "binarySearch" Static fn(list: Value, key: &Value) -> Value {
            let items = Vector::from_iter(list.into_vec()?);
            search(items.len(), |index| items.get(index).cloned(), key)?
        }
    }
}

/// The items are in a vector, so that a sequence of them costs nothing to make.
struct ArrayList(RefCell<Vector>);

impl ArrayList {
    fn of(items: Vec<Value>) -> Value {
        tracked(ArrayList(RefCell::new(items.into_iter().collect()))).into()
    }

    fn items(&self) -> Vector {
        self.0.borrow().clone()
    }

    /// The index, if it lies within the list or the `spare` places after it.
    fn checked(&self, index: i64, spare: usize) -> Result<usize> {
        let len = self.0.borrow().len();
        usize::try_from(index).ok().filter(|index| *index < len + spare).ok_or_else(|| {
            let message = format!("Index {index} out of bounds for length {len}");
            Exception::new(JavaClass::IndexOutOfBoundsException, message)
                .explained(format!("a list of length {len} has no index {index}"))
                .throw()
        })
    }

    fn get(&self, index: i64) -> Result<Value> {
        let index = self.checked(index, 0)?;
        Ok(self.0.borrow().get(index).cloned().into())
    }

    fn swap(&self, i: i64, j: i64) -> Result<()> {
        let (x, y) = (self.get(i)?, self.get(j)?);
        let mut items = self.0.borrow_mut();
        items.set(i as usize, y);
        items.set(j as usize, x);
        Ok(())
    }

    fn splice(&self, range: std::ops::Range<usize>, item: Option<Value>) {
        let mut items = self.0.borrow_mut();
        let after: Vec<Value> =
            (range.end..items.len()).filter_map(|it| items.get(it).cloned()).collect();
        let kept = range.start.min(items.len());
        items.truncate(kept);
        item.into_iter().chain(after).for_each(|item| items.push(item));
    }

    fn refill(&self, items: Value) -> Result<()> {
        self.0.replace(items.into_vec()?.into_iter().collect());
        Ok(())
    }

    fn sort(&self, order: Value) -> Result<()> {
        let items = self.items().into();
        self.refill(if order.is_nil() {
            core("sort", [items])?
        } else {
            core("sort", [order, items])?
        })
    }
}

impl Object for ArrayList {
    fn class(&self) -> Class {
        JavaClass::ArrayList.into()
    }

    fn perform(
        &self,
        this: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        let items = Value::from(self.items());
        Some(match (operation, args) {
            (Operation::Seq, _) => Ok(items),
            (Operation::Count, _) => items.count().map(Value::from),
            (Operation::Nth, [index]) => self.get(index.as_long()?),
            (Operation::Nth, [index, default]) => items.get_or(index, default.take()),
            (Operation::Equiv, [other]) if other.is_instance(JavaClass::List) => {
                sequences_equal(&items, other).map(Value::from)
            }
            (Operation::Hash, _) => this.hash_code().map(Value::from),
            (Operation::Print, _) => print::pr_str(&items).map(Value::from),
            (Operation::ToString, _) => {
                super::listed(self.items().iter().cloned()).map(Value::from)
            }
            _ => return None,
        })
    }

    fn break_cycles(&self) {
        self.0.replace(Vector::from_iter([]));
    }
}

impl<'a> FromValue<'a> for &'a ArrayList {
    fn from_value(argument: &'a mut Value) -> Result<&'a ArrayList> {
        argument.downcast().ok_or_else(|| immutable(argument))
    }
}
