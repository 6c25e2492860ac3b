#![no_main]

const FORMAT: &str = r#"(fn [pattern]
  (doseq [x [-7 Long/MIN_VALUE 0.015 -1e300 ##NaN 1.50M (biginteger 9) "é😀" \c nil]]
    (try (format pattern x x x) (catch Exception _))))"#;

libfuzzer_sys::fuzz_target!(|pattern: &str| falken_fuzz::feed(FORMAT, pattern));
