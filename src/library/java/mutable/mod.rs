//! The three mutable collections of Java's that programs use: a list, a map and a set.

pub(super) mod list;
pub(super) mod tables;

use super::object::value_of;
use crate::value::{Result, Value};

/// Java's text for a collection, such as `[1, 2]`.
fn listed(items: impl Iterator<Item = Value>) -> Result<String> {
    let texts: Result<Vec<String>> = items.map(|item| value_of(&item)).collect();
    Ok(format!("[{}]", texts?.join(", ")))
}
