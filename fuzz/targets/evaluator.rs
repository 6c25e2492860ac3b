#![no_main]

use std::time::Duration;

use falken::Value;

libfuzzer_sys::fuzz_target!(|code: &str| {
    let lisp = falken_fuzz::sandbox().time_limit(Duration::from_millis(300)).build().unwrap();
    // An error is worded too, so this also reaches the reporter.
    let _ = lisp.eval::<Value>(code).and_then(|value| lisp.call::<String>("pr-str", (value,)));
});
