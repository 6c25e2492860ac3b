//! Runs code that is not trusted: `cargo run --example sandbox -- '(reduce + (range))'`.

use std::alloc::System;
use std::time::Duration;

use falken::{Interpreter, Metered, Value};

#[global_allocator]
static ALLOCATOR: Metered<System> = Metered(System);

fn main() -> falken::Result<()> {
    let code =
        std::env::args().nth(1).unwrap_or_else(|| "(println :counting) (sol-count 8)".into());
    let lisp = Interpreter::builder()
        .time_limit(Duration::from_secs(1))
        .memory_limit(50 << 20)
        .output_limit(10_000)
        .build()?;

    let outcome =
        lisp.eval::<Value>(&code).and_then(|value| lisp.call::<String>("pr-str", (value,)));
    print!("{}", lisp.take_output());
    match outcome {
        Ok(text) => println!("=> {text}"),
        Err(error) => println!("{error}"),
    }
    Ok(())
}
