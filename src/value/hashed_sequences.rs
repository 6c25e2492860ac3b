//! Remembers the hashes of long sequences. A cell has no room for one, and few cells would use it.

use std::any::Any;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use super::{Cursor, Result, Value, hash};

/// A shorter sequence is hashed again each time.
const LONG: usize = 64;

/// While the weak reference lasts, nothing else gets that address, nor is the cell changed in place.
type Known = (Weak<dyn Any>, i32);

thread_local! {
    static KNOWN: RefCell<FxHashMap<usize, Known>> = RefCell::default();
}

pub(super) fn hash_of(sequence: &Value) -> Result<i32> {
    let address = sequence.address().unwrap_or(0);
    let look = |known: &RefCell<FxHashMap<usize, Known>>| Some(known.borrow().get(&address)?.1);
    if let Ok(Some(hash)) = KNOWN.try_with(look) {
        return Ok(hash);
    }
    let mut count = 0;
    let items = Cursor::new(sequence.clone()).items().inspect(|_| count += 1);
    let hash = hash::ordered(items.map(|item| item?.hash()))?;
    let weak: Weak<dyn Any> = match sequence {
        _ if count < LONG => return Ok(hash),
        Value::Cons(cell) => Rc::<_>::downgrade(cell) as _,
        Value::View(view) => Rc::<_>::downgrade(view) as _,
        Value::Lazy(lazy) => Rc::<_>::downgrade(lazy) as _,
        _ => return Ok(hash),
    };
    let _ = KNOWN.try_with(|known| {
        let mut known = known.borrow_mut();
        if known.len() == known.capacity() {
            known.retain(|_, (weak, _)| weak.strong_count() > 0);
            let alive = known.len();
            known.reserve(alive.max(64));
        }
        known.insert(address, (weak, hash));
    });
    Ok(hash)
}
