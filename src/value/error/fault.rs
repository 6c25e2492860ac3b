//! The kinds of error, and the class and message that each has on the JVM.

use super::{Exception, ReadError, Thrown};
use crate::source::Span;
use crate::value::{JavaClass, Symbol, Value, print};

pub(crate) enum Fault {
    /// Made by the program, or by a native that gives the JVM's class and message itself.
    Java {
        class: JavaClass,
        message: Option<String>,
        data: Value,
    },
    /// `expected` reads like "a number".
    WrongType {
        value: Value,
        expected: &'static str,
    },
    NotSeqable(Value),
    NotCallable(Value),
    /// The collection does not support `operation`, such as `nth` or `count`.
    Unsupported {
        operation: &'static str,
        value: Value,
    },
    Arity {
        callee: Value,
        given: usize,
    },
    /// `count` is the length of `collection`, which is nil if it was used up in the search.
    Index {
        collection: Value,
        index: i64,
        count: usize,
    },
    /// A long overflowed in `operator`, such as `*`.
    Overflow {
        operator: &'static str,
        operands: Vec<Value>,
    },
    /// A var was called before it had a value.
    Unbound(Symbol),
    StackOverflow,
    OutOfMemory,
    /// A name means nothing here. `locals` are the names that were in scope.
    Unresolved {
        symbol: Symbol,
        why: Unresolved,
        locals: Vec<Symbol>,
    },
    Read(ReadError),
    /// The cause arose while compiling the form at this span.
    Compile(Option<Span>),
    Stop(Stop),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unresolved {
    Name,
    Namespace,
    Var,
    Private,
    Class,
    /// It names a macro, in a place that needs a value.
    Macro,
}

/// Why a program is being ended from outside. No `catch` stops these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Interrupt,
    TimeLimit,
    /// One test has had its time. The others go on.
    TestTimeLimit,
    StepLimit,
    OutputLimit,
    /// Whoever read the output has gone, as `head` does.
    ClosedPipe,
    Exit(i32),
}

impl Fault {
    #[cold]
    pub(crate) fn throw(self) -> Thrown {
        Exception::from(self).throw()
    }

    pub(crate) fn class(&self) -> JavaClass {
        match self {
            Fault::Java { class, .. } => *class,
            Fault::WrongType { value: Value::Nil, .. } | Fault::NotCallable(Value::Nil) => {
                JavaClass::NullPointerException
            }
            Fault::WrongType { .. } | Fault::NotCallable(_) => JavaClass::ClassCastException,
            Fault::NotSeqable(_) => JavaClass::IllegalArgumentException,
            Fault::Unsupported { operation: "contains?" | "find", .. } => {
                JavaClass::IllegalArgumentException
            }
            Fault::Unsupported { .. } => JavaClass::UnsupportedOperationException,
            Fault::Arity { .. } => JavaClass::ArityException,
            Fault::Index { collection: Value::Str(_), .. } => {
                JavaClass::StringIndexOutOfBoundsException
            }
            Fault::Index { .. } => JavaClass::IndexOutOfBoundsException,
            Fault::Overflow { .. } => JavaClass::ArithmeticException,
            Fault::Unbound(_) | Fault::Unresolved { why: Unresolved::Private, .. } => {
                JavaClass::IllegalStateException
            }
            Fault::StackOverflow => JavaClass::StackOverflowError,
            Fault::OutOfMemory => JavaClass::OutOfMemoryError,
            Fault::Unresolved { why: Unresolved::Class, .. } => JavaClass::IllegalArgumentException,
            Fault::Unresolved { .. } => JavaClass::RuntimeException,
            Fault::Read(error) => error.class(),
            Fault::Compile(_) => JavaClass::CompilerException,
            Fault::Stop(_) => JavaClass::Error,
        }
    }

