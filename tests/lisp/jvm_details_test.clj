(ns jvm-details-test
  "Small things that follow from how the JVM compiles and stores values."
  (:require [clojure.test :refer [are deftest is]]))

(defmacro caught [form] `(try ~form (catch Throwable e# e#)))

(defn truncated ^long [x] x)
(defn sum-to ^double [^long n total] (if (zero? n) total (recur (dec n) (+ total n))))
(defn two-words? [])
(defrecord Wide [a b c d e f g h i j k l m n o p q r s t u v])

(deftest counts-hashes-and-comparisons-are-integers
  (is (= [Integer Integer Integer] [(class (count [])) (type (hash :a)) (class (compare 1 2))]))
  (is (true? (instance? Integer (count "a"))))
  (is (= "a" (format "%c" (count (range 97))))))

(deftest each-function-has-a-class
  (are [text f] (= text (.getName (class f)))
    "clojure.core$inc" inc
    "jvm_details_test$two_words_QMARK_" two-words?)
  (is (= (class inc) (type inc)))
  (is (instance? (class inc) inc))
  (is (not (instance? (class inc) dec)))
  (is (isa? (class inc) clojure.lang.IFn)))

(deftest literals-and-small-boxes-are-shared
  (are [same? a b] (= same? (identical? a b))
    true "queen" "queen"
    false "queen" (str "que" "en")
    true [] []
    true {} {}
    false [1] [1]
    false [] (with-meta [] {:a 1})
    true 127 127
    false 128 128
    false 1.0 1.0))

(deftest a-known-double-divides-by-zero
  (are [quotient] (= ##Inf quotient)
    (/ (Math/sqrt 4) 0)
    (/ 1 (Math/pow 0 2))
    (/ (Math/abs -1.0) 0)
    (/ (float 1) 0)
    (/ (Double/parseDouble "1") 0)))

(deftest a-hint-converts-the-result
  (is (= [2 6.0] [(truncated 2.5) (sum-to 3 0)])))

(deftest equal-keys-fail-only-when-the-literal-is-evaluated
  (let [a 1, b 1]
    (is (thrown? IllegalArgumentException #{a b}))
    (is (thrown? IllegalArgumentException {a 1, b 2}))))

(deftest caught-errors-have-the-jvms-messages
  (are [pattern error] (re-find pattern (ex-message error))
    #"^cond requires an even number of forms$" (ex-cause (caught (eval '(cond 1))))
    #"^Duplicate case test constant: 1$" (ex-cause (caught (eval '(case 1 1 2 1 3))))
    #"cast to class clojure.lang.IAtom" (caught (swap! 1 inc))
    #"^Cannot invoke \"Object.getClass" (caught (inc nil))))

(deftest a-replaced-name-is-reported-to-*err*
  (is (re-find #"^WARNING: flatten already refers to"
               (with-out-str
                 (binding [*err* *out*, *ns* (create-ns (gensym))]
                   (refer-clojure)
                   (eval '(def flatten 1)))))))

(deftest the-tables-of-characters-are-maps
  (is (= [6 7] (map count [char-name-string char-escape-string])))
  (is (= ["space" "\\\""] [(char-name-string \space) (char-escape-string \")])))

(deftest odd-corners-of-order
  (is (not= (sorted-set :a) (sorted-set 1)))
  (is (= ##-Inf (min-key identity ##-Inf 1 ##NaN)))
  (is (thrown? NullPointerException (sort-by :a nil [{:a 1} {:a 2}]))))

(deftest a-record-may-have-many-fields
  (is (= 21 (:v (apply ->Wide (range 22))))))

(deftest java-searches-for-a-code-but-not-a-character
  (is (= [1 97] [(.indexOf "abc" (int \b)) (Character/codePointAt "a" 0)]))
  (is (thrown? IllegalArgumentException (.indexOf "abc" \b))))

(deftest data-keeps-its-line-ends
  (is (= "a\r\nb\r" (read-string "\"a\r\nb\r\"")))
  (is (= 1 (read-string "; note\r1")))
  (is (= "a\nb" (with-in-str "\"a\r\nb\"" (read)))))

(def ^:const fixed-size 8)

(deftest a-constant-is-compiled-in
  (is (= 8 (with-redefs [fixed-size 4] fixed-size))))

(deftest only-pr-shows-a-java-list-as-a-vector
  (is (= "[1]" (pr-str (java.util.ArrayList. [1]))))
  (is (re-matches #"#object\[java.util.ArrayList 0x\w+ \[1, 2]]"
                  (print-str (java.util.ArrayList. [1 2])))))

(deftest an-english-locale-changes-nothing
  (is (= "1.50" (String/format java.util.Locale/US "%.2f" (to-array [1.5]))))
  (is (= "I" (.toUpperCase "i" java.util.Locale/ROOT))))

(deftest a-reduced-has-a-constructor
  (is (= 1 (unreduced (clojure.lang.Reduced. 1)))))
