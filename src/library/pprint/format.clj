;; Common Lisp's `format`.
;;
;; A control string is parsed into strings and directives. Running one takes
;; arguments from a cursor, a volatile of {:args vector, :at index}, and gives
;; :stop or :stop-all when a ~^ has fired.

(defn- format-error
  "Throws the error for a control string that cannot be followed."
  [& words]
  (throw (RuntimeException. (apply str words))))

(defn- parse-params
  "The parameters of a directive: numbers, characters, :next for V, :left for #."
  [text]
  (for [[_ param] (re-seq #"(?s)('.|[^,]*)," (str text ","))]
    (case (first param)
      nil nil
      \' (second param)
      (\v \V) :next
      \# :left
      (parse-long param))))

(defn- split-directives
  "The strings and directives of a control string, not yet nested."
  [control]
  (for [[text params flags letter blanks]
        (re-seq #"(?s)~((?:'.|[-+]?\d+|[vV#,])*)([:@]*)(\n|.?)((?<=\n)[ \t]*)?|[^~]+" control)
        :let [colon? (str/includes? (str flags) ":")
              at? (str/includes? (str flags) "@")]]
    (case letter
      nil text
      "" (format-error "Format string ended in the middle of a directive")
      "\n" (str (when at? "\n") (when colon? blanks))
      {:letter (first (str/upper-case letter)), :params (parse-params params), :colon? colon?, :at? at?})))

(defn- nest
  "Reads parts up to the directive `closer`. Gives a map of the :clauses between
  the ~; directives, those :separators, the :closer, and the parts :left over."
  [parts closer]
  (loop [[part & more] parts, clause [], clauses [], separators []]
    (let [letter (:letter part)]
      (cond
        (and (nil? part) closer) (format-error "No closing bracket found: ~" closer " is missing")
        (or (nil? part) (and closer (= letter closer)))
        {:clauses (conj clauses clause), :separators separators, :closer part, :left more}
        (and closer (= letter \;)) (recur more [] (conj clauses clause) (conj separators part))
        :else (if-let [inner (some->> letter {\( \), \[ \], \{ \}, \< \>} (nest more))]
                (recur (:left inner) (conj clause (merge part inner)) clauses separators)
                (recur more (conj clause part) clauses separators))))))

(defn- parse-control
  "The parts of a control string."
  [control]
  (first (:clauses (nest (split-directives control) nil))))

(defn- cursor-over
  "A cursor at the first of `args`."
  [args]
  (volatile! {:args (vec args), :at 0}))

(defn- args-left
  "How many arguments the cursor has yet to pass."
  [cursor]
  (- (count (:args @cursor)) (:at @cursor)))

(defn- move!
  "Moves the cursor by `steps`."
  [cursor steps]
  (vswap! cursor update :at + steps)
  nil)

(defn- next-arg!
  "Takes an argument."
  [cursor]
  (when-not (pos? (args-left cursor))
    (throw (Exception. "Not enough arguments for format definition")))
  (let [{:keys [args at]} @cursor]
    (move! cursor 1)
    (nth args at)))

(defn- run-parts
  "Runs the parts until a ~^ stops them."
  [parts cursor]
  (some (fn [part]
          (if (string? part)
            (do (emit part) nil)
            (let [params (mapv #(case % :next (next-arg! cursor) :left (args-left cursor) %)
                               (:params part))]
              (#{:stop :stop-all} (run-directive (assoc part :params params) cursor)))))
        parts))

(defn- padded
  "The text of a ~A or ~S, filled up as its parameters ask."
  [text {[width step least filler] :params, at? :at?}]
  (let [size (first (drop-while #(< (+ % (count text)) (or width 0))
                                (iterate #(+ % (max 1 (or step 1))) (or least 0))))
        padding (pad-left "" size filler)]
    (if at? (str padding text) (str text padding))))

(defn- whole-number
  "The text of a ~D or its like."
  [x base [width filler comma group] {:keys [colon? at?]}]
  (pad-left (if (and (number? x) (not (NaN? x)) (not (infinite? x)) (== x (bigint x)))
              (integer-text x base at? (when colon? (or comma \,)) (or group 3))
              (print-str x))
            width filler))

(defn- radix-number
  "The text of a ~R."
  [x {[base & params] :params, :keys [colon? at?] :as directive}]
  (cond base (whole-number x base params directive)
        at? (roman x (not colon?))
        colon? (ordinal x)
        :else (cardinal x)))

(defn- character
  "The text of a ~C."
  [c {:keys [colon? at?]}]
  (cond colon? ({\backspace "Backspace", \tab "Tab", \newline "Newline", \return "Return", \space "Space"} c c)
        at? (pr-str c)
        :else (print-str c)))

(defn- tabulation
  "The spaces of a ~T."
  [{[target step] :params, at? :at?}]
  (let [[column target step] [(or (current-column) 0) (or target 1) (or step 1)]]
    (spaces (cond at? (+ target (if (pos? step) (mod (- (+ column target)) step) 0))
                  (< column target) (- target column)
                  (zero? step) 0
                  :else (- step (rem (- column target) step))))))

(defn- captured
  "The text that the parts print, and whether a ~^ stopped them."
  [parts cursor]
  (binding [*out* (java.io.StringWriter.)]
    (let [stop (run-parts parts cursor)]
      [(str *out*) stop])))

(defn- run-case-change
  "Runs a ~( ~)."
  [{:keys [clauses colon? at?]} cursor]
  (let [[text stop] (captured (first clauses) cursor)
        lower (str/lower-case text)]
    (emit (cond (and colon? at?) (str/upper-case text)
                colon? (str/replace lower #"\b\w" str/upper-case)
                at? (str/replace-first lower #"\S" str/upper-case)
                :else lower))
    stop))

(defn- run-choice
  "Runs a ~[ ~]."
  [{:keys [clauses separators params colon? at?]} cursor]
  (let [choice (or (first params) (next-arg! cursor))]
    (run-parts (cond colon? (get clauses (if choice 1 0))
                     at? (when choice (move! cursor -1) (first clauses))
                     :else (get clauses choice (when (:colon? (peek separators)) (peek clauses))))
               cursor)))

(defn- run-iteration
  "Runs a ~{ ~}."
  [{[limit] :params, :keys [clauses closer colon? at?]} cursor]
  (let [body (or (seq (first clauses)) (parse-control (next-arg! cursor)))
        items (if at? cursor (cursor-over (next-arg! cursor)))]
    (loop [round 0]
      (when (and (or (pos? (args-left items)) (and (zero? round) (:colon? closer)))
                 (or (nil? limit) (< round limit)))
        (let [before (args-left items)
              stop (if colon?
                     (let [row (cursor-over (when (pos? before) (next-arg! items)))]
                       (vswap! row assoc :rows items)
                       (#{:stop-all} (run-parts body row)))
                     (run-parts body items))]
          (when (and (not stop) (not limit) (pos? before) (= before (args-left items)))
            (format-error "~{ construct not consuming any arguments: Infinite loop!"))
          (when-not stop (recur (inc round))))))))

(defn- run-escape
  "Runs a ~^."
  [{:keys [params colon?]} cursor]
  (let [params (remove nil? params)]
    (when (case (count params)
            0 (zero? (args-left (if colon? (:rows @cursor cursor) cursor)))
            1 (= 0 (first params))
            2 (apply = params)
            (apply <= params))
      (if colon? :stop-all :stop))))

(defn- run-justification
  "Runs a ~< ~>, which spreads its clauses over a width."
  [{[width step least filler] :params, :keys [clauses colon? at?]} cursor]
  (let [texts (reduce (fn [texts clause]
                        (let [[text stop] (captured clause cursor)]
                          (if stop (reduced texts) (conj texts text))))
                      [] clauses)
        texts (concat (when (or colon? (and (not at?) (< (count texts) 2))) [""]) texts (when at? [""]))
        gaps (max 1 (dec (count texts)))
        used (count (apply str texts))
        needed (+ used (* gaps (or least 0)))
        room (- (first (drop-while #(< % needed) (iterate #(+ % (max 1 (or step 1))) (or width 0)))) used)]
    (emit (first texts))
    (doseq [[i text] (map-indexed vector (rest texts))]
      (emit (str (pad-left "" (+ (quot room gaps) (if (< i (rem room gaps)) 1 0)) filler) text)))))

(defn- run-block
  "Runs a ~< ~:>, which is a block of pretty printing."
  [{:keys [clauses colon? at?]} cursor]
  (let [[prefix body suffix] (if (next clauses) clauses [nil (first clauses)])
        items (if at? cursor (cursor-over (next-arg! cursor)))]
    (lay-out (or (current-column) 0)
             #(pprint-logical-block :prefix (if prefix (apply str prefix) (when colon? "("))
                                    :suffix (if suffix (apply str suffix) (when colon? ")"))
                (run-parts body items)))))

(defn- run-directive
  "Runs one directive, whose parameters are known."
  [{:keys [letter params colon? at?] :as directive} cursor]
  (let [arg! #(next-arg! cursor)
        n (first params)
        repeated #(emit (pad-left "" (or n 1) %))]
    (case letter
      (\A \S) (let [x (arg!)]
                (emit (padded (cond (based? x) (in-print-base x) (= letter \A) (print-str x) :else (pr-str x))
                              directive)))
      (\D \B \O \X) (emit (whole-number (arg!) ({\D 10, \B 2, \O 8, \X 16} letter) params directive))
      \R (emit (radix-number (arg!) directive))
      \P (do (when colon? (move! cursor -1))
             (emit (if (= 1 (arg!)) (when at? "y") (if at? "ies" "s"))))
      \C (emit (character (arg!) directive))
      \F (emit (fixed-text (arg!) params at?))
      \E (emit (exponential-text (arg!) params at?))
      \G (emit (general-text (arg!) params at?))
      \$ (emit (money-text (arg!) params at? colon?))
      \% (repeated \newline)
      \& (emit (pad-left "" (- (or n 1) (if (= 0 (current-column)) 1 0)) \newline))
      \| (repeated \formfeed)
      \~ (repeated \~)
      \T (emit (tabulation directive))
      \* (move! cursor (cond at? (- (or n 0) (:at @cursor)) colon? (- (or n 1)) :else (or n 1)))
      \? (let [parts (parse-control (arg!))]
           (run-parts parts (if at? cursor (cursor-over (arg!))))
           nil)
      \( (run-case-change directive cursor)
      \[ (run-choice directive cursor)
      \{ (run-iteration directive cursor)
      \^ (run-escape directive cursor)
      \< (if (:colon? (:closer directive)) (run-block directive cursor) (run-justification directive cursor))
      \W (lay-out (or (current-column) 0) #(write-out (arg!)))
      \_ (pprint-newline (cond (and colon? at?) :mandatory colon? :fill at? :miser :else :linear))
      \I (pprint-indent (if colon? :current :block) (or n 0))
      (format-error "Directive \"" letter "\" is undefined"))))

(defn cl-format
  "Formats `args` by a control string in the style of Common Lisp. `writer` is a
  writer, true for *out*, or nil to get a string. Among the directives: ~A and ~S
  print a value, ~D ~B ~O ~X an integer, ~R a number in words, ~@R a Roman one, ~F
  ~E ~$ a decimal one, ~P a plural, ~% ends the line, ~{ ~} repeats for each item,
  ~^ stops after the last, ~[ ~] chooses, and ~( ~) changes case.

  (clojure.pprint/cl-format nil \"~R queen~:P: ~{~A~^, ~}\" 2 [1 3]) => \"two queens: 1, 3\""
  [writer format-in & args]
  (let [parts (parse-control format-in)
        cursor (cursor-over args)]
    (printing-to writer #(if (recording?)
                           (run-parts parts cursor)
                           (emit (first (captured parts cursor)))))))

(defmacro formatter
  "Makes a function of a writer and arguments that calls `cl-format`."
  [format-in]
  `(let [control# ~format-in]
     (fn [writer# & args#] (apply cl-format writer# control# args#))))

(defmacro formatter-out
  "Makes a function of arguments that calls `cl-format` on *out*."
  [format-in]
  `(partial cl-format true ~format-in))
