//! Reading forms at run time.

use super::literals::Unread;
use crate::eval::Interpreter;
use crate::reader::{Conditionals, Options, Reader};
use crate::source::SourceFile;
use crate::value::error::BadText;
use crate::value::{JavaClass, Result, Symbol, Value};

natives! { "clojure.core";
    /// The first form in the string `s`, not evaluated. The options are :eof, the value for a string
    /// with no form, :read-cond, which is :allow or :preserve, and :features. For text that you do
    /// not trust, use `clojure.edn/read-string`.
    ///
    /// (read-string "[1 (+ 2 3)]") => [1 (+ 2 3)]
    "read-string" fn(s: &str) -> Value { read_string(&Value::Nil, s)? }
                  fn(opts: &Value, s: &str) -> Value { read_string(opts, s)? }

    /// A value that stands for #tag form, with the keys :tag and :form.
    "tagged-literal" fn(tag: Symbol, form: Value) -> Value { Unread::tagged(tag, form) }

    /// True when `value` is a tagged literal.
    "tagged-literal?" fn(value: &Value) -> bool { value.is_instance(JavaClass::TaggedLiteral) }

    /// A value that stands for #?form or #?@form, with the keys :form and :splicing?.
    "reader-conditional" fn(form: Value, splicing: bool) -> Value {
        Unread::conditional(form, splicing)
    }

    /// True when `value` is a reader conditional.
    "reader-conditional?" fn(value: &Value) -> bool {
        value.is_instance(JavaClass::ReaderConditional)
    }
}

fn read_string(options: &Value, text: &str) -> Result<Value> {
    let mut reader =
        Reader::new(&SourceFile::verbatim("the string", text), reader_options(options)?);
    reader.read(&*Interpreter::current())?.map_or_else(|| at_the_end(options), Ok)
}

pub(in crate::library) fn reader_options(options: &Value) -> Result<Options> {
    let option = |key| options.get_or(&Value::keyword(key), Value::Nil);
    let conditionals = match option("read-cond")? {
        Value::Keyword(mode) if mode.name() == "allow" => Conditionals::Allow,
        Value::Keyword(mode) if mode.name() == "preserve" => Conditionals::Preserve,
        _ => Conditionals::Forbid,
    };
    Ok(Options { conditionals, features: option("features")?.into_vec()?, ..Options::default() })
}

/// What reading gives when there is no form left.
pub(in crate::library) fn at_the_end(options: &Value) -> Result<Value> {
    let throws = |value: &Value| matches!(value, Value::Keyword(key) if key.name() == "eofthrow");
    options.get(&Value::keyword("eof"))?.filter(|value| !throws(value)).ok_or_else(|| {
        BadText::NothingToRead.throw(JavaClass::RuntimeException, "EOF while reading")
    })
}
