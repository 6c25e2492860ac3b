;; Text: digits, anagrams, run-length encoding and formatting.
(require '[clojure.string :as str])

(defn digit-sum [n]
  (reduce + (map #(Character/digit % 10) (str n))))

(defn run-lengths [text]
  (str/join (map #(str (count %) (first %)) (partition-by identity text))))

(defn word [n]
  (apply str (map #(char (+ (int \a) (mod (quot n %) 7))) [1 7 49 343 2401 16807])))

(println (count (filter #(= 20 (digit-sum %)) (range 300000)))
         (count (nth (iterate run-lengths "1") 45))
         (count (group-by sort (map word (range 100000))))
         (count (str/join "," (map #(format "%05d" %) (range 100000)))))
