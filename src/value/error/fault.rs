//! The kinds of error, and the class and message that each has on the JVM.

use super::{Exception, Expected, ReadError, Thrown};
use crate::source::Span;
use crate::value::{JavaClass, Symbol, Value, print};

pub(crate) enum Fault {
    /// Made by the program, or by a native that gives the JVM's class and message itself.
    Java {
        class: JavaClass,
        message: Option<String>,
        data: Value,
    },
    WrongType {
        value: Value,
        expected: Expected,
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
            Fault::WrongType { value: Value::Nil, expected: Expected::Number } => {
                r#"Cannot invoke "Object.getClass()" because "x" is null"#.into()
            }
            Fault::WrongType { value: Value::Nil, .. } | Fault::NotCallable(Value::Nil) => {
                return None;
            }
            Fault::WrongType { value, expected } => cast_message(value, expected.class_name()),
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
