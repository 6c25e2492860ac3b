//! Cloning and dropping a value without a jump table.
//!
//! Every counted variant is treated by the same few instructions here, so the compiler merges the
//! arms into one test of the tag. The derived versions cost an indirect jump each.

use std::mem::{ManuallyDrop, forget};
use std::rc::Rc;

use super::Value;

/// Runs `$counted` with the `Rc` inside a counted value, and `$inline` for any other.
macro_rules! with_rc {
    ($value:expr, $rc:ident => $counted:expr, $inline:expr) => {{
        use super::{Keyword, Map, Set, Symbol, Text, Value as V, Vector};
        match $value {
            V::Big($rc) => $counted,
            V::Str(Text($rc)) => $counted,
            V::Keyword(Keyword($rc)) => $counted,
            V::Symbol(Symbol($rc)) => $counted,
            V::Cons($rc) => $counted,
            V::Lazy($rc) => $counted,
            V::View($rc) => $counted,
            V::Vector(Vector($rc)) => $counted,
            V::Map(Map($rc)) => $counted,
            V::Set(Set($rc)) => $counted,
            V::Closure($rc) => $counted,
            V::Reduced($rc) => $counted,
            V::Object($rc) => $counted,
            V::Nil | V::False | V::True | V::Long(_) | V::Double(_) | V::Char(_) => $inline,
            V::Integer(_) | V::Short(_) | V::Byte(_) | V::Float(_) | V::SmallBigInt(_) => $inline,
            V::SmallRatio(_) | V::EmptyList | V::Native(_) => $inline,
        }
    }};
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Self {
        with_rc!(self, rc => forget(Rc::clone(rc)), ());
        // SAFETY: the match above is exhaustive. An inline variant is plain data, and a counted
        // one has just had its count raised on behalf of this copy.
        unsafe { std::ptr::read(self) }
    }
}

impl Value {
    /// Drops the value, with no call unless this was the last reference to something.
    #[inline(always)]
    pub(crate) fn discard(self) {
        let this = ManuallyDrop::new(self);
        with_rc!(&*this, rc => if Rc::strong_count(rc) > 1 {
            // SAFETY: `this` is never dropped on this path, so its reference is given up once.
            return drop(unsafe { std::ptr::read(rc) });
        }, return);
        free(ManuallyDrop::into_inner(this));
    }

    /// Assigns, as cheaply as [`Value::discard`] drops.
    #[inline(always)]
    pub(crate) fn set(&mut self, value: Value) {
        std::mem::replace(self, value).discard();
    }

    /// Whether dropping the value would free something.
    #[inline(always)]
    pub(super) fn is_last_reference(&self) -> bool {
        with_rc!(self, rc => Rc::strong_count(rc) == 1, false)
    }

    /// What identifies a counted value.
    #[inline]
    pub(crate) fn address(&self) -> Option<usize> {
        match self {
            Value::Object(object) => Some(object.address()),
            Value::Native(native) => Some(std::ptr::from_ref(*native).addr()),
            _ => with_rc!(self, rc => Some(Rc::as_ptr(rc).addr()), None),
        }
    }
}

#[inline(never)]
fn free(value: Value) {
    drop(value);
}
