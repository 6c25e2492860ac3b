//! What the JVM's compiler knows about literals and primitives, where a program can tell.
//!
//! It shows in division by zero, in casts, in `identical?`, and in the class of a count.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Analyzer;
use crate::eval::primitive::{MAX_FOLDED, Primitive};
use crate::eval::tree::{Kind, Known, Node};
use crate::eval::{Builtin, Var};
use crate::value::{Native, Result, Text, Value};

/// The members of `Math` that give a double, whatever they are given.
#[rustfmt::skip]
const GIVE_DOUBLES: &[&str] = &[
    "acos", "asin", "atan", "atan2", "cbrt", "ceil", "cos", "cosh", "exp", "expm1", "floor", "hypot",
    "log", "log10", "log1p", "pow", "random", "rint", "signum", "sin", "sinh", "sqrt", "tan", "tanh",
    "toDegrees", "toRadians",
];

/// The functions of `clojure.core` that give a long or an int, whatever they are given.
#[rustfmt::skip]
const GIVE_LONGS: &[&str] = &[
    "bit-and-not", "bit-not", "byte", "compare", "int", "short", "unchecked-byte", "unchecked-long",
    "unchecked-short", "unsigned-bit-shift-right",
];

/// The JVM has no longer string literal.
const MAX_LITERAL: usize = u16::MAX as usize;

/// The functions of `clojure.core` that the JVM compiles in line whatever the number of arguments.
#[rustfmt::skip]
const ALWAYS_IN_LINE: &[&str] = &[
    "aclone", "alength", "bit-not", "bit-shift-left", "bit-shift-right", "boolean", "byte", "char",
    "compare", "count", "dec", "dec'", "double", "float", "inc", "inc'", "int", "long", "neg?", "nil?",
    "num", "pos?", "quot", "rem", "short", "unsigned-bit-shift-right", "zero?",
];

/// The string literals of the program. Equal ones are one object.
#[derive(Default)]
struct Literals(RefCell<FxHashSet<Text>>);

impl Literals {
    fn share(&self, text: &Text) -> Text {
        let mut literals = self.0.borrow_mut();
        if let Some(known) = literals.get(text) {
            return known.clone();
        }
        // A program that calls `eval` in a loop must not fill the table.
        if literals.len() == literals.capacity() {
            literals.retain(Text::is_shared);
            let in_use = literals.len();
            literals.reserve(in_use);
        }
        literals.extend((text.len() <= MAX_LITERAL).then(|| text.clone()));
        text.clone()
    }
}

