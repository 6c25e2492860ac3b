//! What `#tag form` reads as, and the values for literals that are kept as they were written.

use std::path::Path;

use crate::eval::Interpreter;
use crate::value::error::{BadLoad, BadText};
use crate::value::{
    Class, JavaClass, Map, Object, Operation, Result, Symbol, Thrown, Value, print,
};

/// A tagged literal or a reader conditional.
pub(super) struct Unread {
    class: JavaClass,
    /// What is printed before the form.
    prefix: String,
    fields: Value,
}

impl Unread {
    pub(super) fn tagged(tag: Symbol, form: Value) -> Value {
        let prefix = format!("#{tag} ");
        let fields = Map::with_keywords([("tag", tag.into()), ("form", form)]).into();
        Value::object(Unread { class: JavaClass::TaggedLiteral, prefix, fields })
    }

    pub(super) fn conditional(form: Value, splicing: bool) -> Value {
        let prefix = if splicing { "#?@" } else { "#?" }.to_owned();
        let fields = Map::with_keywords([("form", form), ("splicing?", splicing.into())]).into();
        Value::object(Unread { class: JavaClass::ReaderConditional, prefix, fields })
    }
}

impl Object for Unread {
    fn class(&self) -> Class {
        self.class.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        Some(match (operation, args) {
            (Operation::Lookup, [key]) => self.fields.get_or(key, Value::Nil),
            (Operation::Lookup, [key, default]) => self.fields.get_or(key, default.take()),
            (Operation::Equiv, [other]) => other
                .downcast::<Unread>()
                .map_or(Ok(false), |other| self.fields.equiv(&other.fields))
                .map(Value::from),
            (Operation::Hash, _) => self.fields.hash().map(Value::from),
            (Operation::Print, _) => {
                let form = self.fields.get_or(&Value::keyword("form"), Value::Nil);
                form.and_then(|form| print::pr_str(&form))
                    .map(|form| format!("{}{form}", self.prefix).into())
            }
            _ => return None,
        })
    }
}

/// The value of `#tag form` in code.
pub(super) fn read_tagged(tag: &Symbol, form: Value) -> Result<Value> {
    let lisp = Interpreter::current();
    if let Some((namespace, name)) = tag.name().rsplit_once('.') {
        return construct(&lisp, namespace, name, form);
    }
    let setting = |name| lisp.var("clojure.core", name)?.get();
    for readers in ["*data-readers*", "default-data-readers"] {
        if let Some(function) = setting(readers)?.get(&tag.clone().into())? {
            return function.call(&mut [form]);
        }
    }
    match setting("*default-data-reader-fn*")? {
        Value::Nil => Err(BadText::UnknownTag
            .throw(JavaClass::RuntimeException, format!("No reader function for tag {tag}"))),
        fallback => fallback.call(&mut [tag.clone().into(), form]),
    }
}

/// The tags and vars that each `data_readers.clj` or `.cljc` on the classpath declares. As on the
/// JVM, a var stays unbound until the program requires its namespace.
pub(super) fn declared_readers() -> Result<Map> {
    let (lisp, mut readers) = (Interpreter::current(), Map::default());
    let folders = lisp.classpath.borrow().clone();
    let files = (folders.iter())
        .flat_map(|folder| ["data_readers.clj", "data_readers.cljc"].map(|name| folder.join(name)))
        .filter(|file| lisp.host.metadata(file).is_ok());
    for file in files {
        let form = Interpreter::code_reader(&lisp.read_source(&file)?, true).read(&*lisp)?;
        let Some(Value::Map(declared)) = form else { return Err(bad_declaration(&file)) };
        for (tag, function) in declared.iter() {
            let function = function.as_symbol().filter(|_| tag.as_symbol().is_some());
            let Some((home, name)) = function.and_then(|it| Some((it.namespace()?, it.name())))
            else {
                return Err(bad_declaration(&file));
            };
            readers.insert(tag.clone(), lisp.intern(&lisp.namespace(home), name).into())?;
        }
    }
    Ok(readers)
}

fn bad_declaration(file: &Path) -> Thrown {
    BadLoad::DataReaders(file.into())
        .throw(JavaClass::RuntimeException, "Not a valid data-reader map")
}

/// Whether code is only being looked through, so that a record need not exist to be read.
#[derive(Default)]
pub(crate) struct Skimming(pub(crate) std::cell::Cell<bool>);

/// The record or the instance that `#package.Name{…}` or `#package.Name[…]` stands for.
fn construct(lisp: &Interpreter, package: &str, name: &str, fields: Value) -> Result<Value> {
    if !lisp.var("clojure.core", "*read-eval*")?.get()?.is_truthy() {
        let message = "Record construction syntax can only be used when *read-eval* == true";
        return Err(JavaClass::RuntimeException.throw(message));
    }
    let Some(class) = lisp.user_types.borrow().get(&format!("{package}.{name}")).cloned() else {
        if lisp.state::<Skimming>().0.get() {
            return Ok(fields);
        }
        return Err(BadLoad::NoRecord(format!("{package}.{name}"))
            .throw(JavaClass::ClassNotFoundException, format!("{package}.{name}")));
    };
    let call = |member: &str, arguments: Vec<Value>| {
        let start = [Value::symbol("."), class.into(), Value::symbol(member)];
        lisp.eval(&Value::list(start.into_iter().chain(arguments.into_iter().map(Value::quoted))))
    };
    match fields {
        Value::Map(_) => call("create", vec![fields]),
        Value::Vector(_) => call("new", fields.into_vec()?),
        _ => Err(JavaClass::RuntimeException
            .throw(format!("Unreadable constructor form starting with \"#{package}.{name}\""))),
    }
}
