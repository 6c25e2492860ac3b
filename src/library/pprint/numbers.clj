;; Numbers as `cl-format` writes them: in any base, in words, and rounded.

(defn- digits-in
  "The digits of the natural number `n` in `base`."
  [base n]
  (.toString (biginteger n) (int base)))

(defn- pad-left
  "The text, filled up in front with `filler` to `width`."
  [text width filler]
  (str (apply str (repeat (- (or width 0) (count text)) (or filler \space))) text))

(defn- integer-text
  "An integer in `base`, with a plus sign if `signed?`, and with `comma`, unless it
  is nil, between groups of `group` digits."
  [n base signed? comma group]
  (let [digits (digits-in base (abs (bigint n)))]
    (str (cond (neg? n) "-" signed? "+")
         (if comma
           (str/join comma (reverse (map #(apply str (reverse %)) (partition-all group (reverse digits)))))
           digits))))

(def ^:private small-words
  "The words for 0 to 19."
  (str/split (str "zero one two three four five six seven eight nine ten eleven twelve thirteen "
                  "fourteen fifteen sixteen seventeen eighteen nineteen")
             #" "))

(def ^:private tens-words
  "The words for the multiples of ten, by their first digit."
  [nil nil "twenty" "thirty" "forty" "fifty" "sixty" "seventy" "eighty" "ninety"])

(def ^:private scale-words
  "The words for the powers of a thousand."
  (into [nil "thousand"]
        (map #(str % "illion"))
        (str/split (str "m b tr quadr quint sext sept oct non dec undec duodec tredec quattuordec "
                        "quindec sexdec septendec octodec novemdec vigint")
                   #" ")))

(defn- hundreds-in-words
  "A number from 1 to 999 in English."
  [n]
  (let [in-front-of-rest (fn [word joint unit]
                           (str word (when (pos? (rem n unit))
                                       (str joint (hundreds-in-words (rem n unit))))))]
    (cond (< n 20) (small-words n)
          (< n 100) (in-front-of-rest (tens-words (quot n 10)) "-" 10)
          :else (in-front-of-rest (str (small-words (quot n 100)) " hundred") " " 100))))

(defn- cardinal
  "An integer in English, or in digits when it is too large to have a name."
  [n]
  (let [groups (map #(long (rem % 1000)) (take-while pos? (iterate #(quot % 1000) (abs (bigint n)))))
        words (fn [group scale]
                (when (pos? group) (str (hundreds-in-words group) (some->> scale (str " ")))))]
    (cond (zero? n) "zero"
          (> (count groups) (count scale-words)) (integer-text n 10 false \, 3)
          :else (str (when (neg? n) "minus ")
                     (str/join ", " (reverse (remove nil? (map words groups scale-words))))))))

(defn- ordinal
  "An integer in English, as a place in a row."
  [n]
  (let [irregular {"one" "first", "two" "second", "three" "third", "five" "fifth"
                   "eight" "eighth", "nine" "ninth", "twelve" "twelfth"}]
    (str/replace (cardinal n) #"\w+$" #(irregular % (str (str/replace % #"y$" "ie") "th")))))

(defn- roman
  "An integer from 1 to 3999 in Roman numerals, with IV and the like if
  `subtract?`. Any other is written in digits."
  [n subtract?]
  (if (< 0 n 4000)
    (let [values (cond->> [[1000 "M"] [900 "CM"] [500 "D"] [400 "CD"] [100 "C"] [90 "XC"] [50 "L"]
                           [40 "XL"] [10 "X"] [9 "IX"] [5 "V"] [4 "IV"] [1 "I"]]
                   (not subtract?) (take-nth 2))]
      (second (reduce (fn [[left text] [value letters]]
                        [(rem left value) (apply str text (repeat (quot left value) letters))])
                      [n ""]
                      values)))
    (integer-text n 10 false \, 3)))

(defn- ten-to
  "Ten to the power of the integer `n`, exactly."
  [n]
  (if (neg? n) (/ (ten-to (- n))) (reduce * 1N (repeat n 10))))

(defn- magnitude
  "The size of `x` as an exact number that has finitely many decimals."
  [x]
  (abs (*' 1N (rationalize (if (ratio? x) (double x) x)))))

(defn- decimals-needed
  "How many decimals show the exact number `size` in full, but at least one."
  [size]
  (max 1 (count (take-while ratio? (iterate #(* 10 %) size)))))

(defn- rounded
  "The digits before and after the point of `size`, rounded to `places`."
  [size places]
  (let [digits (pad-left (str (bigint (+ (* size (ten-to places)) 1/2))) (inc places) \0)
        point (- (count digits) places)]
    [(subs digits 0 point) (subs digits point)]))

(defn- sign-of
  "The sign to write in front of `x`."
  [x signed?]
  (cond (neg? x) "-" signed? "+" :else ""))

(defn- fit
  "The text filled up to `width`, or a row of `overflow` when it is too long."
  [text width overflow filler]
  (if (and width overflow (> (count text) width))
    (pad-left "" width overflow)
    (pad-left text width filler)))

(defn- fixed-text
  "A number for ~F."
  [x [width places scale overflow filler] signed?]
  (let [size (* (magnitude x) (ten-to (or scale 0)))
        sign (sign-of x signed?)
        room (when width (- width (count sign) 1 (if (< size 1) 0 (count (str (bigint size))))))
        [whole fraction] (rounded size (or places (cond-> (decimals-needed size) room (min (max room 0)))))
        text (str sign whole "." fraction)]
    (fit (if (and width (= "0" whole) (> (count text) width)) (str sign "." fraction) text)
         width overflow filler)))

(defn- exponent-of
  "The power of ten of the first digit of `size`."
  [size]
  (cond (zero? size) 0
        (>= size 1) (dec (count (str (bigint size))))
        :else (- (count (take-while #(< % 1) (iterate #(* 10 %) size))))))

(defn- exponential-text
  "A number for ~E."
  [x [width places exponent-width scale overflow filler letter] signed?]
  (let [scale (or scale 1)
        size (magnitude x)
        ;; Rounding may carry into one more digit.
        carry (if places (* 1/2 (ten-to (- (exponent-of size) places))) 0)
        exponent (- (exponent-of (+ size carry)) (dec scale))
        mantissa (/ size (ten-to exponent))
        [whole fraction] (rounded mantissa (if places
                                             (- places (max 0 (dec scale)))
                                             (decimals-needed mantissa)))]
    (fit (str (sign-of x signed?) whole "." fraction (or letter \E) (sign-of exponent true)
              (pad-left (str (abs exponent)) exponent-width \0))
         width overflow filler)))

(defn- general-text
  "A number for ~G: as for ~F when it is of moderate size, and else as for ~E."
  [x [width places exponent-width _ overflow filler :as params] signed?]
  (let [size (magnitude x)
        whole-digits (if (zero? size) 0 (inc (exponent-of size)))
        blank (+ 2 (or exponent-width 2))
        decimals (- (or places (max (count (str/replace (str x) #"E.*|\D" "")) (min whole-digits 7)))
                    whole-digits)]
    (if (and (>= whole-digits 0) (>= decimals 0))
      (str (fixed-text x [(some-> width (- blank)) decimals 0 overflow filler] signed?) (spaces blank))
      (exponential-text x params signed?))))

(defn- money-text
  "A number for ~$."
  [x [places whole-width width filler] signed? sign-first?]
  (let [[whole fraction] (rounded (magnitude x) (or places 2))
        sign (sign-of x signed?)
        digits (str (pad-left whole whole-width \0) "." fraction)]
    (if sign-first?
      (str sign (pad-left digits (- (or width 0) (count sign)) filler))
      (pad-left (str sign digits) width filler))))
