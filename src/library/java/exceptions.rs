//! Making exceptions, and looking into them.

use std::fmt::Write;
use std::rc::Rc;

use super::array::Array;
use crate::eval::{Interpreter, Stream};
use crate::library::printing::Writer;
use crate::source::Span;
use crate::value::error::{BadJava, Passage};
use crate::value::{
    Class, Exception, Expected, Fault, JavaClass, Map, Object, Operation, Result, Symbol, Value,
    print,
};

/// As on the JVM, a stack trace holds no more calls than this.
const MAX_FRAMES: usize = 1024;

natives! { "clojure.core";
    /// An exception that carries a map of data, for `throw`.
    ///
    /// (ex-data (ex-info "no room" {:rank 3})) => {:rank 3}
    "ex-info" fn(msg: Option<&str>, map: Option<Map>) -> Value {
        make(JavaClass::ExceptionInfo, msg, map.unwrap_or_default().into(), None)
    } fn(msg: Option<&str>, map: Option<Map>, cause: Option<Rc<Exception>>) -> Value {
        make(JavaClass::ExceptionInfo, msg, map.unwrap_or_default().into(), cause)
    }

    /// The message of the exception `ex`. Anything else gives nil.
    ///
    /// (ex-message (ex-info "no room" {})) => "no room"
    "ex-message" fn(ex: &Value) -> Option<String> {
        ex.downcast::<Exception>().and_then(|ex| ex.fault.message())
    }

    /// The map that `ex-info` put into `ex`. Anything else gives nil.
    "ex-data" fn(ex: &Value) -> Option<Value> {
        ex.downcast::<Exception>().map(Exception::data)
    }

    /// The exception that led to `ex`, or nil.
    "ex-cause" fn(ex: &Value) -> Option<Rc<Exception>> {
        ex.downcast::<Exception>().and_then(|ex| ex.cause.clone())
    }

    /// The exception as a map: :via lists it and its causes, and :cause, :data and :trace describe
    /// the one that started it all.
    "Throwable->map" fn(o: Rc<Exception>) -> Map {
        let chain: Vec<_> = causes(&o).collect();
        let root = chain.last().copied().unwrap_or(&o);
        without_nils([
            ("via", Value::vector(chain.iter().map(|link| summary(link).into()))),
            ("trace", Value::vector(frames(root).iter().map(Frame::to_vector))),
            ("cause", root.fault.message().into()),
            ("data", root.data()),
        ])
    }

    /// A call in a stack trace, as [class method file line].
    "StackTraceElement->vec" fn(o: &Frame) -> Value {
        o.to_vector()
    }
}

members! {
    Throwable {
        "getMessage" | "getLocalizedMessage" Method fn(this: Rc<Exception>) -> Option<String> {
            this.fault.message()
        }
        "getCause" Method fn(this: Rc<Exception>) -> Option<Rc<Exception>> { this.cause.clone() }
        "getStackTrace" Method fn(this: Rc<Exception>) -> Value {
            Array::of(JavaClass::StackTraceElement, frames(&this).into_iter().map(Value::object))?
        }
        "printStackTrace" Method fn(this: Rc<Exception>) -> () {
            Writer::Host(Stream::Err).write(&stack_trace(&this)?)?
        } fn(this: Rc<Exception>, writer: &Writer) -> () { writer.write(&stack_trace(&this)?)? }
    }
    IExceptionInfo {
        "getData" Method fn(this: Rc<Exception>) -> Value { this.data() }
    }
    StackTraceElement {
        "getClassName" Method fn(this: &Frame) -> &str { &this.function }
        "getMethodName" Method fn(_this: &Frame) -> &str { "invoke" }
        "getFileName" Method fn(this: &Frame) -> &str { this.span.file().name() }
        "getLineNumber" Method fn(this: &Frame) -> usize { this.span.line() }
    }
}

object_parameter!(Rc<Exception>, Expected::Exception);

fn make(
    class: JavaClass,
    message: Option<&str>,
    data: Value,
    cause: Option<Rc<Exception>>,
) -> Value {
    let mut exception =
        Exception::from(Fault::Java { class, message: message.map(Into::into), data });
    exception.cause = cause;
    Value::object(exception)
}

/// The constructor of a class of exceptions, if it takes `count` arguments.
pub(super) fn constructor(class: JavaClass, count: Option<usize>) -> Option<Value> {
    let counts = match class {
        JavaClass::ExceptionInfo => 2..=3,
        JavaClass::ArityException => 2..=2,
        _ => 0..=1 + usize::from(takes_cause(class)),
    };
    count.is_none_or(|count| counts.contains(&count)).then(|| Value::object(Constructor(class)))
}

