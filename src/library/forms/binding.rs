//! `let`, `loop`, `letfn` and `lazy-seq`.

use super::destructure::destructure;
use super::{binding_pairs, form, misuse};
use crate::eval::Interpreter;
use crate::value::Value;
use crate::value::error::BadForm;

natives! { "clojure.core";
    /// Gives each value its name, in order, and then runs the body with those names. In place of
    /// a name, a vector or a map takes a collection apart.
    ///
    /// (let [x 2, y (* x 3)] (+ x y)) => 8
    /// (let [[a & more] [1 2 3]] more) => (2 3)
    /// (let [{:keys [rank]} {:rank 5}] rank) => 5
    "let" fn(_whole: &Value, _env: &Value, bindings: &Value; body) -> Value {
        let bindings = destructure(binding_pairs("let", bindings)?)?;
        with_body("let*", bindings, body)
    }

    /// Like `let`, except that `recur` in the body starts it again, with a new value for each
    /// name. It uses no stack, however many times it goes round.
    ///
    /// (loop [n 4, product 1] (if (zero? n) product (recur (dec n) (* product n)))) => 24
    "loop" fn(_whole: &Value, _env: &Value, bindings: &Value; body) -> Value {
        let pairs = binding_pairs("loop", bindings)?;
        if pairs.iter().all(|(pattern, _)| pattern.as_symbol().is_some()) {
            return Ok(with_body("loop*", destructure(pairs)?, body));
        }
        // A later value may use an earlier pattern's names, so the patterns are bound before the
        // loop as well as in each turn.
        let (mut before, mut looped, mut in_turn) = (Vec::new(), Vec::new(), Vec::new());
        for (pattern, value) in pairs {
            let name = Interpreter::current().gensym("loop__");
            before.extend([(name.clone(), value), (pattern.clone(), name.clone())]);
            looped.extend([name.clone(), name.clone()]);
            in_turn.push((pattern, name));
        }
        let turn = with_body("let*", destructure(in_turn)?, body);
        form("let*", [destructure(before)?, form("loop*", [Value::vector(looped), turn])])
    }

    /// Runs the body with local functions, which may all call each other.
    ///
    /// (letfn [(twice [x] (* 2 x)) (four-times [x] (twice (twice x)))] (four-times 3)) => 12
    "letfn" fn(_whole: &Value, _env: &Value, fnspecs: &Value; body) -> Value {
        let bad = |culprit: &Value| misuse(culprit, BadForm::LetfnFunction(culprit.into()));
        let Value::Vector(definitions) = fnspecs else { return Err(bad(fnspecs)) };
        let mut bindings = Vec::new();
        for definition in definitions.iter() {
            if !definition.is_seq() || definition.first()?.as_symbol().is_none() {
                return Err(bad(definition));
            }
            bindings.extend([definition.first()?, form("clojure.core/fn", definition.to_vec()?)]);
        }
        with_body("letfn*", Value::vector(bindings), body)
    }

    /// A sequence whose body runs when its first item is needed, and only once. The body gives a
    /// sequence or nil.
    ///
    /// (take 3 ((fn from [n] (lazy-seq (cons n (from (inc n))))) 7)) => (7 8 9)
    "lazy-seq" fn(_whole: &Value, _env: &Value; body) -> Value {
        form("lazy-seq*", body.iter_mut().map(Value::take))
    }
}

fn with_body(head: &str, bindings: Value, body: &mut [Value]) -> Value {
    form(head, std::iter::once(bindings).chain(body.iter_mut().map(Value::take)))
}
