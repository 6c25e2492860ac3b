;; Prints each fault in the documentation of the built-in vars, and then how many have an example.
;; Its arguments are the namespaces to look at.
(require '[clojure.string :as str])

(defn examples
  "The [code printed-result] pairs in a docstring."
  [doc]
  (map rest (re-seq #"(?m)^\s*(\S.*?) => (.+)$" (str doc))))

(defn outcome [home code]
  (binding [*ns* (create-ns (gensym "example"))]
    (refer-clojure)
    (when-not (= home 'clojure.core)
      (binding [*err* (java.io.StringWriter.)]
        (refer home)))
    (doseq [[short full] '{str clojure.string, string clojure.string, set clojure.set, math clojure.math
                           walk clojure.walk, edn clojure.edn, zip clojure.zip, io clojure.java.io}]
      (alias short full))
    (let [result (volatile! nil)]
      (with-out-str (vreset! result (try (pr-str (load-string code)) (catch Throwable e (str e)))))
      @result)))

(defn faults [home v]
  (let [{:keys [doc arglists]} (meta v)]
    (concat (when (str/blank? doc) ["has no docstring"])
            (when (and (fn? @v) (not arglists)) ["has no arglists"])
            (for [[code expected] (examples doc)
                  :let [actual (outcome home code)]
                  :when (not= expected actual)]
              (str code " gives " actual ", not " expected)))))

(def homes (map symbol *command-line-args*))
(apply require homes)

(doseq [home homes, v (vals (ns-publics home)), fault (faults home v)]
  (println v fault))

(println (count (filter (comp seq examples :doc meta) (mapcat (comp vals ns-publics) homes))))
