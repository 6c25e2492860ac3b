;; Lists the constructors, static methods and static fields that the JVM has for falken's classes.
;; Run it on JVM Clojure, from the project's root:
;;
;;     clojure -M tools/jvm_statics.clj > src/library/java/jvm_statics.txt
(require '[clojure.string :as str])
(import 'java.lang.reflect.Modifier)

(defn public-class [class-name]
  (let [c (try (Class/forName class-name) (catch Throwable _ nil))]
    (when (some-> c .getModifiers Modifier/isPublic) c)))

(defn static? [member]
  (Modifier/isStatic (.getModifiers member)))

(defn with-arities [member-name overloads]
  (str member-name "/" (str/join "," (into (sorted-set) (map #(.getParameterCount %)) overloads))))

(defn members [c]
  (concat (map #(.getName %) (filter static? (.getFields c)))
          (for [[method overloads] (group-by #(.getName %) (filter static? (.getMethods c)))]
            (with-arities method overloads))
          (some->> (seq (.getConstructors c)) (with-arities "new") list)))

(doseq [class-name (sort (map second (re-seq #"\"([\w.$]+)\" \[" (slurp "src/value/class/java.rs"))))
        :let [names (some-> (public-class class-name) members distinct sort seq)]
        :when names]
  (println class-name (str/join " " names)))
