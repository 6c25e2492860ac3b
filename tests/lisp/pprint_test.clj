(ns pprint-test
  (:require [clojure.pprint :as pp]
            [clojure.string :as str]
            [clojure.test :refer [are deftest is]]))

(defn lines [x margin & options]
  (str/split-lines (apply pp/write x :stream nil :right-margin margin options)))

(deftest a-collection-breaks-everywhere-or-nowhere
  (are [x margin expected] (= expected (lines x margin))
    [1 2 3] 7 ["[1 2 3]"]
    [1 2 3] 6 ["[1" " 2" " 3]"]
    [[1 2] [3 4]] 10 ["[[1 2]" " [3 4]]"]
    {:a 1, :bb [1 2 3]} 12 ["{:a 1," " :bb" " [1 2 3]}"]
    ''(a @b) 20 ["'(a @b)"]))

(deftest printing-options
  (is (= ["[[1 #] 3 ...]"] (lines [[1 [2]] 3 4] 72 :length 2 :level 2)))
  (is (= ["[#xff]"] (lines [255] 72 :base 16 :radix true))))

(deftest code-is-indented-as-code
  (is (= ["(defn area [width height]" "  (let [both (* width height)]" "    (println both)" "    both))"]
         (lines '(defn area [width height] (let [both (* width height)] (println both) both))
                40 :dispatch pp/code-dispatch :miser-width nil))))

(deftest a-dispatch-function-may-fill-lines
  (let [fill (fn [numbers]
               (pp/pprint-logical-block :prefix "<" :suffix ">"
                 (doseq [n numbers] (print (str n " ")) (pp/pprint-newline :fill))
                 (print "end")))]
    (is (= ["<0 1 2 3" " 4 5 6 7" " end>"] (lines (range 8) 10 :dispatch fill :miser-width nil)))))

(deftest tables-align-right
  (is (= ["" "| :n | :count |" "|----+--------|" "| 10 |    724 |" "|  1 |        |"]
         (str/split-lines (with-out-str (pp/print-table [{:n 10, :count 724} {:n 1}]))))))

(deftest cl-format-directives
  (are [expected control args] (= expected (apply pp/cl-format nil control args))
    "a \"b\" c  |  d" "~A ~S ~3A|~3@A" ["a" "b" "c" "d"]
    "007 1,234 +5" "~3,'0D ~:D ~@D" [7 1234 5]
    "00000101 ff 101" "~8,'0B ~X ~3R" [5 255 10]
    "minus one million, twenty-one" "~R" [-1000021]
    "twelfth, twentieth" "~:R, ~:R" [12 20]
    "MCMXCIV IIII" "~@R ~:@R" [1994 4]
    "1 pony, 2 cats" "~D pon~:@P, ~D cat~:P" [1 2]
    "2.68   1.5 0.50 1.00E+1" "~,2F ~5F ~$ ~,2E" [2.675 1.5 0.5 9.999]
    "1, 2, and 3" "~{~A~#[~;, and ~:;, ~]~}" [[1 2 3]]
    "1=2 3=4" "~:{~A=~A~:^ ~}" [[[1 2] [3 4]]]
    "Twenty-one" "~@(~R~)" [21]
    "b no <2>" "~[a~;b~] ~:[no~;yes~] ~@[<~A>~]~@[<~A>~]" [1 false nil 2]
    "a    b" "a~5Tb" []
    "a      b" "~8<a~;b~>" []
    "  1 1" "~vD ~:*~D" [3 1]))

(deftest cl-format-refuses-what-it-cannot-follow
  (are [control args] (thrown? Exception (apply pp/cl-format nil control args))
    "~A" [], "~Q" [], "~{a" [[]], "~{a~}" [[1]]))
