(ns io-test
  (:require [clojure.edn :as edn]
            [clojure.java.io :as io]
            [clojure.test :refer [deftest is]]))

(deftest lines-and-forms-come-from-one-reader
  (is (= ["a" "b" "" nil] (with-in-str "a\r\nb\r\n\n" (vec (repeatedly 4 read-line)))))
  (is (= [[1 2] " rest" :end] (with-in-str "#_0 [1\n2] rest" [(read) (read-line) (read *in* false :end)]))))

(deftest edn-evaluates-nothing
  (is (nil? (edn/read-string "")))
  (is (= [2] (edn/read-string {:readers {'next inc}} "[#next 1]")))
  (is (thrown? RuntimeException (edn/read-string "#=(+ 1 2)"))))

(deftest files-are-written-and-read
  (let [file (java.io.File/createTempFile "falken" ".txt")]
    (spit file "é\n")
    (spit file [1] :append true)
    (is (= "é\n[1]" (slurp file)))
    (with-open [writer (io/writer file)] (.write writer "a\nb"))
    (is (= ["a" "b"] (with-open [reader (io/reader file)] (doall (line-seq reader)))))
    (is (thrown? java.io.IOException (doall (with-open [reader (io/reader file)] (line-seq reader)))))
    (io/delete-file file)
    (is (not (.exists file)))
    (is (thrown? java.io.FileNotFoundException (slurp file)))))
