(ns reader-test
  (:require [clojure.edn :as edn]
            [clojure.string :as text]
            [clojure.test :refer [are deftest is]]))

(defn read-here
  "Reads with this file's aliases, and with reader conditionals allowed."
  [source]
  (binding [*ns* (the-ns 'reader-test)]
    (read-string {:read-cond :allow} source)))

(defn complaint
  "The message with which `read` refuses `source`."
  [read source]
  (try (read source)
       (catch Exception e (ex-message e))))

(deftest shorthands-are-spelt-out
  (are [source form] (= form (read-here source))
    "'a" '(quote a)
    "#'a" '(var a)
    "@a" '(clojure.core/deref a)
    "~@a" '(clojure.core/unquote-splicing a)
    "#()" '(fn* [] ())
    "::a" :reader-test/a
    "::text/a" :clojure.string/a
    "#:a{:b 1 :_/c 2 d 3 :e/f 4}" {:a/b 1 :c 2 'a/d 3 :e/f 4}
    "#::{:a 1}" {:reader-test/a 1}
    "##-Inf" (/ -1.0 0.0)))

(deftest comments-and-discards-leave-no-form
  (are [source form] (= form (read-here source))
    "[1, ; two\n3]" [1 3]
    "#!shebang\n1" 1
    "#_ #_ 1 2 3" 3
    "' #_a b" ''b
    "{:a #_:b 1}" {:a 1}))

(deftest a-token-ends-where-it-does-on-the-jvm
  (are [source printed] (= printed (pr-str (read-here source)))
    "[a'b#c%d]" "[a'b#c%d]"
    "[1'a]" "[1 (quote a)]"
    "[a\\b]" "[a \\b]"
    "[\\(\\)]" "[\\( \\)]"
    "[+ -a .5 :1 :/ a//]" "[+ -a .5 :1 :/ a//]"
    "#\"a\\\"b\"" "#\"a\\\"b\""))

(deftest escapes-give-their-code
  (are [source codes] (= codes (map int (read-here source)))
    "\"\\n\\t\\\\\\\"\"" [10 9 92 34]
    "\"\\0123\"" [10 51]
    "\"\\uD83D\\uDE00\"" [0xD83D 0xDE00]
    "[\\newline \\u0041 \\o101 \\u \\o]" [10 65 65 117 111]))

(deftest placeholders-become-parameters
  (is (= [1 3 [4 5]] (#(vector % %3 %&) 1 2 3 4 5)))
  (is (= [1 1] (#(vector % %1) 1))))

(deftest metadata-is-merged
  (are [source metadata] (= metadata (meta (read-here source)))
    "^:a ^String ^{:b 1} x" {:a true :tag 'String :b 1}
    "^{:a 1} ^{:a 2} []" {:a 1}
    "^[long] x" {:param-tags ['long]}))

(deftest syntax-quote-builds-its-template
  (let [x 1, xs [2 3]]
    (are [built form] (= form built)
      `(a ~x ~@xs) '(reader-test/a 1 2 3)
      `[map if & .m String String. text/join] '[clojure.core/map if & .m java.lang.String java.lang.String. clojure.string/join]
      `{:a ~x ~@xs ~@[]} {:a 1 2 3}
      `#{~@xs} #{2 3}
      `() ()
      `(~'a nil) '(a nil)
      (meta `^:m a) {:m true}
      (eval ``(a ~~x)) '(reader-test/a 1))))

(deftest a-generated-name-is-the-same-within-one-template-only
  (let [[a b] `[x# x#]]
    (is (= a b))
    (is (not= a `x#))))

(deftest conditionals-choose-a-branch
  (are [source form] (= form (read-here source))
    "#?(:cljs 1 :clj 2 :default 3)" 2
    "#?(:cljs #js {} :default 3)" 3
    "#?(:cljs 1) 2" 2
    "[0 #?@(:clj [1 2]) #?(:cljs 3)]" [0 1 2])
  (is (= "[#?(:cljs #js 1) #?@(:a [1])]"
         (pr-str (read-string {:read-cond :preserve} "[#?(:cljs #js 1) #?@(:a [1])]"))))
  (is (= "Conditional read not allowed" (complaint read-string "#?(:clj 1)"))))

(deftest errors-have-the-messages-of-the-jvm
  (are [source message] (= message (complaint read-here source))
    "" "EOF while reading"
    "(1" "EOF while reading"
    "\"a" "EOF while reading string"
    "#\"a" "EOF while reading regex"
    "\\" "EOF while reading character"
    "(1]" "Unmatched delimiter: ]"
    "(')" "Unmatched delimiter: )"
    "{1}" "Map literal must contain an even number of forms"
    "#{1 1}" "Duplicate key: 1"
    "\\foo" "Unsupported character: \\foo"
    "\\uD800" "Invalid character constant: \\ud800"
    "\"\\q\"" "Unsupported escape character: \\q"
    "\"\\u12\"" "Invalid character length: 2, should be: 4"
    "\"\\400\"" "Octal escape sequence must be in range [0, 377]."
    "09" "Invalid number: 09"
    "1/0" "Divide by zero"
    "a:" "Invalid token: a:"
    "/a" "Invalid token: /a"
    "::nowhere/a" "Invalid token: ::nowhere/a"
    "#(#(%))" "Nested #()s are not allowed"
    "#(%a)" "arg literal must be %, %& or %integer"
    "^:a 1" "Metadata can only be applied to IMetas"
    "`~@a" "splice not in list"
    "#t 1" "No reader function for tag t"
    "##Foo" "Unknown symbolic value: ##Foo"
    "#<a>" "Unreadable form"
    "#?@(:clj [1])" "Reader conditional splicing not allowed at the top level."))

(deftest edn-has-no-shorthands-for-code
  (is (= "'a" (name (edn/read-string "'a"))))
  (are [source message] (= message (complaint edn/read-string source))
    "@a" "Invalid leading character: @"
    "#(a)" "No dispatch macro for: ("
    "#=(+ 1 2)" "No dispatch macro for: ="
    "::a" "Invalid token: ::a"))

(deftest nesting-past-the-limit-is-an-error
  (is (thrown? StackOverflowError (read-string (text/join (repeat 1000000 "("))))))
