//! Names that learners bring from Scheme, Common Lisp, Python, Java and JavaScript, and what
//! Clojure has in their place.

use crate::report::context::vocabulary::is_among;

/// Each row: the names, with spaces between them, and the advice.
type Table = &'static [(&'static str, &'static str)];

const POWER: &str =
    "use (Math/pow base exponent), or (reduce *' (repeat exponent base)) for an exact integer.";

/// Names that nobody would give to a value, so the advice holds wherever they stand.
const WORDS: Table = &[
    (
        "define",
        "Clojure defines a function with defn, as in (defn square [x] (* x x)), and a value \
         with def.",
    ),
    ("lambda λ => ->fn", "a function without a name is written with fn, as in (fn [x] (* x x))."),
    ("endif fi", "a closing parenthesis ends a form, so leave this word out."),
    ("then", "if has no `then`. Write (if test value-if-true value-if-false)."),
    (
        "else otherwise",
        "the last clause of a cond starts with the keyword :else, and if needs no such word.",
    ),
    (
        "elif elsif elseif else-if",
        "to choose among several cases, use (cond test-1 value-1 test-2 value-2 :else value).",
    ),
    (
        "return",
        "there is no return: a function gives the value of its last form. Choose that value \
         with if or cond.",
    ),
    (
        "break continue",
        "a loop ends when it does not recur. To stop at the first match, use some or take-while.",
    ),
    (
        "in",
        "for takes no `in`: write (for [x items] …). To test for an item, use (some #{x} items).",
    ),
    ("null None NULL Null NIL Nil undefined none", "Clojure writes nil."),
    ("True TRUE", "Clojure writes true, in lower case."),
    ("False FALSE", "Clojure writes false, in lower case."),
    ("!= /= <> !== =/= ≠ neq", "use not=, as in (not= a b)."),
    ("=< ≤", "use <=."),
    ("≥", "use >=."),
    ("&& &", "use and, as in (and a b)."),
    ("|| |", "use or, as in (or a b)."),
    ("!", "use not, as in (not done?)."),
    ("++", "use inc. It gives a new number, and changes nothing."),
    ("--", "use dec. It gives a new number, and changes nothing."),
    (
        "+= -= *= <-",
        "locals cannot change. Name a new value with let, or carry it along with loop and recur.",
    ),
    ("×", "use *."),
    ("÷", "use /."),
    ("pi PI", "use Math/PI."),
    ("exit quit", "(System/exit 0) ends a program."),
    ("**", POWER),
    ("=== eq? eqv? equal?", "use =."),
];

/// Names such as `size` and `head`, which are foreign only when they are used as functions.
const FUNCTIONS: Table = &[
    (
        "defun function func fun deffn defunc defn!",
        "a function is defined with defn, as in (defn square [x] (* x x)).",
    ),
    (
        "defvar defparameter defconstant const val",
        "a value is named with def, as in (def size 8), or locally with let.",
    ),
    ("define-syntax define-macro", "a macro is defined with defmacro."),
    ("define-struct", "use a map such as {:file 1 :rank 3}, or defrecord."),
    (
        "setq setf",
        "locals cannot change. Name a new value with let, or carry it along with loop and recur.",
    ),
    ("letrec labels flet", "local functions that call each other are written with letfn."),
    ("begin progn", "use do to run several forms in order."),
    ("unless", "use when-not or if-not."),
    ("switch match", "use case to choose by value, or cond to choose by test."),
    (
        "foreach for-each dolist each",
        "use (doseq [x items] …) for effects, or map to make a new sequence.",
    ),
    ("car head", "use first."),
    ("cdr tail", "use rest."),
    ("cadr", "use second."),
    ("caar", "use ffirst."),
    ("cddr", "use (drop 2 items)."),
    ("caddr third", "use (nth items 2)."),
    ("list-ref elt aref vector-ref at", "use (nth items index)."),
    ("length lenght len size string-length vector-length", "use count."),
    ("append extend-list", "use concat to join sequences, or conj to add one item."),
    ("push add insert add!", "use conj to add an item to a collection, or + to add numbers."),
    ("put hash-set!", "use (assoc map key value)."),
    ("null? null-p is-empty is-empty? isEmpty", "use empty? for a collection, and nil? for nil."),
    (
        "pair? cons? consp listp",
        "use seq to test that a collection has items, or coll? to test that it is one.",
    ),
    (
        "member member? memq elem in? contains includes has?",
        "use (some #{x} items) to look for an item, or contains? for a key or a set's member.",
    ),
    ("eq eql equal equals equals? string=?", "use =."),
    ("modulo", "use mod."),
    ("remainder", "use rem."),
    ("quotient div", "use quot."),
    ("expt pow power", POWER),
    ("sqrt", "use (Math/sqrt x), or require clojure.math."),
    ("floor", "use (Math/floor x), or (long x) to cut off the fraction."),
    ("ceil ceiling", "use (Math/ceil x)."),
    ("round", "use (Math/round x)."),
    ("random randint", "use (rand) or (rand-int n)."),
    ("sum", "use (reduce + numbers)."),
    ("product", "use (reduce * numbers)."),
    ("positive? plusp", "use pos?."),
    ("negative? minusp", "use neg?."),
    ("fold foldl foldr fold-left fold-right inject", "use (reduce f start items)."),
    ("mapcar", "use map."),
    ("flatmap flat-map flatMap append-map", "use mapcat."),
    ("andmap all all? forall", "use (every? test items)."),
    ("ormap any exists exists?", "use (some test items)."),
    ("zip", "use (map vector xs ys)."),
    ("enumerate", "use (map-indexed vector items)."),
    ("sorted", "use sort."),
    ("reversed", "use reverse."),
    ("unique uniq remove-duplicates", "use distinct."),
    ("iota in-range xrange", "use range."),
    ("slice sublist", "use subvec, or take and drop."),
    ("substring substr", "use (subs text start end)."),
    ("string-append string to-string toString number->string", "use str."),
    ("string->number parseInt parse-int atoi", "use parse-long or parse-double."),
    (
        "display displayln puts echo writeln console.log System.out.println print-line printline",
        "use println.",
    ),
    ("input readline gets", "use (read-line)."),
    ("error raise", "use (throw (ex-info \"what went wrong\" {}))."),
    ("funcall", "put the function first in the list: (f x)."),
    (
        "check-expect check-equal? assert-equal assertEquals",
        "with clojure.test, write (is (= expected actual)).",
    ),
    ("add1 succ increment", "use inc."),
    ("sub1 pred decrement", "use dec."),
    ("not-equal not-equal? not-equals", "use not=."),
    ("not-empty? non-empty?", "use (seq items), which is nil when there are none."),
];

/// Advice for a name that stands for a value.
pub(crate) fn word(name: &str) -> Option<String> {
    look_up(WORDS, name)
}

/// Advice for a name that is used as a function.
pub(crate) fn function(name: &str) -> Option<String> {
    word(name).or_else(|| look_up(FUNCTIONS, name))
}

fn look_up(table: Table, name: &str) -> Option<String> {
    let (_, advice) = table.iter().find(|(names, _)| is_among(name, names))?;
    Some(format!("{}{advice}", if advice.starts_with("use ") { "in Clojure, " } else { "" }))
}
