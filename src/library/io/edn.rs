//! The namespace `clojure.edn`, which reads data alone and evaluates nothing.

use super::input::Input;
use super::reading::read_form;
use crate::eval::Interpreter;
use crate::library::namespaces::reading::at_the_end;
use crate::reader::{Options, Resolver};
use crate::value::error::BadText;
use crate::value::{JavaClass, Map, Result, Symbol, Value};

/// Reads tags by the options `:readers` and `:default`, and knows of no namespace.
struct Edn<'a>(&'a Value);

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
            Value::Nil => Err(BadText::UnknownTag
                .throw(JavaClass::RuntimeException, format!("No reader function for tag {tag}"))),
            fallback => fallback.invoke([tag.clone().into(), form]),
        }
    }

    fn construct(&self, function: &str, arguments: &mut [Value]) -> Result<Value> {
        Interpreter::current().construct(function, arguments)
    }
}

fn read(options: &Value, input: &Input) -> Result<Value> {
    let form = read_form(input, &Options { edn: true, ..Options::default() }, &Edn(options))?;
    form.map_or_else(|| at_the_end(options), Ok)
}

fn read_string(options: &Value, text: Option<&str>) -> Result<Value> {
    text.map_or(Ok(Value::Nil), |text| {
        read(options, &Input::of_text(JavaClass::PushbackReader, text.into()))
    })
}

natives! { "clojure.edn";
    /// The first value in the string `s`, or nil if there is none. It never runs code, so it is safe
    /// for text from anywhere. The options are :eof, the value for a string with none, :readers, a
    /// map from tags to functions, and :default, a function of any other tag and its value.
    ///
    /// (clojure.edn/read-string "{:n [1 2]}") => {:n [1 2]}
    "read-string" fn(s: Option<&str>) -> Value {
        read_string(&Map::with_keywords([("eof", Value::Nil)]).into(), s)?
    } fn(opts: &Value, s: Option<&str>) -> Value {
        read_string(opts, s)?
    }

    /// The next value from the reader `stream`, or from `*in*`. It takes the options of `read-string`.
    "read" fn() -> Value {
        read(&Value::Nil, &*Input::current()?)?
    } fn(stream: &Input) -> Value {
        read(&Value::Nil, stream)?
    } fn(opts: &Value, stream: &Input) -> Value {
        read(opts, stream)?
    }
}
