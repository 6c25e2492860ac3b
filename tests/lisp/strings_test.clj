(ns strings-test
  (:require [clojure.string :as str]
            [clojure.test :refer [are deftest is]]))

(deftest patterns-mean-what-they-mean-in-java
  (are [found pattern text] (= found (re-seq pattern text))
    ["caf" "au"] #"\b\w+\b" "café au"
    ["a"] #"a$" "a\n"
    ["a" "b"] #"(?m)^.$" "a\r\nb\n"
    ["Q"] #"(?i)[p-ré]" "QÉ"
    ["É"] #"(?iu)é" "É"
    ["r" "k"] #"[a-z&&[^aeiou]]" "rook"
    ["a.b"] #"\Qa.b\E" "a.b axb"
    ["ab"] #"(?x) a b # letters" "ab"
    ["" "aa" ""] #"a*" "baa"
    ["aa" "aa"] #"a{2}{2}" "aaaaa"
    [["oo" "o"]] #"(?<letter>.)\k<letter>" "rook"
    ["]" "-"] #"[]-]" "]a-"))

(deftest malformed-patterns-are-refused-at-once
  (doseq [source ["(" ")" "[a" "*a" "a**" "a{" "a{2,1}" "[z-a]" "\\y" "\\" "\\p{Nope}"]]
    (is (thrown? java.util.regex.PatternSyntaxException (re-pattern source)) source)))

(deftest splitting-and-replacing
  (are [expected actual] (= expected actual)
    ["a" "" "b"] (str/split "a,,b,," #",")
    ["a" ""] (str/split "a," #"," -1)
    [] (str/split-lines "\n")
    [""] (str/split-lines "")
    "-a-b-" (str/replace "ab" "" "-")
    "a0$" (str/replace "a" #"(?<x>a)" "${x}0\\$")
    "a0" (str/replace "a" #"(a)" "$10")
    2 (str/index-of "😀a" \a)))

(deftest format-follows-java
  (are [text template value] (= text (format template value))
    "(1,234)" "%(,d" -1234
    "0x00ff" "%#06x" 255
    "ffffffff" "%x" (int -1)
    "10.0" "%.1f" 9.95
    "0.00" "%.2f" 0.0004
    "1.235" "%.3f" 1.2345M
    "1.0E+01" "%.1E" 9.99
    "0.000100000" "%g" 1e-4
    "1.00000e+07" "%g" 1e7
    "0x1.8p1" "%a" 3.0
    "7 7" "%d %<d" 7)
  (doseq [template ["%d" "%-s" "%05s" "%q" "%s %s" "%.2d" "%"]]
    (is (thrown? java.util.IllegalFormatException (format template 1.5)) template)))

(deftest java-members-for-text
  (are [expected actual] (= expected actual)
    ["a" "b"] (vec (.split "a b" " "))
    -1 (.indexOf "abc" "x")
    "é" (String. (.getBytes "é"))
    "hi" (String. (.toCharArray "hi"))
    11 (Character/digit \b 16)
    3 (Character/getNumericValue \٣)
    \ß (Character/toUpperCase \ß)
    "1bx" (str (doto (StringBuilder. "ab") (.append 1) (.setCharAt 0 \x) .reverse))))

(deftest a-long-text-is-converted-as-a-short-one-is
  (let [long-text (fn [part] (apply str (repeat 30000 part)))
        text (long-text "aé日")]
    (is (true? (= (long-text "AÉ日") (clojure.string/upper-case text))))
    (is (true? (= text (clojure.string/lower-case (long-text "AÉ日")))))
    (is (true? (= (long-text "日éa") (clojure.string/reverse text))))
    (is (= 70001 (count (format "%-70000s|" "é"))))))

(deftest a-string-that-grows-leaves-its-earlier-selves-alone
  (let [start (apply str (repeat 300 "a"))
        grown (reduce (fn [text part] (hash text) (str text part)) start ["b" 1 "é" "c"])]
    (is (= [300 "ab1éc"] [(count start) (subs grown 299)]))
    (is (= (hash (str (str start "b") 1)) (hash (reduce #(doto (str %1 %2) hash) start ["b" 1]))))))
