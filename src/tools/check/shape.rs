//! What kind of value a form is sure to give.

use crate::index::Form;
use crate::reader::syntax::Kind;
use crate::report::is_among;

/// No more names and calls than this are followed for one form.
const MAX_DEPTH: usize = 6;

/// None of these is ever nil or false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Integer,
    Double,
    /// Of any kind.
    Number,
    String,
    Character,
    Keyword,
    Vector,
    Map,
    Set,
    /// One whose items are made only when they are asked for.
    Lazy,
    Sequence,
    Function,
    Atom,
}

const RESULTS: &[(Shape, &str)] = &[
    (Shape::Integer, "count int long rand-int compare"),
    (Shape::Double, "double float rand"),
    (Shape::Number, "+ - * / inc dec mod rem quot abs +' -' *'"),
    (Shape::String, "str subs format name pr-str"),
    (Shape::Vector, "vec vector mapv filterv subvec"),
    (Shape::Map, "hash-map zipmap frequencies group-by select-keys"),
    (Shape::Set, "set hash-set"),
    (Shape::Sequence, "rest range list cons reverse sort sort-by"),
    (Shape::Function, "fn partial complement constantly juxt"),
    (Shape::Atom, "atom"),
];

/// With one argument, these give a transducer.
const LAZY: &str = "for map mapcat map-indexed filter remove keep keep-indexed take drop take-while \
                    drop-while repeatedly pmap";

impl Shape {
    pub(super) fn is_number(self) -> bool {
        matches!(self, Shape::Integer | Shape::Double | Shape::Number)
    }

    pub(super) fn is_sequential(self) -> bool {
        matches!(self, Shape::Vector | Shape::Lazy | Shape::Sequence)
    }

    pub(super) fn may_equal(self, other: Shape) -> bool {
        let is_either = |shape| self == shape || other == shape;
        self == other
            || self.is_number() && other.is_number() && is_either(Shape::Number)
            || self.is_sequential() && other.is_sequential()
    }

    pub(super) fn noun(self) -> &'static str {
        match self {
            Shape::Integer => "an integer",
            Shape::Double => "a double",
            Shape::Number => "a number",
            Shape::String => "a string",
            Shape::Character => "a character",
            Shape::Keyword => "a keyword",
            Shape::Vector => "a vector",
            Shape::Map => "a map",
            Shape::Set => "a set",
            Shape::Lazy | Shape::Sequence => "a sequence",
            Shape::Function => "a function",
            Shape::Atom => "an atom",
        }
    }
}

pub(super) fn shape_of(form: Form<'_>) -> Option<Shape> {
    within(form, MAX_DEPTH)
}

fn within(form: Form<'_>, depth: usize) -> Option<Shape> {
    let further = |form| within(form, depth.checked_sub(1)?);
    let text = form.text();
    Some(match form.kind() {
        Kind::Number if text.parse::<i64>().is_ok() => Shape::Integer,
        Kind::Number if text.parse::<f64>().is_ok() => Shape::Double,
        Kind::Number => Shape::Number,
        Kind::String => Shape::String,
        Kind::Character => Shape::Character,
        Kind::Keyword => Shape::Keyword,
        Kind::Vector => Shape::Vector,
        Kind::Map => Shape::Map,
        Kind::Set => Shape::Set,
        Kind::Lambda => Shape::Function,
        Kind::Quote if text.starts_with("'(") => Shape::Sequence,
        Kind::Symbol => match form.core_name() {
            Some(name) if name.ends_with('?') || is_among(name, "count first rest") => {
                Shape::Function
            }
            _ if form.sole_definition().is_some_and(is_function) => Shape::Function,
            _ => further(value_of(form)?)?,
        },
        Kind::List => match form.calls() {
            "let" | "do" => further(form.parts().next_back()?)?,
            "first" | "last" | "second" | "nth"
                if further(form.item(1)?) == Some(Shape::String)
                    && form.parts().len() < 4
                    && form.parent()?.calls() == "=" =>
            {
                Shape::Character
            }
            "" if is_among(form.item(0)?.text(), "Math/sqrt Math/pow Math/floor Math/ceil") => {
                Shape::Double
            }
            "" => further(only_result(form.item(0)?.sole_definition()?)?)?,
            name if is_among(name, LAZY) && (form.parts().len() > 2 || name == "repeatedly") => {
                Shape::Lazy
            }
            name => RESULTS.iter().find(|(_, names)| is_among(name, names))?.0,
        },
        _ => return None,
    })
}

/// The form that a `let` or a `def` gives to this name.
pub(super) fn value_of(name: Form<'_>) -> Option<Form<'_>> {
    if let Some(definition) = name.sole_definition().filter(|it| it.calls() == "def") {
        return definition.item(2).filter(|it| it.is_last());
    }
    name.binder()?.bound_value()
}

pub(super) fn is_function(definition: Form<'_>) -> bool {
    is_among(definition.calls(), "defn defn-")
}

/// The last form of a `defn` that has one arity.
pub(super) fn only_result(definition: Form<'_>) -> Option<Form<'_>> {
    let parameters = definition.vector()?;
    definition.parts().next_back().filter(|_| is_function(definition) && !parameters.is_last())
}
