//! Words a mistake with a protocol, a type or a multimethod.

use super::Words;
use super::forms::like;
use crate::report::layout::phrase::{counted, listed, shown};
use crate::value::Expected;
use crate::value::error::BadType::{self, *};

#[rustfmt::skip]
pub(super) fn word(mistake: &BadType) -> Words {
    match mistake {
        NotAProtocol =>
            say!(_, "`extend-type` takes the class first, and `extend-protocol` the protocol."),
        ProtocolFunction { protocol, form } =>
            say!("each function of the protocol {protocol} needs a name and at least one parameter, \
                  unlike {form}",
            "write it like (area [this])."),
        SameSignature(name) => say!("two parameter lists of `{name}` have the same length",
            "a protocol chooses by the class of the first argument alone; remove one of them."),
        RepeatedFunction(protocol) => say!("a function comes twice in the protocol {protocol}",
            "give all its parameter lists at once, as in (scale [this k] [this kx ky])."),
        ProtocolCall { name, arglists, given } => {
            let wanted = Vec::from_iter(arglists.iter().map(shown)).join(" or ");
            let (name, given) = (name.name(), counted(*given, "argument"));
            say!("`{name}` takes {wanted}, but is given {given}",
                "the object itself is the first argument.")
        }
        ProtocolArity { name, wanted, given } => {
            let wanted = listed(&Vec::from_iter(wanted.iter().map(usize::to_string)), "or");
            let (name, given) = (name.name(), counted(*given, "argument"));
            say!("`{name}` is given {given}, but takes {wanted}",
                "the object itself is the first argument.")
        }
        NotExtended { name, protocol, object } => {
            let (name, protocol, class) = (name.name(), protocol.name(), object.0.class_name());
            say!("`{name}` of the protocol {protocol} is not defined for {object}",
                "(extend-type {class} {protocol} ({name} [this …] …)) defines it.")
        }
        ExtendedTwice { class, protocol } => {
            let (class, protocol) = (class.simple_name(), protocol.name());
            say!("{class} implements {protocol} in its own definition already",
                "put all the functions of {protocol} for {class} in one place.")
        }
        MethodFirst(form, method) =>
            say!("`{form}` needs the name of a protocol or type before the method {method}",
            "a protocol's name comes first, as in: Shape (area [this] …)."),
        NotAMethod(form) => say!("{form} is not a method",
            "a method looks like (area [this] …). Write each arity as a method of its own."),
        NoThis(name) => say!("the method `{name}` has no parameter for the object itself",
            "write ({name} [this] …)."),
        RepeatedMethod(name) =>
            say!("the method `{name}` is defined twice with the same number of parameters",
            "remove one of them."),
        MethodOfRecords(name) => say!("a record is a map, and so already has a method `{name}`",
            "give the function another name, or use `extend-type` or `deftype`."),
        UndeclaredMethod(name) =>
            say!("no protocol named here has a function `{name}` with these parameters",
            "the name and the number of parameters, `this` included, must be as in `defprotocol`."),
        Abstract { class, name, arity } => {
            let parameters: String = (1..*arity).map(|index| format!(" x{index}")).collect();
            let body = if name == "applyTo" { "(clojure.lang.AFn/applyToHelper this x1)" } else { "…" };
            say!("{class} does not define `{name}` for these arguments",
                "add ({name} [this{parameters}] {body}) to its definition.")
        }
        MethodResult { name, expected, value } => {
            let fix = if *expected == Expected::Boolean { "boolean" } else { "seq" };
            say!("the method `{name}` must give what `{fix}` gives, not {value}",
                "put ({fix} …) around its body.")
        }
        NameTaken(name, holder) => say!("the name {name} is already taken by {holder}",
            "a type needs a name that no protocol, var or other class has."),
        Superclass(name) => say!("{name} is a class, and a type cannot inherit from one",
            "name a protocol here."),
        Fields(form, fields) =>
            say!("`{form}` needs a vector of the fields' names, but has {fields}").hint(like(form)),
        RepeatedField(name) => say!("the field `{name}` comes twice",
            "give each field a name of its own."),
        MutableInRecord(name) => say!("`{name}` cannot be mutable, since a record never changes",
            "use `deftype`, or keep an atom in the field."),
        HiddenField(name) => say!("`{name}` is mutable, so only the methods of its type can see it",
            "give the type a protocol with a function that returns or sets the field."),
        FixedField(name) => say!("`set!` cannot change `{name}`",
            "only a field of a `deftype` that is marked ^:unsynchronized-mutable can change."),
        FieldInFunction(name) => say!("`set!` cannot change `{name}` from a function inside a method",
            "use `doseq` or `loop` in the method itself, or keep an atom in the field."),
        MultimethodOptions =>
            say!("`defmulti` takes one dispatch function, and the options :default and :hierarchy",
            "write it like (defmulti area :shape) or (defmulti area (fn [shape] …))."),
        NoMethod { name, value, known, default } => {
            let name = name.name();
            say!("`{name}` has no method for {value}, only for {known}",
                "add (defmethod {name} {value} …), or a method for {default}.")
        }
        TwoMethods { name, value, one, other } => {
            let name = name.name();
            say!("`{name}` has two methods that fit {value}: {one} and {other}",
                "choose one, with (prefer-method {name} {one} {other}).")
        }
    }
}
