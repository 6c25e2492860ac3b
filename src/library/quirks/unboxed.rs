//! What the JVM's compiler knows about literals and primitives, where a program can tell.
//!
//! It shows in division by zero, in casts, in `identical?`, and in the class of a count.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::eval::primitive::{MAX_FOLDED, Primitive};
use crate::eval::tree::{Kind, Known, Node};
use crate::eval::{Builtin, Interpreter, Var};
use crate::source::Span;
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
pub(super) struct Literals(RefCell<FxHashSet<Text>>);

impl Literals {
    pub(super) fn share(&self, text: &Text) -> Text {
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

/// The call as the JVM compiles it.
pub(super) fn rewrite(lisp: &Interpreter, mut call: Node) -> Result<Node> {
    // More than two operands have been taken two at a time. A primitive leaves an overflow to its var.
    let mut inner = &mut call;
    while let Kind::Primitive(_, var, operands) = &mut inner.kind
        && let Some(Builtin::Native(native)) = var.builtin.get()
        && let Some(unchecked) = unchecked_variant(lisp, native, operands.len())?
    {
        (*var, inner) = (unchecked, &mut operands[0]);
    }
    let Kind::Call(mut parts) = call.kind else { return Ok(call) };
    let site = Site { lisp, span: call.span };
    if let [function, _] = &mut parts[..]
        && let Some(native) = native_in(function)
        && let Some(unchecked) = unchecked_variant(lisp, native, 1)?
    {
        function.kind = Kind::Var(unchecked);
    }
    site.plain_call(parts)
}

/// What the JVM calls in place of `native` in code that it compiles under `*unchecked-math*`.
fn unchecked_variant(lisp: &Interpreter, native: &Native, given: usize) -> Result<Option<Rc<Var>>> {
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
    let setting = lisp.var("clojure.core", "*unchecked-math*")?.if_loaded();
    let is_on = setting.is_some_and(|it| it.is_truthy()) && !lisp.is_loading_builtin.get();
    is_on.then(|| lisp.var("clojure.core", &format!("unchecked-{name}"))).transpose()
}

/// Where a call stands.
struct Site<'a> {
    lisp: &'a Interpreter,
    span: Option<Span>,
}

impl Site<'_> {
    fn node(&self, kind: Kind) -> Node {
        Node { kind, span: self.span.clone(), known: Known::Nothing }
    }

    /// The call of the first of `parts` on the others.
    fn plain_call(&self, mut parts: Vec<Node>) -> Result<Node> {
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
                let target = self.node(Kind::Const(native.name.into()));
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
                parts =
                    vec![self.node(Kind::Const(Value::Native(native))), self.plain_call(parts)?];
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
