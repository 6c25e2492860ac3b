//! What the fuzz targets share. Any error is fine; a panic, an abort or a hang is a find.

use std::alloc::System;
use std::cell::OnceCell;

use falken::{Builder, Interpreter, Metered, Value};

#[global_allocator]
static ALLOCATOR: Metered<System> = Metered(System);

/// No powers, and tight limits.
pub fn sandbox() -> Builder {
    let limits = Interpreter::builder().step_limit(20_000).depth_limit(500);
    limits.memory_limit(16 << 20).output_limit(10_000)
}

/// Calls the Lisp function whose text is `function` with `input`. The first call's is kept.
pub fn feed(function: &str, input: &str) {
    thread_local!(static TARGET: OnceCell<Value> = const { OnceCell::new() });
    TARGET.with(|target| {
        let target = target.get_or_init(|| {
            let lisp = Box::leak(Box::new(sandbox().build().unwrap()));
            lisp.eval(function).unwrap()
        });
        let _ = target.call::<()>((input,));
    });
}
