(ns clojure.pprint
  "Prints data over several lines so that it is easy to read, prints tables, and
  has Common Lisp's `format`."
  (:require [clojure.string :as str]))

;; Printing takes two passes. The first records tokens: text, the starts and
;; ends of blocks, and the places where a line may break. The second decides on
;; each break from the width of the text that follows it.

(def ^:dynamic *print-right-margin*
  "The column that pretty printing tries to stay short of, or nil for no limit."
  72)

(def ^:dynamic *print-miser-width*
  "A block that starts within this many columns of the margin also breaks at its
  :miser places. With nil, none does."
  40)

(def ^:private ^:dynamic *recording*
  "The first pass that is under way: its :writer, and volatiles for the :tokens,
  the :depth of blocks, and the :length so far of the innermost."
  nil)

(defn- emit
  "Writes a string to *out*."
  [text]
  (.write *out* (str text)))

(defn- recording?
  "True when what is written to *out* is being recorded for a layout."
  []
  (identical? *out* (:writer *recording*)))

(defn- text-tokens
  "Tokens for text, which may hold line ends of its own."
  [text]
  (if (str/includes? text "\n")
    (interpose {:kind :line-end} (mapcat text-tokens (str/split text #"\n" -1)))
    [{:kind :text, :text text}]))

(defn- record!
  "Records the text written since the last token, and then `token`."
  [token]
  (let [{:keys [writer tokens]} *recording*
        text (falken.internal/take-text! writer)]
    (when (seq text) (vswap! tokens into (text-tokens text)))
    (vswap! tokens conj token)
    nil))

(defn- measure
  "Gives each break three widths: of the text up to the next break of this block
  or one around it (:next), of one around it only (:section), and up to the end
  of the line (:rest). Works backwards, with a [section next] pair of positions
  for each open block."
  [tokens]
  (loop [tokens (rseq tokens), at 0, blocks '([0 0]), measured ()]
    (if-let [{:keys [kind text] :as token} (first tokens)]
      (let [[section following] (peek blocks)
            more (next tokens)
            before (+ at (count text))]
        (case kind
          :end (recur more before (conj blocks [following following]) (conj measured token))
          :start (recur more before (pop blocks) (conj measured token))
          :line-end (recur more 0 (into () (map (constantly [0 0])) blocks) (conj measured token))
          :break (recur more at (conj (pop blocks) [section at])
                        (conj measured
                              (assoc token :section (- at section) :next (- at following) :rest at)))
          (recur more before blocks (conj measured token))))
      measured)))

(defn- break?
  "True when the line must end at the break `token`, reached at `column`."
  [{:keys [style] :as token} {:keys [start broken? inner-broken?]} column]
  (let [margin *print-right-margin*
        too-wide? (fn [width] (and margin (>= (+ column (width token)) margin)))
        linear? (or broken? (too-wide? :section))
        miser? (and linear? margin *print-miser-width* (>= start (- margin *print-miser-width*)))]
    (cond (= style :mandatory) true
          (not (too-wide? :rest)) (and broken? (not= style :fill))
          (= style :linear) linear?
          (= style :miser) miser?
          :else (or inner-broken? (too-wide? :next) miser?))))

(defn- after-break
  "The open blocks, once a line has ended in the innermost."
  [blocks]
  (apply list
         (assoc (peek blocks) :broken? true :inner-broken? false)
         (map #(assoc % :broken? true :inner-broken? true) (pop blocks))))

(defn- spaces
  "A string of `n` spaces."
  [n]
  (apply str (repeat n \space)))

(defn- render
  "Writes measured tokens to *out*, from `column` on, and gives the last column.
  Spaces at the end of a text are held back, since a break drops them."
  [tokens column]
  (loop [tokens (seq tokens), column column, held "", blocks (list {:start 0, :indent 0})]
    (if-let [{:keys [kind text] :as token} (first tokens)]
      (let [block (peek blocks)
            more (next tokens)]
        (if (and (= kind :break) (break? token block column))
          (let [margin (str (:line-prefix block))
                lead (str margin (spaces (- (:indent block) (count margin))))]
            (emit (str "\n" lead))
            (recur more (count lead) "" (after-break blocks)))
          (let [shown (if (= kind :text) (str/trimr text) text)
                column (+ column (count held) (count shown))]
            (emit (str held shown))
            (case kind
              :text (recur more column (subs text (count shown)) blocks)
              :start (recur more column ""
                            (conj blocks {:start column, :indent column, :line-prefix (:line-prefix token)}))
              :end (recur more column "" (pop blocks))
              :indent (let [from (if (= :block (:from token)) (:start block) column)]
                        (recur more column "" (conj (pop blocks) (assoc block :indent (+ from (:by token))))))
              :line-end (do (emit (str "\n" (:line-prefix block)))
                            (recur more (count (:line-prefix block)) "" blocks))
              (recur more column "" blocks)))))
      column)))

(defn- lay-out
  "Calls `print-parts`, and writes what it printed with the line breaks chosen,
  as if starting at `column`. Gives the last column, or nil when this is part of a
  larger layout."
  [column print-parts]
  (if (recording?)
    (do (print-parts) nil)
    (let [writer (java.io.StringWriter.)
          tokens (volatile! [])]
      (binding [*out* writer
                *recording* {:writer writer, :tokens tokens, :depth (volatile! 0), :length (volatile! nil)}]
        (print-parts)
        (record! {:kind :finish}))
      (render (measure @tokens) column))))

(defn- in-block
  "Calls `print-parts` inside a block, or prints # when that is too deep."
  [{:keys [prefix per-line-prefix suffix]} print-parts]
  (lay-out 0 (fn []
               (let [{:keys [depth length]} *recording*
                     outer-length @length]
                 (if (and *print-level* (>= @depth *print-level*))
                   (emit "#")
                   (do (record! {:kind :start, :text prefix, :line-prefix per-line-prefix})
                       (vswap! depth inc)
                       (vreset! length 0)
                       (print-parts)
                       (vreset! length outer-length)
                       (vswap! depth dec)
                       (record! {:kind :end, :text suffix}))))))
  nil)

(defmacro pprint-logical-block
  "Runs the body, whose output forms one block: its lines start in one column.
  The options :prefix, :per-line-prefix and :suffix, each with a string, may come
  first. For use in a dispatch function."
  {:arglists '([options* body])}
  [& args]
  (let [options (take-while (comp #{:prefix :per-line-prefix :suffix} first) (partition 2 args))]
    `(#'in-block ~(into {} (map vec) options) (fn [] ~@(drop (* 2 (count options)) args)))))

(defn- check-choice
  "Throws unless `choice` is in the set `choices`."
  [choice choices]
  (when-not (choices choice)
    (throw (IllegalArgumentException. (str "Bad argument: " choice ". It must be one of " choices)))))

(defn pprint-newline
  "Marks a place where the line may end. A block breaks at all of its :linear
  places or at none, at a :fill place when the next part would not fit, at a :miser
  place when room is short, and always at a :mandatory one."
  [kind]
  (check-choice kind #{:linear :miser :fill :mandatory})
  (when (recording?) (record! {:kind :break, :style kind})))

(defn pprint-indent
  "Makes the block's later lines start `n` columns after its own start (:block),
  or after the present column (:current)."
  [relative-to n]
  (check-choice relative-to #{:block :current})
  (when (recording?) (record! {:kind :indent, :from relative-to, :by n})))

(defmacro print-length-loop
  "Like `loop`, but prints ... and stops after *print-length* rounds. For use in
  a dispatch function."
  [bindings & body]
  `(let [rounds# (volatile! 0)]
     (loop ~bindings
       (if (and *print-length* (> (vswap! rounds# inc) *print-length*))
         (.write *out* "...")
         (do ~@body)))))

(defn- current-column
  "The column that *out* has reached, when it is a string writer, or else nil."
  []
  (when (instance? java.io.StringWriter *out*)
    (let [text (str *out*)]
      (- (count text) (inc (or (str/last-index-of text "\n") -1))))))

(defn fresh-line
  "Ends the line, unless *out* is known to be at the start of one."
  []
  (when-not (and (recording?) (= 0 (current-column)))
    (newline)))

(defn get-pretty-writer
  "Gives `writer`: in falken any writer serves for pretty printing."
  [writer]
  writer)
