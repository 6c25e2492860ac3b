//! Lets `reduce` and `reduce-kv` heed what a program has extended `CollReduce` and `IKVReduce` to.

use std::cell::RefCell;
use std::rc::Rc;

use super::protocol::Protocol;
use crate::eval::{Interpreter, Warning};
use crate::value::scrutiny::{self, Doubt};
use crate::value::{Class, JavaClass, Operation, Result, Value};

/// Each protocol, with its function and the operation that it stands for.
const PROTOCOLS: [(&str, &str, Operation); 2] = [
    ("CollReduce", "coll-reduce", Operation::Reduce),
    ("IKVReduce", "kv-reduce", Operation::ReduceEntries),
];

/// Those of them that the program has extended.
#[derive(Default)]
struct Extended([RefCell<Option<Rc<Protocol>>>; 2]);

/// Is told of each extension of any protocol.
pub(super) fn note_extension(protocol: &Rc<Protocol>, class: Option<&Class>) {
    let (lisp, name) = (Interpreter::current(), protocol.name.name());
    let Some(index) = PROTOCOLS.iter().position(|(own, ..)| *own == name) else { return };
    if protocol.name.namespace() != Some("clojure.core.protocols") || lisp.is_loading_builtin.get()
    {
        return;
    }
    lisp.state::<Extended>().0[index].replace(Some(Rc::clone(protocol)));
    let covers_clojures = |class: &Class| {
        let is_below = |own: &JavaClass| Class::Java(*own).is_a(class);
        JavaClass::ALL.iter().filter(|it| it.is_a(JavaClass::IPersistentCollection)).any(is_below)
    };
    if class.is_none_or(covers_clojures) {
        lisp.host.warn(&Warning {
            message: format!("for nil and Clojure's own collections, falken does not heed this extension of {name}"),
            span: None,
            hint: Some("extend it to a record or a type of your own.".into()),
        });
    }
}

/// What the extension for the class of `coll` gives, if there is one.
pub(in crate::library) fn reduce_by_extension(
    coll: &Value,
    operation: Operation,
    args: &[Value],
) -> Option<Result<Value>> {
    let index = PROTOCOLS.iter().position(|(.., own)| *own == operation)?;
    let protocol = Interpreter::current().state::<Extended>().0[index].borrow().clone()?;
    let class = coll.class()?;
    let functions = protocol.nearest_extension(Some(&class))?;
    // The one for any object calls `reduce`.
    if functions.is_identical(&protocol.extension(Some(&JavaClass::Object.into()))?) {
        return None;
    }
    let is_programs = matches!(&class, Class::User(own) if !own.is_trusted);
    (is_programs || scrutiny::allows(Doubt::Reducing)).then(|| {
        let function = functions.get(&Value::keyword(PROTOCOLS[index].1))?.unwrap_or_default();
        function.call(&mut [std::slice::from_ref(coll), args].concat())
    })
}