    /// What `ex-message` gives.
    pub(crate) fn message(&self) -> Option<String> {
        Some(match self {
            Fault::Java { message, .. } => return message.clone(),
            Fault::WrongType { value: Value::Nil, expected: "a number" } => {
                r#"Cannot invoke "Object.getClass()" because "x" is null"#.into()
            }
            Fault::WrongType { value: Value::Nil, .. } | Fault::NotCallable(Value::Nil) => {
                return None;
            }
            Fault::WrongType { value, expected } => cast_message(value, class_for(expected)),
            Fault::NotCallable(value) => cast_message(value, "clojure.lang.IFn"),
            Fault::NotSeqable(value) => {
                format!("Don't know how to create ISeq from: {}", value.class_name())
            }
            Fault::Unsupported { operation: operation @ ("contains?" | "find"), value } => {
                format!("{operation} not supported on type: {}", value.class_name())
            }
            Fault::Unsupported { operation, value } => {
                format!("{operation} not supported on this type: {}", value.class()?.simple_name())
            }
            Fault::Arity { callee, given } => {
                format!("Wrong number of args ({given}) passed to: {}", callee_name(callee))
            }
            Fault::Index { collection: Value::Str(_), index, count } => {
                format!("Index {index} out of bounds for length {count}")
            }
            Fault::Index { .. } | Fault::StackOverflow => return None,
            Fault::Overflow { .. } => "long overflow".into(),
            Fault::Unbound(name) => format!("Attempting to call unbound fn: #'{name}"),
            Fault::OutOfMemory => "Java heap space".into(),
            Fault::Unresolved { symbol, why, .. } => match why {
                Unresolved::Name => format!("Unable to resolve symbol: {symbol} in this context"),
                Unresolved::Namespace => {
                    format!("No such namespace: {}", symbol.namespace().unwrap_or_default())
                }
                Unresolved::Var => format!("No such var: {symbol}"),
                Unresolved::Private => format!("var: #'{symbol} is not public"),
                Unresolved::Class => format!("Unable to resolve classname: {symbol}"),
                Unresolved::Macro => format!("Can't take value of a macro: #'{symbol}"),
            },
            Fault::Compile(Some(span)) => format!("Syntax error compiling at ({span})."),
            Fault::Read(error) => error.message(),
            Fault::Compile(None) => "Syntax error compiling.".into(),
            Fault::Stop(stop) => match stop {
                Stop::Interrupt => "interrupted".into(),
                Stop::TimeLimit | Stop::TestTimeLimit => "the time limit was reached".into(),
                Stop::StepLimit => "the step limit was reached".into(),
                Stop::OutputLimit => "the output limit was reached".into(),
                Stop::ClosedPipe => "the output was closed".into(),
                Stop::Exit(code) => format!("the program exited with code {code}"),
            },
        })
    }
}

/// The class that the JVM casts to where it wants `expected`.
fn class_for(expected: &str) -> &str {
    match expected {
        "a number" | "an integer" => "java.lang.Number",
        "a ratio" => "clojure.lang.Ratio",
        "a BigInteger" => "java.math.BigInteger",
        "a BigDecimal" => "java.math.BigDecimal",
        "a string" => "java.lang.String",
        "a boolean" => "java.lang.Boolean",
        "a class" => "java.lang.Class",
        "a multimethod" => "clojure.lang.MultiFn",
        "an exception" => "java.lang.Throwable",
        "a character" => "java.lang.Character",
        "a collection" => "clojure.lang.IPersistentCollection",
        "a map" => "clojure.lang.IPersistentMap",
        "a map or a vector" => "clojure.lang.Associative",
        "a sequence" => "clojure.lang.ISeq",
        "a set" => "clojure.lang.IPersistentSet",
        "a vector" => "clojure.lang.IPersistentVector",
        "a vector, a list or a queue" => "clojure.lang.IPersistentStack",
        "a vector, a sequence or a set" => "java.util.Collection",
        "a vector or a sorted collection" => "clojure.lang.Reversible",
        "a vector, a hash map or a hash set" => "clojure.lang.IEditableCollection",
        "a sorted collection" => "clojure.lang.Sorted",
        "a transient" => "clojure.lang.ITransientCollection",
        "a map entry" => "java.util.Map$Entry",
        "a keyword or a symbol" => "clojure.lang.Named",
        "a value that can be put in order" => "java.lang.Comparable",
        "a value that can carry metadata" => "clojure.lang.IObj",
        "a function that compares" => "java.util.Comparator",
        "a symbol" => "clojure.lang.Symbol",
        "a keyword" => "clojure.lang.Keyword",
        "an atom" => "clojure.lang.IAtom",
        "an atom or another reference" | "a future" => "java.util.concurrent.Future",
        "an atom, a ref, an agent or a var" => "clojure.lang.IRef",
        "a ref" => "clojure.lang.Ref",
        "an agent" => "clojure.lang.Agent",
        "a var" => "clojure.lang.Var",
        "a volatile" => "clojure.lang.Volatile",
        "a delay, a future, a promise or a lazy sequence" => "clojure.lang.IPending",
        "a transient vector" => "clojure.lang.ITransientVector",
        "a transient map" => "clojure.lang.ITransientMap",
        "a transient set" => "clojure.lang.ITransientSet",
        "a regular expression" => "java.util.regex.Pattern",
        "a matcher" => "java.util.regex.Matcher",
        "a function" => "clojure.lang.IFn",
        "a writer" => "java.io.Writer",
        "a reader" => "java.io.Reader",
        other => other,
    }
}

fn cast_message(value: &Value, target: &str) -> String {
    let source = value.class_name();
    let module = |class: &str| match class.starts_with("java.") {
        true => "module java.base of loader 'bootstrap'",
        false => "unnamed module of loader 'app'",
    };
    let whereabouts = match module(&source) == module(target) {
        true => format!("{source} and {target} are in {}", module(target)),
        false => format!("{source} is in {}; {target} is in {}", module(&source), module(target)),
    };
    format!("class {source} cannot be cast to class {target} ({whereabouts})")
}

fn callee_name(callee: &Value) -> String {
    match callee {
        Value::Native(native) => format!("{}/{}", native.namespace, native.name),
        Value::Closure(closure) => closure.lambda.name.to_string(),
        Value::Keyword(_) => print::brief(callee),
        other => other.class_name(),
    }
}
