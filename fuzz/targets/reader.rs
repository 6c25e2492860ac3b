#![no_main]

const READ: &str = "(fn [text]
  (binding [*read-eval* false]
    (try (pr-str (clojure.edn/read-string text)) (catch Exception _))
    (pr-str (read-string {:read-cond :allow} text))))";

libfuzzer_sys::fuzz_target!(|text: &str| falken_fuzz::feed(READ, text));
