(ns clojure.zip
  "Walks about a tree and edits it. A location is a node, with all that is needed
  to rebuild the tree around it."
  (:refer-clojure :exclude [next remove replace]))

;; A location is [node trail], with the tree's three functions as metadata. The
;; trail is nil at the root, :end after a whole walk, and otherwise a map: the
;; siblings :l and :r, the ancestors :pnodes, the parent's trail :ppath, and
;; :changed? once there has been an edit. Programs print locations, so the
;; shape is the JVM's.

(defn zipper
  "The location of `root` in a tree of any kind. `branch?` tells whether a node
  can have children, `children` gives them as a sequence, and `make-node` takes a
  node and new children and gives a new node."
  [branch? children make-node root]
  (with-meta [root nil] {:zip/branch? branch?, :zip/children children, :zip/make-node make-node}))

(defn seq-zip
  "The location of `root` in a tree of nested sequences."
  [root]
  (zipper seq? identity #(with-meta %2 (meta %1)) root))

(defn vector-zip
  "The location of `root` in a tree of nested vectors."
  [root]
  (zipper vector? seq #(with-meta (vec %2) (meta %1)) root))

(defn xml-zip
  "The location of `root` in a tree of maps with :content, whose leaves are strings."
  [root]
  (zipper (complement string?) #(seq (:content %)) #(assoc %1 :content (some-> %2 vec)) root))

(defn- at
  "Another location in the tree of `loc`."
  [loc here trail]
  (with-meta [here trail] (meta loc)))

(defn- edited
  "Like `at`, and notes that the ancestors must be rebuilt."
  [loc here trail]
  (at loc here (assoc trail :changed? true)))

(defn- trail-below-root
  "The trail of `loc`. At the root, throws an error that says `complaint`."
  [loc complaint]
  (or (loc 1) (throw (Exception. complaint))))

(defn node
  "The node at `loc`."
  [loc]
  (loc 0))

(defn branch?
  "True when the node at `loc` can have children."
  [loc]
  ((:zip/branch? (meta loc)) (node loc)))

(defn children
  "The children of the node at `loc`, which must be a branch."
  [loc]
  (when-not (branch? loc) (throw (Exception. "called children on a leaf node")))
  ((:zip/children (meta loc)) (node loc)))

(defn make-node
  "A node like `node` with these children, for the tree of `loc`."
  [loc node children]
  ((:zip/make-node (meta loc)) node children))

(defn path
  "The nodes from the root down to the parent of `loc`."
  [loc]
  (:pnodes (loc 1)))

(defn lefts
  "The siblings to the left of `loc`."
  [loc]
  (seq (:l (loc 1))))

(defn rights
  "The siblings to the right of `loc`."
  [loc]
  (:r (loc 1)))

(defn end?
  "True when `next` has gone past the last node."
  [loc]
  (= :end (loc 1)))

(defn down
  "The location of the first child, or nil when there is none."
  [loc]
  (when-let [[child & others] (when (branch? loc) (children loc))]
    (let [[here trail] loc]
      (at loc child {:l [], :pnodes (conj (if trail (path loc) []) here), :ppath trail, :r others}))))

(defn- rebuilt-parent
  "The location of the parent of `loc`, with `siblings` as its children."
  [loc siblings]
  (at loc
      (make-node loc (peek (path loc)) siblings)
      (some-> (:ppath (loc 1)) (assoc :changed? true))))

(defn up
  "The location of the parent, or nil at the root."
  [loc]
  (let [[here {:keys [l r pnodes ppath changed?]}] loc]
    (cond (nil? pnodes) nil
          changed? (rebuilt-parent loc (concat l (cons here r)))
          :else (at loc (peek pnodes) ppath))))

(defn root
  "The whole tree, with every edit made."
  [loc]
  (if-let [parent (when-not (end? loc) (up loc))]
    (recur parent)
    (node loc)))

(defn right
  "The location of the next sibling, or nil when there is none."
  [loc]
  (let [[here trail] loc]
    (when-let [[sibling & others] (:r trail)]
      (at loc sibling (assoc trail :l (conj (:l trail) here) :r others)))))

(defn left
  "The location of the sibling before, or nil when there is none."
  [loc]
  (let [[here {:keys [l r] :as trail}] loc]
    (when (seq l)
      (at loc (peek l) (assoc trail :l (pop l) :r (cons here r))))))

(defn- furthest
  "The last location that repeating `move` reaches from `loc`."
  [move loc]
  (if-let [further (move loc)] (recur move further) loc))

(defn rightmost
  "The location of the last sibling, which may be `loc` itself."
  [loc]
  (furthest right loc))

(defn leftmost
  "The location of the first sibling, which may be `loc` itself."
  [loc]
  (furthest left loc))

(defn replace
  "Puts `node` in place of the node at `loc`."
  [loc node]
  (edited loc node (loc 1)))

(defn edit
  "Replaces the node at `loc` with (f node args...)."
  [loc f & args]
  (replace loc (apply f (node loc) args)))

(defn insert-left
  "Adds `item` as the sibling just before `loc`, and stays at `loc`."
  [loc item]
  (edited loc (node loc) (update (trail-below-root loc "Insert at top") :l conj item)))

(defn insert-right
  "Adds `item` as the sibling just after `loc`, and stays at `loc`."
  [loc item]
  (edited loc (node loc) (update (trail-below-root loc "Insert at top") :r #(cons item %))))

(defn insert-child
  "Adds `item` as the first child, and stays at `loc`."
  [loc item]
  (replace loc (make-node loc (node loc) (cons item (children loc)))))

(defn append-child
  "Adds `item` as the last child, and stays at `loc`."
  [loc item]
  (replace loc (make-node loc (node loc) (concat (children loc) [item]))))

(defn- after-subtree
  "The location that a depth-first walk reaches after all that is below `loc`."
  [loc]
  (or (right loc)
      (if-let [parent (up loc)] (recur parent) [(node loc) :end])))

(defn next
  "The next location in depth-first order. After the last comes one for which
  `end?` is true."
  [loc]
  (if (end? loc) loc (or (down loc) (after-subtree loc))))

(defn- last-in-subtree
  "The last location that a depth-first walk visits at or below `loc`."
  [loc]
  (furthest #(some-> (down %) rightmost) loc))

(defn prev
  "The location before in depth-first order, or nil at the root."
  [loc]
  (if-let [sibling (left loc)] (last-in-subtree sibling) (up loc)))

(defn remove
  "Takes out the node at `loc`, and gives the location before it in depth-first
  order."
  [loc]
  (let [{:keys [l r] :as trail} (trail-below-root loc "Remove at top")]
    (if (seq l)
      (last-in-subtree (edited loc (peek l) (assoc trail :l (pop l))))
      (rebuilt-parent loc r))))