impl Analyzer<'_> {
    pub(super) fn string_literal(&self, text: &Text) -> Node {
        self.constant(self.lisp.state::<Literals>().share(text).into())
    }

    /// A var that is marked `^:const` stands for the value that it has now.
    pub(super) fn var_value(&self, var: Rc<Var>) -> Result<Node> {
        let is_data = |value: &Value| !matches!(value, Value::Closure(_) | Value::Object(_));
        if var.builtin.get().is_none()
            && let Some(value) = var.if_loaded().filter(is_data)
            && var.meta()?.get(&Value::keyword("const"))?.is_some_and(Value::is_truthy)
        {
            return Ok(self.constant(value));
        }
        Ok(self.node(Kind::Var(var)))
    }

    /// What the JVM calls in place of `native` in code that it compiles under `*unchecked-math*`.
    pub(super) fn unchecked_variant(
        &self,
        native: &Native,
        given: usize,
    ) -> Result<Option<Rc<Var>>> {
        let name = match (native.namespace, native.name, given) {
            ("clojure.core", "+", 2..) => "add",
            ("clojure.core", "-", 2..) => "subtract",
            ("clojure.core", "*", 2..) => "multiply",
            ("clojure.core", "-", 1) => "negate",
            (
                "clojure.core",
                name @ ("inc" | "dec" | "int" | "short" | "byte" | "char" | "float"),
                1,
            ) => name,
            _ => return Ok(None),
        };
        let setting = self.lisp.var("clojure.core", "*unchecked-math*")?.if_loaded();
        let is_on = setting.is_some_and(|it| it.is_truthy()) && !self.lisp.is_loading_builtin.get();
        is_on.then(|| self.lisp.var("clojure.core", &format!("unchecked-{name}"))).transpose()
    }

    /// The call of the first of `parts` on the others.
    pub(super) fn plain_call(&self, mut parts: Vec<Node>) -> Result<Node> {
        let Some(native) = parts.first().and_then(native_in) else {
            return Ok(self.node(Kind::Call(parts)));
        };
        check_arity_in_line(native, parts.len() - 1)?;
        let known = result_of(native, &parts[1..]);
        let has_primitive = parts[1..].iter().any(|operand| operand.known != Known::Nothing);
        match (native.namespace, native.name, parts.len() - 1) {
            ("falken.internal", "remove-boxed", 3) if parts[3].known == Known::Long => {
                parts.remove(0);
            }
            ("falken.internal", "primitive-int", 1) => {
                return Ok(Node { known: Known::Long, ..parts.remove(1) });
            }
            ("clojure.core", "identical?", 2) if has_primitive => {
                parts[0] = self.internal("same-box?")?;
            }
            ("clojure.core", "class" | "type" | "instance?" | "format" | "printf", _) => {
                parts = parts.into_iter().map(|part| self.boxed(part)).collect::<Result<_>>()?;
            }
            ("clojure.core", "int" | "short" | "byte", 1) if parts[1].known == Known::Double => {
                let target = self.constant(native.name.into());
                let check = vec![self.internal("double-within")?, target, parts.remove(1)];
                parts.push(self.node(Kind::Call(check)));
            }
            ("clojure.core", "num", 1) if parts[1].known == Known::Long => {
                parts[0] = self.core("long")?
            }
            ("clojure.core", "-'", 2) if Known::of_all(&parts[1..]) == Known::Long => {
                parts[0] = self.internal("subtract-longs")?;
            }
            ("clojure.core", "+'" | "-'" | "*'" | "bit-and-not", 3..=MAX_FOLDED) => {
                let last = parts.split_off(parts.len() - 1);
                parts = vec![self.constant(Value::Native(native)), self.plain_call(parts)?];
                parts.extend(last);
            }
            _ => {}
        }
        Ok(Node { known, ..self.node(Kind::Call(parts)) })
    }

    fn core(&self, name: &str) -> Result<Node> {
        Ok(self.node(Kind::Var(self.lisp.var("clojure.core", name)?)))
    }

    fn internal(&self, name: &str) -> Result<Node> {
        Ok(self.node(Kind::Var(self.lisp.var("falken.internal", name)?)))
    }

    /// Counts and comparisons are longs here, for speed. This makes one the JVM's `Integer`.
    fn boxed(&self, node: Node) -> Result<Node> {
        let code = match &node.kind {
            Kind::Watched(_, _, parts) => parts.last().unwrap_or(&node),
            _ => &node,
        };
        let is_int = match &code.kind {
            Kind::Primitive(primitive, ..) => *primitive == Primitive::Count,
            Kind::Call(parts) => (parts.first().and_then(native_in))
                .is_some_and(|it| (it.namespace, it.name) == ("clojure.core", "compare")),
            _ => false,
        };
        if !is_int {
            return Ok(node);
        }
        Ok(self.node(Kind::Call(vec![self.core("int")?, node])))
    }
}

/// A call that is compiled in line fails with a wrong number of arguments even if it never runs.
fn check_arity_in_line(native: &'static Native, given: usize) -> Result<()> {
    let is_in_line = native.namespace == "clojure.core"
        && (ALWAYS_IN_LINE.contains(&native.name) || native.name.starts_with("unchecked-"));
    if is_in_line && native.arglists().iter().all(|parameters| parameters.len() != given) {
        return Err(native.wrong_arity(given));
    }
    Ok(())
}

/// What is known of the value of a native that is not a [`Primitive`].
fn result_of(native: &Native, operands: &[Node]) -> Known {
    match (native.namespace, native.name) {
        ("Math", "abs" | "max" | "min" | "floorDiv" | "floorMod") => Known::of_all(operands),
        ("Math", name) if GIVE_DOUBLES.contains(&name) => Known::Double,
        ("Math", "round" | "toIntExact") | ("clojure.math", "round" | "get-exponent") => {
            Known::Long
        }
        ("Long", "parseLong" | "bitCount" | "highestOneBit" | "lowestOneBit")
        | ("Integer", "parseInt") => Known::Long,
        ("Double", "parseDouble") => Known::Double,
        ("clojure.math", name) if name.ends_with("-exact") || name.starts_with("floor-") => {
            Known::Long
        }
        ("clojure.math", _) => Known::Double,
        ("clojure.core", "float" | "unchecked-float" | "unchecked-double") => Known::Double,
        ("clojure.core", name) if GIVE_LONGS.contains(&name) || is_on_ints(name) => Known::Long,
        ("clojure.core", "+'" | "*'") if operands.len() == 1 => Known::Nothing,
        ("clojure.core", "+'" | "-'" | "*'" | "inc'" | "dec'") => match Known::of_all(operands) {
            Known::Double => Known::Double,
            _ => Known::Nothing,
        },
        ("clojure.core", "unchecked-char") => Known::Nothing,
        ("clojure.core", name) if name.starts_with("unchecked-") => Known::of_all(operands),
        _ => Known::Nothing,
    }
}

fn is_on_ints(name: &str) -> bool {
    name.starts_with("unchecked-") && name.ends_with("-int")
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
