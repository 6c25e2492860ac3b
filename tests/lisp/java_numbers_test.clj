(ns java-numbers-test
  (:require [clojure.test :refer [are deftest is]])
  (:import (java.math MathContext RoundingMode)
           (java.util Random)))

(deftest math-keeps-the-kind-of-its-argument
  (is (= "[3 2.5 2 1.5 3 -1.0 7 0.5]"
         (pr-str [(Math/abs -3) (Math/abs -2.5) (Math/max 1 2) (Math/min 1.5 2.5) (Math/round 2.5)
                  (Math/signum -4.0) (Math/floorMod -1 8) (Math/sqrt 1/4)]))))

(deftest an-overloaded-method-converts-nothing
  (are [f x] (thrown? IllegalArgumentException (f x))
    #(Math/abs %) 1/2
    #(Math/abs %) 1N
    #(Math/round %) 5
    #(Integer. %) \1
    #(BigInteger. %) 5))

(deftest integers-go-to-text-and-back
  (is (= [-42 255 5 -1 31] [(Integer/parseInt "-42") (Integer/parseInt "ff" 16) (Long/parseLong "101" 2)
                            (Long/parseUnsignedLong "18446744073709551615") (Integer/decode "0x1F")]))
  (is (= ["ffffffff" "-ff" "1010"] [(Integer/toHexString -1) (Long/toString -255 16) (Long/toBinaryString 10)]))
  (are [text] (thrown? NumberFormatException (Integer/parseInt text))
    "" " 1" "1.0" "3000000000" nil))

(deftest big-integers-do-number-theory
  (let [mersenne (.subtract (.pow BigInteger/TWO 127) BigInteger/ONE)]
    (is (.isProbablePrime mersenne 20))
    (is (not (.isProbablePrime (biginteger 3215031751) 20)))
    (is (= 13043817825332782212 (.sqrt mersenne))))
  (is (= [2 3 5 7 11 13] (rest (take 7 (iterate #(.nextProbablePrime %) BigInteger/ZERO)))))
  (is (= 1861 (.nextProbablePrime (biginteger 1847))))
  (is (= 445 (.modPow (biginteger 4) (biginteger 13) (biginteger 497))))
  (is (= 3 (.modInverse (biginteger 2) (biginteger 5))))
  (let [root (.pow (biginteger 7) 2000)]
    (is (= (dec root) (.sqrt (biginteger (dec (* root root)))))))
  (is (thrown? ArithmeticException (.modInverse (biginteger 2) (biginteger 4)))))

(deftest decimals-round-as-they-are-told
  (are [text decimal] (= text (str decimal))
    "2.68" (.setScale 2.675M 2 RoundingMode/HALF_EVEN)
    "1.6" (.setScale 1.55M 1 BigDecimal/ROUND_HALF_UP)
    "0.333" (.divide 1M 3M 3 RoundingMode/DOWN)
    "0.67" (.divide 2M 3M (MathContext. 2))
    "1E+2" (.stripTrailingZeros 100.0M)
    "1.414214" (.sqrt 2M MathContext/DECIMAL32)
    "2.0" (.sqrt 4.00M MathContext/DECIMAL32)
    "0.1000000000000000055511151231257827021181583404541015625" (BigDecimal. 0.1))
  (is (thrown? ArithmeticException (.setScale 1.55M 1))))

(deftest a-seed-gives-the-jvms-numbers
  (let [r (Random. 42)]
    (is (= [-1170105035 3 13 884324181205335268 53 0.7077105889551186 -0.8761154839986063
            -0.10449443722947346 false (float 0.275748) 3.4521288025121066 4]
           [(.nextInt r) (.nextInt r 10) (.nextInt r 5 15) (.nextLong r) (.nextLong r 100) (.nextDouble r)
            (.nextGaussian r) (.nextGaussian r) (.nextBoolean r) (.nextFloat r) (.nextDouble r 5.0)
            (.nextInt r 0 16)])))
  (let [r (Random. 7)]
    (is (= [11 -1552468968 10 52] [(.nextInt r 5 15) (.nextInt r -2000000000 2000000000) (.nextInt r 0 16)
                                   (.nextLong r 100)]))))
