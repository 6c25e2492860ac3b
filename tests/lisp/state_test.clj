(ns state-test
  (:require [clojure.test :refer [deftest is]]))

(def level 1)

(deftest a-swap-that-waits-is-tried-again
  (let [counter (atom 0)
        slow-inc (fn [n] (Thread/sleep 1) (inc n))]
    (run! deref (mapv (fn [_] (future (swap! counter slow-inc))) (range 4)))
    (is (= 4 @counter))))

(deftest a-spinning-loop-lets-a-future-run
  (let [done (atom false)]
    (future (reset! done true))
    (is (loop [] (or @done (recur))))))

(deftest a-busy-future-can-be-given-up-on
  (let [stop (volatile! false)
        busy (future (loop [] (if @stop :stopped (recur))))]
    (is (= :late (deref busy 5 :late)))
    (vreset! stop true)
    (is (= :stopped @busy))))

(deftest a-lazy-sequence-is-realised-once-for-all
  (let [items (lazy-seq (Thread/sleep 2) [1 2])]
    (is (= [[1 2] [1 2]] (mapv deref [(future (vec items)) (future (vec items))])))))

(deftest a-transaction-shows-nothing-until-it-ends
  (let [balance (ref 0) changed (promise) seen (promise)
        worker (future (dosync (alter balance inc) (deliver changed true) @seen))]
    @changed
    (is (= 0 @balance))
    (deliver seen true)
    @worker
    (is (= 1 @balance))))

(deftest cancelling-wakes-a-sleeper
  (let [sleeper (future (Thread/sleep 100000))]
    (is (future-cancel sleeper))
    (is (thrown? java.util.concurrent.CancellationException @sleeper))))

(deftest a-failed-agent-waits-for-its-restart
  (let [counter (agent 0)]
    (send counter / 0)
    (while (not (agent-error counter)) (Thread/sleep 1))
    (restart-agent counter 5)
    (await (send counter inc))
    (is (= 6 @counter))))

(deftest vars-have-watches
  (let [seen (atom nil)]
    (add-watch #'level :test (fn [_ _ old new] (reset! seen [old new])))
    (alter-var-root #'level inc)
    (is (= [1 2] @seen))))

(deftest threads-share-a-lock
  (let [total (volatile! 0)
        add #(locking total (let [n @total] (Thread/sleep 1) (vreset! total (inc n))))]
    (run! #(.join %) (mapv (fn [_] (doto (Thread. add) .start)) (range 3)))
    (is (= 3 @total))))
