//! What the JVM's compiler knows about literals and primitives, where a program can tell.
//!
//! It shows in division by zero, in `identical?`, and in the class of a count.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::Analyzer;
use crate::eval::Builtin;
use crate::eval::primitive::Primitive;
use crate::eval::tree::{Kind, Known, Node};
use crate::value::{Native, Result, Text, Value};

/// The members of `Math` and `clojure.math` that give a double, whatever they are given.
#[rustfmt::skip]
const GIVE_DOUBLES: &[&str] = &[
    "acos", "asin", "atan", "atan2", "cbrt", "ceil", "cos", "cosh", "exp", "expm1", "floor", "hypot",
    "log", "log10", "log1p", "pow", "random", "rint", "signum", "sin", "sinh", "sqrt", "tan", "tanh",
    "to-degrees", "to-radians", "toDegrees", "toRadians",
];

/// The string literals of the program so far. Equal ones are one object.
#[derive(Default)]
struct Literals(RefCell<FxHashMap<Box<str>, Text>>);

impl Analyzer<'_> {
    pub(super) fn string_literal(&self, text: &Text) -> Node {
        let literals = self.lisp.state::<Literals>();
        let mut literals = literals.0.borrow_mut();
        let shared = literals.entry(text.as_str().into()).or_insert_with(|| text.clone());
        self.constant(Value::Str(shared.clone()))
    }

    /// The call of the first of `parts` on the others.
    pub(super) fn plain_call(&self, mut parts: Vec<Node>) -> Result<Node> {
        let Some(native) = parts.first().and_then(native_in) else {
            return Ok(self.node(Kind::Call(parts)));
        };
        let any = |known| parts[1..].iter().any(|operand| operand.known == known);
        let gives_double = match (native.namespace, native.name) {
            ("Math", "abs" | "max" | "min") => any(Known::Double),
            ("Math" | "clojure.math", name) => GIVE_DOUBLES.contains(&name),
            ("clojure.core", "float") | ("Double", "parseDouble") => true,
            _ => false,
        };
        let has_primitive = any(Known::Long) || any(Known::Double);
        match (native.namespace, native.name) {
            ("clojure.core", "identical?") if has_primitive && parts.len() == 3 => {
                parts[0] = self.node(Kind::Var(self.lisp.var("falken.internal", "same-box?")?));
            }
            ("clojure.core", "class" | "type" | "instance?" | "format" | "printf") => {
                parts = parts.into_iter().map(|part| self.boxed(part)).collect::<Result<_>>()?;
            }
            _ => {}
        }
        let known = if gives_double { Known::Double } else { Known::Nothing };
        Ok(Node { known, ..self.node(Kind::Call(parts)) })
    }

    /// Counts and comparisons are longs here, for speed. This makes one the JVM's `Integer`.
    fn boxed(&self, node: Node) -> Result<Node> {
        let is_int = match &node.kind {
            Kind::Primitive(primitive, ..) => *primitive == Primitive::Count,
            Kind::Call(parts) => (parts.first().and_then(native_in))
                .is_some_and(|it| (it.namespace, it.name) == ("clojure.core", "compare")),
            _ => false,
        };
        if !is_int {
            return Ok(node);
        }
        let int = self.node(Kind::Var(self.lisp.var("clojure.core", "int")?));
        Ok(self.node(Kind::Call(vec![int, node])))
    }
}

fn native_in(node: &Node) -> Option<&'static Native> {
    match &node.kind {
        Kind::Const(Value::Native(native)) => Some(native),
        Kind::Var(var) => match var.builtin.get() {
            Some(Builtin::Native(native)) => Some(native),
            _ => None,
        },
        _ => None,
    }
}
