//! Reads EDN: data alone, with nothing evaluated.

use crate::eval::Interpreter;
use crate::reader::Resolver;
use crate::value::{JavaClass, Result, Symbol, Value};

/// Reads tags by the options `:readers` and `:default`, and knows of no namespace.
pub(in crate::library) struct Edn<'a>(pub(in crate::library) &'a Value);

impl Resolver for Edn<'_> {
    fn namespace(&self) -> String {
        String::new()
    }

    fn alias(&self, _: &str) -> Option<String> {
        None
    }

    fn qualify(&self, symbol: &Symbol) -> Symbol {
        symbol.clone()
    }

    fn next_id(&self) -> u64 {
        Interpreter::current().next_id()
    }

    fn tagged(&self, tag: &Symbol, form: Value) -> Result<Value> {
        let option = |name| self.0.get_or(&Value::keyword(name), Value::Nil);
        let built_in = Interpreter::current().var("clojure.core", "default-data-readers")?.get()?;
        for readers in [option("readers")?, built_in] {
            if let Some(function) = readers.get(&tag.clone().into())? {
                return function.invoke([form]);
            }
        }
        match option("default")? {
            Value::Nil => {
                Err(JavaClass::RuntimeException.throw(format!("No reader function for tag {tag}")))
            }
            fallback => fallback.invoke([tag.clone().into(), form]),
        }
    }

    fn evaluate(&self, _: Value) -> Result<Value> {
        Err(JavaClass::RuntimeException.throw("No dispatch macro for: ="))
    }

    fn construct(&self, function: &str, arguments: &mut [Value]) -> Result<Value> {
        Interpreter::current().construct(function, arguments)
    }
}