fn takes_cause(class: JavaClass) -> bool {
    use JavaClass::*;
    matches!(class, Throwable | Error | AssertionError | Exception | RuntimeException)
        || matches!(class, IllegalArgumentException | IllegalStateException | SecurityException)
        || matches!(class, UnsupportedOperationException | NoSuchElementException)
        || matches!(class, IOException | ExecutionException | DateTimeException)
}

struct Constructor(JavaClass);

impl Object for Constructor {
    fn class(&self) -> Class {
        JavaClass::AFunction.into()
    }

    fn call(&self, _: &Value, args: &mut [Value]) -> Result<Value> {
        let class = self.0;
        let cause = args.last().and_then(Value::downcast_rc::<Exception>);
        let message = match (class, &*args) {
            (JavaClass::ExceptionInfo, _) => {
                return Interpreter::current().call("clojure.core", "ex-info", args);
            }
            (JavaClass::ArityException, [Value::Long(count), Value::Str(name)]) => {
                Some(format!("Wrong number of args ({count}) passed to: {}", name.as_str()))
            }
            (_, []) => None,
            (_, [text @ (Value::Str(_) | Value::Nil)]) => text.as_str().map(Into::into),
            (_, [text @ (Value::Str(_) | Value::Nil), last])
                if last.is_nil() || cause.is_some() =>
            {
                text.as_str().map(Into::into)
            }
            (JavaClass::AssertionError, [detail]) => Some(print::to_str(detail)?),
            (JavaClass::IndexOutOfBoundsException, [Value::Long(index)]) => {
                Some(format!("Index out of range: {index}"))
            }
            (_, [first]) if cause.is_some() && takes_cause(class) => Some(print::to_str(first)?),
            _ => {
                let name = Class::Java(class);
                let message = format!("No matching ctor found for {}", name.described());
                return Err(BadJava::ExceptionArguments(class, args.to_vec())
                    .throw(JavaClass::IllegalArgumentException, message));
            }
        };
        Ok(make(class, message.as_deref(), Value::Nil, cause))
    }
}

fn causes(exception: &Rc<Exception>) -> impl Iterator<Item = &Rc<Exception>> {
    std::iter::successors(Some(exception), |exception| exception.cause.as_ref())
}

fn summary(exception: &Exception) -> Map {
    without_nils([
        ("type", Value::symbol(exception.fault.class().name())),
        ("message", exception.fault.message().into()),
        ("data", exception.data()),
        ("at", frames(exception).first().map(Frame::to_vector).into()),
    ])
}

fn without_nils<const N: usize>(entries: [(&str, Value); N]) -> Map {
    Map::with_keywords(entries.into_iter().filter(|(_, value)| !value.is_nil()))
}

fn stack_trace(exception: &Rc<Exception>) -> Result<String> {
    let mut text = String::new();
    for link in causes(exception) {
        let lead = if text.is_empty() { "" } else { "Caused by: " };
        let _ = writeln!(text, "{lead}{}", print::to_str(&Rc::clone(link).into())?);
        text.extend(frames(link).iter().map(|frame| format!("\tat {frame}\n")));
    }
    Ok(text)
}

/// A place in the learner's code that an exception has passed, and the function that it is in.
struct Frame {
    function: String,
    span: Span,
}

fn frames(exception: &Exception) -> Vec<Frame> {
    let (mut frames, mut place) = (Vec::new(), None);
    for passage in exception.trace().iter() {
        match passage {
            _ if frames.len() == MAX_FRAMES => return frames,
            Passage::Form(span) | Passage::LazySeq(span) => place = place.or(Some(span.clone())),
            Passage::Lambda(lambda) => frames.extend(place.take().map(|span| Frame {
                function: lambda.name.to_string().replacen('/', "$", 1),
                span,
            })),
            Passage::Native(_) => {}
        }
    }
    frames.extend(place.map(|span| Frame { function: "user$eval".into(), span }));
    frames
}

impl Frame {
    fn to_vector(&self) -> Value {
        let function = Symbol::new(None, &self.function).into();
        let (file, line) = (self.span.file().name().into(), self.span.line().into());
        Value::vector([function, Value::symbol("invoke"), file, line])
    }
}

impl std::fmt::Display for Frame {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}.invoke({}:{})", self.function, self.span.file().name(), self.span.line())
    }
}

impl Object for Frame {
    fn class(&self) -> Class {
        JavaClass::StackTraceElement.into()
    }

    fn perform(&self, _: &Value, operation: Operation, _: &mut [Value]) -> Option<Result<Value>> {
        (operation == Operation::ToString).then(|| Ok(self.to_string().into()))
    }
}

object_parameter!(&Frame, Expected::StackFrame);
