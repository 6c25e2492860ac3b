//! Words a miswritten special form or macro call, where the source has not explained it better.

use super::Words;
use crate::index::shapes::{example, is_definer};
use crate::report::layout::phrase::{counted, shown};
use crate::report::{Scene, calling};
use crate::value::error::BadForm::{self, *};
use crate::value::{Thrown, Value};

const BY_NAME: &str =
    "call the function by its name instead, or carry the result so far in an extra parameter.";
const ARITIES: &str = "give each arity its own number of parameters.";

#[rustfmt::skip]
pub(super) fn word(scene: &Scene<'_>, mistake: &BadForm) -> Words {
    match mistake {
        Shape(form, given) => shape(form, *given),
        CallOfNil => say!("nil stands where a function should")
            .hint(scene.form.and_then(|form| calling::why_called(scene, form, &Value::Nil))),
        EndlessExpansion(name) => say!("the macro `{name}` expands without end (StackOverflowError)",
            "a macro expands before the program runs, so an `if` in the code that it makes cannot \
             stop it. Test outside the syntax-quote, or write a function."),
        NotAName(form, name) if form == "ns" => say!("`ns` needs a name first, but has {name}",
            "write it like (ns board), with no quotes."),
        NotAName(form, name) => {
            let place = if is_definer(form) { "first" } else { "here" };
            say!("`{form}` needs a name {place}, and {name} is not one").hint(like(form))
        }
        ForeignDefinition(name) =>
            say!("`{name}` belongs to another namespace, and `def` works only in the current one",
            "leave the namespace out; in a macro, write ~'name."),
        NameOfClass(name, class) => {
            let class = class.name();
            say!("`{name}` is already the name of the class {class}", "choose another name.")
        }
        NoVar(name) => say!("no var is called `{name}`"),
        QualifiedLocal(name) => {
            let bare = name.name();
            say!("a local cannot be called `{name}`, with a namespace",
                "inside a syntax-quote, write {bare}# for a fresh local name.")
        }
        DottedLocal(name) => say!("a local cannot be called `{name}`, with a dot",
            "write a dash in place of the dot.")
            .hint(matches!(name.name(), "." | "...")
                .then_some("`&` comes before the name for all the rest, as in [x & more].")),
        DottedVar(name) => say!("`{name}` has a dot, and so is taken for the name of a class",
            "write a dash in place of the dot, in its definition too."),
        SetLocal(name) => say!("`{name}` is a local, and a local never changes",
            "bind a new value with `let` or `recur`, or keep changing state in an atom."),
        SetTarget => say!("`set!` changes only a dynamic var or a mutable field"),
        RecurNotInTail =>
            say!("`recur` must be the last thing that its `loop` or function does (its tail position)",
            "{BY_NAME}"),
        RecurAcrossTry => say!("`recur` cannot jump out of a `try`", "{BY_NAME}"),
        RecurCount { wanted, given } =>
            say!("`recur` needs one argument for each name of its `loop` or function: {wanted} \
                  here, but it has {given}",
            "pass every name again, in order, also those that do not change."),
        TryClause(clause) => say!("{clause} cannot stand here in a `try`",
            "write (try body (catch Exception e handler) (finally cleanup)), in that order."),
        NotThrowable(class) => {
            let class = class.simple_name();
            say!("`catch` needs a class of exceptions, and {class} is not one",
                "write (catch Exception e …). `ex-info` makes an exception that carries data.")
        }
        TwoVariadic => say!("only one arity of a function can have `&`", "{ARITIES}"),
        SameArity => say!("two arities of this function take the same number of arguments",
            "{ARITIES}"),
        FixedPastVariadic =>
            say!("the arity with `&` must have at least as many parameters before it as any other has",
            "{ARITIES}"),
        NoParameters { definer, name } => {
            let start = if definer == name { name } else { &format!("{definer} {name}") };
            say!("`{name}` has no parameter vector",
                "put the parameters in square brackets before the body, as in ({start} [x] …); \
                 write [] if there are none.")
        }
        TooManyParameters(most) => say!("a function can have at most {most} parameters",
            "write parameters like [a b] or [a & more]."),
        NotAParameter(form) => say!("{form} cannot be a parameter, since it is not a name",
            "parameters are plain names, such as [board rank]."),
        AfterAmpersand(names) => say!("exactly one name must follow `&` in {names}",
            "write it like [a b & more]."),
        BindingsNotVector(form, bindings) =>
            say!("`{form}` needs its bindings in square brackets, but has {bindings}").hint(like(form)),
        OddBindings(form, last) =>
            say!("`{form}` takes names and values in pairs, but {last} is left with no value")
            .hint(example(form).map(|it| format!("give each name one value, as in {it}."))),
        NotOneBinding(form, bindings) => {
            let count = counted(bindings.0.known_count().unwrap_or_default(), "form");
            say!("`{form}` takes exactly one name and one value, but {bindings} has {count}")
                .hint(example(form).map(|it| format!("write it like {it}, with a `let` for any other names.")))
        }
        NotAPattern(form) => say!("{form} stands where a name should",
            "bindings go name, value, name, value, and each value is one form."),
        MapPatternEntry(key, value) => say!("a map pattern cannot have {key} {value}",
            "write the name first, as in {{x :x}}, or use {{:keys [x y]}}."),
        DefaultName(key) => say!("`:or` needs plain names, but has {key}",
            "write it like {{:keys [n] :or {{n 8}}}}."),
        LetfnFunction(form) =>
            say!("`letfn` needs a vector of function definitions, and {form} does not fit",
            "write it like (letfn [(twice [x] (* 2 x))] (twice 3))."),
        ForStart => say!("`for` must start with a name and a collection").hint(like("for")),
        Modifier(form, keyword) => say!("`{form}` does not know the keyword {keyword}",
            "the keywords are :let, :when and :while."),
        ThirdBranch(form, extra) =>
            say!("`{form}` takes one form for each of its two branches, but {extra} comes after both",
            "wrap the steps of one branch in (do …)."),
        OddClauses(form, last) if form == "cond" =>
            say!("`cond` needs an even number of forms, a result after each test, but {last} has no partner",
            "put :else before a default result, and no brackets around a pair: \
             (cond (neg? n) :negative :else :other)."),
        OddClauses(form, last) =>
            say!("`{form}` needs a step after each test, but {last} has no partner",
            "write it like ({form} n (odd? n) inc)."),
        RepeatedCase { constant, test } => say!("`case` has {constant} as a test twice",
            "`case` does not evaluate its tests, and a list stands for each of its items; use \
             `cond` for tests that compute something.")
            .hint(quoted(&test.0).map(|name| format!(
                "`case` does not evaluate its tests, so leave the quotes out: write {name} and not '{name}."))),
        AreRows { names, count } if matches!(names.0, Value::Vector(_)) =>
            say!("`are` needs rows with one value for each name in {names}, but has {count} in all")
            .hint(like("are")),
        AreRows { names, .. } => say!("`are` needs a vector of names first, not {names}").hint(like("are")),
        NsClause(clause) => say!("`ns` does not know the clause {clause}",
            "a clause starts with :require, :use, :import or :refer-clojure, as in \
             (ns board (:require [clojure.string :as str]))."),
        ImportSpec(spec) => say!("`import` cannot find a class in {spec}",
            "write it like (import java.util.ArrayList) or (import (java.util ArrayList))."),
        UnknownHint(hint) => say!("the type hint `^{hint}` names no class",
            "write a class, such as ^String or ^Boolean, or leave the hint out."),
        HintOnNumber(name) => say!("`{name}` is bound to a plain number, and cannot have a type hint",
            "leave the hint out: the number already has its type."),
        HintOnRest => say!("the name after `&` cannot have a type hint", "leave the hint out."),
        PrimitivesWithRest => say!("a function with ^long or ^double cannot have `&`",
            "leave the hint out."),
        TooManyPrimitives => say!("a function with ^long or ^double can have at most four parameters",
            "leave the hint out."),
        OtherPrimitive(name) => say!("a function cannot take or give a primitive `{name}`",
            "only ^long and ^double work here; or leave it out."),
    }
}

/// What the form quotes, if it is a quotation.
fn quoted(form: &Value) -> Option<String> {
    let items = form.is_seq().then(|| form.to_vec())?.map_err(Thrown::catch).ok()?;
    items.get(1).filter(|_| items[0].is_symbol("quote")).map(shown)
}

fn shape(form: &str, given: usize) -> Words {
    let (wanted, hint) = match form {
        "if" if given > 3 => (
            "a test and one or two branches",
            "put the steps of one branch inside (do …), or use `cond` for more tests.",
        ),
        "if" => ("a test and one or two branches", "write (if test then else)."),
        "def" => {
            ("a name and a value", "write (def name value), or (defn name [x] …) for a function.")
        }
        "quote" | "var" | "throw" => ("one form", "check where its brackets close."),
        "set!" => ("a var and a value", "write (set! *name* value)."),
        "new" | "." => {
            ("a class or an object first", "write (Exception. \"message\") or (.method object).")
        }
        _ => ("its bindings first", "write the bindings in square brackets."),
    };
    let given = counted(given, "form");
    say!("`{form}` takes {wanted}, but has {given}", "{hint}")
}

pub(super) fn like(form: &str) -> Option<String> {
    example(form).map(|example| format!("write it like {example}."))
}
