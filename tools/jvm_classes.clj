;; Lists the JVM's public classes that falken lacks. Run it on JVM Clojure, from the project's root:
;;
;;     clojure -M tools/jvm_classes.clj > src/value/class/absent.txt
(require '[clojure.string :as str])

(def packages
  #"(java\.(awt|io|lang|math|net|nio|security|sql|text|time|util)|javax\.(crypto|imageio|swing)|clojure\.lang)\..*")

(def own-source (slurp "src/value/class/java.rs"))

(defn public-class [class-name]
  (let [c (try (Class/forName class-name false (clojure.lang.RT/baseLoader))
               (catch Throwable _ nil))]
    (when (some-> c .getModifiers java.lang.reflect.Modifier/isPublic) c)))

(def built-in (set (keep (comp public-class second) (re-seq #"\"([\w.$]+)\" \[" own-source))))

;; `instance?` would be false, and wrongly, for a class that a built-in one descends from.
(def left-out (into built-in (mapcat supers) built-in))

(def files
  (let [jdk (java.nio.file.Path/of (java.net.URI. "jrt:/"))
        clojure (-> clojure.lang.RT .getProtectionDomain .getCodeSource .getLocation .getPath)]
    (concat (for [path (stream-seq! (java.nio.file.Files/walk jdk (make-array java.nio.file.FileVisitOption 0)))]
              (str/replace (str path) #"^/modules/[^/]+/" ""))
            (map str (enumeration-seq (.entries (java.util.jar.JarFile. clojure)))))))

(defn entry [c]
  (str (subs (.getName c) (inc (count (.getPackageName c))))
       (cond (isa? c Exception) "!" (isa? c Throwable) "!!" (.isInterface c) "?")))

(doseq [[package classes] (->> (filter #(str/ends-with? % ".class") files)
                               (map #(str/replace (str/replace % #"\.class$" "") "/" "."))
                               (filter #(re-matches packages %))
                               (remove #(re-find #"\.(plaf|text\.html|spi|classfile|foreign)\.|swing.*\$" %))
                               (keep public-class)
                               (remove left-out)
                               (group-by #(.getPackageName %))
                               (sort))]
  (println package (str/join " " (sort (distinct (map entry classes))))))
