(ns namespaces-test
  (:require [clojure.repl :as repl]
            [clojure.string :as str]
            [clojure.test :refer [are deftest is]]))

(def ^:dynamic *unset*)

(defn scale "Ten times `x`." [x] (* 10 x))

(defn in-fresh-ns
  "The value of the last of `forms`, evaluated in a namespace of their own."
  [& forms]
  (let [home (gensym "scratch")]
    (binding [*ns* *ns*]
      (try (eval (list 'clojure.core/ns home))
           (last (mapv eval forms))
           (finally (remove-ns home))))))

(deftest require-takes-every-kind-of-spec
  (are [expected spec form] (= expected (in-fresh-ns 'spec 'form))
    #{1} (require '[clojure.set :as s]) (s/union #{1})
    #{1} (require '[clojure.set :refer [union]]) (union #{1})
    #{1} (require '[clojure.set :refer :all]) (difference #{1})
    #{1} (require '[clojure.set :refer [union] :rename {union u}]) (u #{1})
    #{1} (require '(clojure [set :as s] walk)) (s/union #{1})
    #{1} (use '[clojure.set :only [union]]) (union #{1})
    nil (use '[clojure.set :exclude [union]]) (resolve 'union)
    :not.there/k (require '[not.there :as-alias n]) (read-string "::n/k")))

(deftest mistakes-throw-the-jvm's-classes
  (are [kind form] (thrown? kind (in-fresh-ns 'form))
    java.io.FileNotFoundException (require 'no.such-lib)
    java.io.FileNotFoundException (load-file "no-such-file.clj")
    IllegalAccessError (require '[clojure.set :refer [nothing]])
    IllegalStateException (let [] (alias 's 'clojure.string) (alias 's 'clojure.core))
    IllegalStateException (var-set #'inc 1)
    IllegalArgumentException (find-var 'bare)
    IllegalArgumentException (requiring-resolve 'bare)
    Exception (the-ns 'absent)
    Exception (require)))

(deftest a-namespace-lists-its-names
  (is (= '[(a) (a b) true]
         (in-fresh-ns '(def a 1) '(def ^:private b 2)
                      '[(keys (ns-publics *ns*)) (sort (keys (ns-interns *ns*)))
                        (= #'map ((ns-refers *ns*) 'map) ((ns-map *ns*) 'map))])))
  (is (= String ((ns-imports 'namespaces-test) 'String)))
  (is (= '#{repl str} (set (keys (ns-aliases 'namespaces-test))))))

(deftest names-come-and-go
  (is (= 5 (in-fresh-ns '(intern *ns* 'made 5) 'made)))
  (is (nil? (in-fresh-ns '(def made 5) '(ns-unmap *ns* 'made) '(resolve 'made))))
  (is (nil? (in-fresh-ns '(ns-unmap *ns* 'map) '(resolve 'map))))
  (is (nil? (resolve {'inc 1} 'inc)))
  (is (nil? (resolve 'absent/name)))
  (is (= #'scale (find-var 'namespaces-test/scale) (requiring-resolve 'namespaces-test/scale))))

(deftest vars-know-whether-they-are-bound
  (is (not (bound? #'*unset*)))
  (is (not (thread-bound? #'scale)))
  (binding [*unset* 1]
    (is (bound? #'*unset* #'scale))
    (is (thread-bound? #'*unset*))
    (is (= 1 ((get-thread-bindings) #'*unset*))))
  (is (= 3 (in-fresh-ns '(def n 1) '(alter-var-root #'n + 2)))))

(deftest reading
  (are [expected form] (= expected form)
    '(+ 1 2) (read-string "(+ 1 2) more")
    :end (read-string {:eof :end} " ; nothing")
    1 (read-string {:read-cond :allow} "#?(:cljs 2 :clj 1)")
    2 (binding [*data-readers* {'my/inc inc}] (read-string "#my/inc 1"))
    (tagged-literal 'odd 1) (binding [*default-data-reader-fn* tagged-literal] (read-string "#odd 1"))
    '[(a b) c :end] (with-in-str "(a\n b) c" [(read) (read) (read *in* false :end)])
    '[c "c"] (with-in-str " c " (read+string))
    8 (in-fresh-ns '(load-string "(def y 2) (* y 4)")))
  (is (thrown? RuntimeException (binding [*read-eval* false] (read-string "#=(+ 1 2)"))))
  (is (thrown-with-msg? RuntimeException #"EOF while reading" (read-string "(1"))))

(deftest loading-leaves-the-namespace-as-it-was
  (let [before *ns*]
    (load-string "(ns somewhere.else)")
    (is (= before *ns*))))

(deftest the-repl-looks-things-up
  (is (= ["-------------------------" "namespaces-test/scale" "([x])" "  Ten times `x`."]
         (str/split-lines (with-out-str (eval '(clojure.repl/doc namespaces-test/scale))))))
  (is (string? (:doc (meta #'*command-line-args*))))
  (is (str/includes? (with-out-str (repl/doc if)) "Special Form"))
  (is (some #{'clojure.core/mapcat} (repl/apropos "mapc")))
  (is (some #{'scale} (repl/dir-fn 'namespaces-test)))
  (is (str/starts-with? (repl/source-fn 'clojure.core/when) "(defmacro when"))
  (is (= "user/safe-rank?" (repl/demunge "user$safe_rank_QMARK_"))))
