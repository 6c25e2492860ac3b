;; The macros for state and concurrency, and the functions that are built on futures and agents.

(defmacro vswap!
  "Sets the volatile to (f its-value args...), and returns that."
  [vol f & args]
  `(let [volatile# ~vol]
     (vreset! volatile# (~f (deref volatile#) ~@args))))

(defmacro delay
  "Puts off the body until `deref` or `force` first asks for its value, which is
  then kept.

  (let [d (delay (+ 1 2))] @d) => 3"
  [& body]
  (list `falken.internal/delay-call (list* (with-meta 'fn* {:once true}) [] body)))

(defmacro future
  "Runs the body in the background. `deref` waits for its value. In falken
  futures take turns on one core, so they make no computation faster.

  (deref (future (+ 1 2))) => 3"
  [& body]
  (list `future-call (list* (with-meta 'fn* {:once true}) [] body)))

(defmacro locking
  "Runs the body once no other future or thread is inside a `locking` of `x`."
  [x & body]
  `(falken.internal/locking-call ~x (fn [] (do ~@body))))

(defmacro dosync
  "Runs the body as a transaction: the refs that it changes all change together at
  its end or, if it throws, not at all.

  (let [r (ref 0)] (dosync (alter r + 5) (alter r dec))) => 4"
  [& exprs]
  `(falken.internal/in-transaction (fn [] (do ~@exprs))))

(defmacro sync
  "Like `dosync`. The first argument is ignored."
  [flags-ignored-for-now & body]
  `(dosync ~@body))

(defmacro io!
  "Runs the body, but throws an exception if that would be inside a transaction. A
  string at the start of the body is the exception's message."
  [& body]
  (let [message (when (string? (first body)) (first body))]
    `(if (falken.internal/in-transaction?)
       (throw (IllegalStateException. ~(or message "I/O in transaction")))
       (do ~@(if message (rest body) body)))))

(defn pmap
  "Like `map`, but each call is a future, and a few are started ahead of need. In
  falken that overlaps their waiting, and makes no computation faster.

  (pmap inc [1 2 3]) => (2 3 4)"
  ([f coll]
   (let [futures (map (fn [item] (future (f item))) coll)]
     (map (fn [due _started] @due)
          futures
          (concat (drop 10 futures) (repeat nil)))))
  ([f coll & colls]
   (pmap (fn [items] (apply f items)) (apply map vector coll colls))))

(defn pcalls
  "A lazy sequence of what each function returns, computed as by `pmap`."
  [& fns]
  (pmap (fn [f] (f)) fns))

(defmacro pvalues
  "A lazy sequence of the values of the expressions, computed as by `pmap`."
  [& exprs]
  (cons `pcalls (map (fn [expr] `(fn [] ~expr)) exprs)))

(defn seque
  "The items of `s`, of which the next `n`, or 100, are realised in the background."
  ([s] (seque 100 s))
  ([n s]
   (let [ahead (future (into [] (take (max n 1)) s))]
     (lazy-seq
      (when (seq @ahead)
        (concat @ahead (seque n (drop (count @ahead) s))))))))

(def ^:dynamic *agent*
  "The agent whose action is running, or nil."
  nil)

(defn send-off
  "Like `send`. On the JVM it is the one for actions that sleep or wait."
  [a f & args]
  (apply send a f args))

(defn- catch-up
  "For each agent, a promise that is delivered once it has done all that was sent so far."
  [agents]
  (io! "await in transaction"
    (when *agent*
      (throw (Exception. "Can't await in agent action")))
    (mapv (fn [a]
            (let [done (promise)]
              (send a (fn [state] (deliver done true) state))
              done))
          agents)))

(defn await
  "Waits until the agents have done all the actions sent to them so far."
  [& agents]
  (run! deref (catch-up agents)))

(defn await-for
  "Like `await`, for at most `timeout-ms`. Says whether they were done in time."
  [timeout-ms & agents]
  (let [deadline (+ (System/currentTimeMillis) timeout-ms)]
    (every? #(deref % (- deadline (System/currentTimeMillis)) false) (catch-up agents))))

(defn await1
  "Like `await` for one agent, which it returns."
  [a]
  (await a)
  a)

(defn agent-errors
  "A list of the exception that made the agent fail, or nil. Prefer `agent-error`."
  [a]
  (some-> (agent-error a) list))

(defn clear-agent-errors
  "Restarts a failed agent with the value that it has. Prefer `restart-agent`."
  [a]
  (restart-agent a @a))

(def ^:private taps (atom #{}))

(defn add-tap
  "Has `f` called, in the background, with every value that is given to `tap>`."
  [f]
  (swap! taps conj f)
  nil)

(defn remove-tap
  "Undoes `add-tap`."
  [f]
  (swap! taps disj f)
  nil)

(defn tap>
  "Sends `x` to the functions that were given to `add-tap`, and returns true."
  [x]
  (when-let [listeners (seq @taps)]
    (.start (Thread. (fn []
                       (doseq [listener listeners]
                         (try (listener x) (catch Throwable _ nil))))
                     "clojure.core/tap-loop")))
  true)
