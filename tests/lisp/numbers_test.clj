(ns numbers-test
  (:require [clojure.math :as math]
            [clojure.test :refer [are deftest is]]))

(def highest 9223372036854775807)
(def lowest -9223372036854775808)

(deftest the-wider-kind-of-number-wins
  (are [text number] (= text (pr-str number))
    "3" (+ (int 1) (short 2))
    "3N" (+ 1 2N)
    "3N" (+ 1 (biginteger 2))
    "1N" (+ 1/2 1/2)
    "1.5M" (+ 1/2 1M)
    "1.0" (+ 1/2 0.5)
    "3.0" (* 2.0 1.5M)
    "2" (/ 6 3)
    "2N" (/ 6N 3)
    "-3/2" (/ 6 -4)))

(deftest longs-overflow-unless-told-otherwise
  (are [form] (thrown? ArithmeticException form)
    (+ highest 1)
    (- lowest)
    (* highest 2)
    (inc highest)
    (dec lowest)
    (int 3000000000))
  (is (= 9223372036854775808N (inc' highest) (-' lowest) (*' lowest -1) (/ lowest -1)))
  (is (= lowest (unchecked-inc highest) (abs lowest))))

(deftest ratios-cross-the-32-bit-line-and-come-back
  (is (= 2147483648/3 (- -2147483648/3) (+ 2147483647/3 1/3)))
  (is (= 1/3 (- 2147483648/3 2147483647/3)))
  (is (= (hash 1/3) (hash (* 1/4294967296 4294967296/3))))
  (is (= 55835135/15519504 (reduce + (map / (range 1 21)))))
  (let [terms (map / (range 1 400))]
    (is (= 0 (reduce - (reduce + terms) (reverse terms))))))

(deftest quot-rem-and-mod-differ-in-sign
  (are [text x y] (= text (pr-str ((juxt quot rem mod) x y)))
    "[-3 -1 1]" -7 2
    "[-3 1 -1]" 7 -2
    "[-3N -1N 1N]" -7N 2
    "[-3.0 -1.5 0.5]" -7.5 2
    "[-1N -3/2 1/2]" -7/2 2
    "[3.0M 1.5M 1.5M]" 10.5M 3
    "[0.0 -1.0 1.0]" -1.0 2))

(deftest doubles-print-as-in-java
  (are [text number] (= text (str number))
    "1.0" 1.0
    "-0.0" -0.0
    "1200.0" 1200.0
    "9999999.0" 9999999.0
    "1.0E7" 1e7
    "0.001" 1e-3
    "0.0125" 0.0125
    "9.9E-4" 9.9e-4
    "4.9E-324" 5e-324
    "5.629499534213122E14" 562949953421312.25
    "0.33333334" (float 1/3)
    "-Infinity" ##-Inf))

(deftest a-ratio-keeps-sixteen-digits-as-a-double
  (is (= 0.6666666666666667 (double 2/3)))
  (is (= 3.333333333333333E16 (double 100000000000000001/3))))

(deftest decimals-keep-javas-scale
  (are [text number] (= text (pr-str number))
    "0.30M" (+ 0.10M 0.20M)
    "2.50M" (/ 10.00M 4)
    "125M" (/ 1e3M 8)
    "1E+2M" (quot 1M 0.01M)
    "1E-7M" 0.0000001M
    "1.0E+10M" (bigdec 1e10)
    "0.25M" (with-precision 10 (/ 1M 4))
    "1.0E+2M" (with-precision 2 (* 99.9M 1))
    "0.66M" (with-precision 2 :rounding FLOOR (/ 2M 3))
    "1.33M" (with-precision 3 (+ 1/3 1M)))
  (is (thrown? ArithmeticException (/ 1M 3))))

(deftest equal-numbers-hash-alike
  (is (= [1072693248 0 3 -4 31 31 29 1882487352 1740791543 1069547520]
         (map hash [1.0 -0.0 1/2 -1/3 1M 1.0M 100M 100000000000000000000N (biginteger 5) (float 1.5)])))
  (is (= 1 (count (hash-set 5 5N (int 5) (biginteger 5)))))
  (is (= 3 (count (hash-set 1 1.0 1M 1.00M)))))

(deftest casts-check-their-range
  (are [form] (thrown? IllegalArgumentException form)
    (byte 128)
    (byte 127.5)
    (int 3e10)
    (long 1e30)
    (long 100000000000000000000N)
    (float 1e300)
    (char -1)
    (even? 1.0)
    (bit-and 1N 1))
  (is (= [-56 1 0] [(unchecked-byte 200) (unchecked-int 4294967297) (long ##NaN)])))

(deftest literals-come-in-many-radixes
  (is (= "(8 255N -5 1283 10/3 2 1000.0 9M)"
         (pr-str (map read-string ["010" "0xFFN" "-2r101" "36rZN" "010/3" "4/2" "1.e3" "09M"]))))
  (are [text] (thrown? Exception (read-string text))
    "08" "1/0" "2r2" "37r1" "1.2.3" "1x" "1.5N" "1/-2"))

(deftest parsers-give-nil-for-what-they-cannot-read
  (is (= [3 7 nil nil nil] (map parse-long ["+3" "007" " 1" "4.0" "99999999999999999999"])))
  (is (= [1.0 1.0 0.5 8.0 ##-Inf nil nil] (map parse-double [" 1 " "1f" ".5" "0x1p3" "-Infinity" "inf" ""]))))

(deftest a-huge-number-prints-and-reads-back
  (let [factorial (reduce *' (range 1 8001))]
    (is (= 27753 (count (str factorial))))
    (is (= factorial (bigint (str factorial))))))

(deftest math-rounds-as-java-does
  (is (= [3 -2 0 0] (map math/round [2.5 -2.5 0.49999999999999994 ##NaN])))
  (is (= [2.0 -4 1] [(math/rint 2.5) (math/floor-div -7 2) (math/floor-mod -7 2)]))
  (is (NaN? (math/pow 1 ##NaN)))
  (is (= 180.0 (math/to-degrees math/PI))))

(deftest code-compiled-under-unchecked-math-wraps-round
  (let [unchecked (fn [form] (binding [*unchecked-math* true] (eval form)))]
    (is (= [9223372036854775805 Long/MIN_VALUE -1 44 Long/MIN_VALUE]
           ((unchecked '(fn [n] [(* n 3) (inc n) (int n) (byte 300) (- (+ n 1))])) Long/MAX_VALUE)))
    (is (thrown? ArithmeticException (unchecked '(apply + [Long/MAX_VALUE 1]))))))
