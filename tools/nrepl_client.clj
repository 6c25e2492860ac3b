;; The JVM's side of check-nrepl: does what an editor does, with the server in .nrepl-port.

(require '[clojure.test :refer [deftest is run-tests testing]]
         '[nrepl.core :as nrepl])

(deftest a-real-client-is-served
  (with-open [connection (nrepl/connect :host "127.0.0.1" :port (parse-long (slurp ".nrepl-port")))]
    (let [client (nrepl/client connection 60000)
          session (nrepl/client-session client)
          ask #(nrepl/combine-responses (nrepl/message session %))]
      (testing "eval"
        (is (= {:value ["nil" "92"] :out "hi\n"}
               (select-keys (ask {:op "eval" :code "(println \"hi\") (sol-count 8)"})
                            [:value :out])))
        (is (= [3] (nrepl/response-values (nrepl/message client {:op "eval" :code "(+ 1 2)"})))))
      (testing "load-file"
        (is (= ["#'user/doubled"]
               (:value (ask {:op "load-file"
                             :file "(defn doubled \"Twice n.\" [n] (* 2 n))"
                             :file-name "doubled.clj"})))))
      (testing "completions"
        (is (= ["doubled"]
               (map :candidate (:completions (ask {:op "completions" :prefix "doubled"}))))))
      (testing "lookup"
        (is (= "Twice n." (get-in (ask {:op "lookup" :sym "doubled"}) [:info :doc]))))
      (testing "interrupt"
        (let [replies (nrepl/message session {:op "eval"
                                              :id "endless"
                                              :code "(do (println 1) (loop [] (recur)))"})]
          (is (= "1\n" (:out (first replies))))
          (is (= #{"done"} (:status (ask {:op "interrupt" :interrupt-id "endless"}))))
          (is (contains? (:status (nrepl/combine-responses replies)) "interrupted"))
          (is (= ["42"] (:value (ask {:op "eval" :code "(doubled 21)"})))))))))

(let [{:keys [fail error]} (run-tests)]
  (System/exit (min 1 (+ fail error))))
