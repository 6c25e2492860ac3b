#![no_main]

const SEARCH: &str = r#"(fn [source]
  (let [pattern (re-pattern source), text "ab 12\né😀_"]
    [(re-matches pattern text) (doall (re-seq pattern text))
     (clojure.string/split text pattern) (clojure.string/replace text pattern source)]))"#;

libfuzzer_sys::fuzz_target!(|source: &str| falken_fuzz::feed(SEARCH, source));
