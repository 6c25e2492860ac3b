//! The interpreter, as a Rust program sees it.

use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use super::function::Registered;
use super::runtime::Runtime;
use super::{Arguments, Builder, FromLisp, HostFunction, IntoLisp, Result, Value};
use crate::eval::Stream;
use crate::source::SourceFile;
use crate::value::error::Stop;
use crate::value::{self, Symbol, meter::Signal};

/// A Clojure interpreter. It stays on the thread that made it, shares nothing with any other, and
/// frees its memory when it is dropped.
///
/// ```
/// let lisp = falken::Interpreter::new()?;
/// lisp.eval::<()>("(defn greet [name] (println \"Hello,\" name) (count name))")?;
/// assert_eq!(lisp.call::<i64>("greet", ("Ada",))?, 3);
/// assert_eq!(lisp.take_output(), "Hello, Ada\n");
/// # Ok::<(), falken::Error>(())
/// ```
pub struct Interpreter(Rc<Runtime>);

impl Builder {
    /// Makes the interpreter.
    ///
    /// # Errors
    ///
    /// If there is a memory limit and no [`Metered`](crate::Metered) allocator, or the system
    /// refuses a stack.
    pub fn build(self) -> Result<Interpreter> {
        Runtime::new(self).map(Interpreter)
    }
}

impl Interpreter {
    /// An interpreter with no powers and no limits.
    pub fn new() -> Result<Interpreter> {
        Interpreter::builder().build()
    }

    /// The way to an interpreter with limits or powers.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Evaluates each form in `code`, and converts the value of the last. Definitions and the
    /// current namespace carry over to the next call.
    pub fn eval<T: FromLisp>(&self, code: &str) -> Result<T> {
        self.eval_named("input", code)
    }

    /// Like [`eval`](Self::eval), with a file name for errors to show.
    pub fn eval_named<T: FromLisp>(&self, name: &str, code: &str) -> Result<T> {
        let code = code.strip_prefix('\u{feff}').unwrap_or(code);
        T::from_lisp(Value::made_by(&self.0, |lisp| {
            lisp.evaluate_all(&SourceFile::new(name, code), true)
        })?)
    }

    /// Calls the function that `name` stands for, such as `"inc"` or `"clojure.string/join"`.
    pub fn call<T: FromLisp>(&self, name: &str, arguments: impl Arguments) -> Result<T> {
        Value::made_by(&self.0, |lisp| lisp.eval(&value::Value::symbol(name)))?.call(arguments)
    }

    /// Defines a var, as `def` does. A name such as `"game/size"` makes its namespace if need be.
    pub fn define(&self, name: &str, value: impl IntoLisp) -> Result<()> {
        let (symbol, value) = (Symbol::parse(name), value.into_lisp()?.into_inner(Some(&self.0))?);
        self.0.enter(|lisp| {
            let namespace = symbol
                .namespace()
                .map_or_else(|| lisp.current_namespace(), |name| Ok(lisp.namespace(name)))?;
            let var = lisp.intern(&namespace, symbol.name());
            var.is_macro.set(false);
            var.set_root(value);
            Ok(())
        })
    }

    /// Defines a var whose value is a Rust function. Its parameters' types check the arguments. An
    /// error that it returns, or a panic, becomes an exception that Lisp can catch.
    ///
    /// ```
    /// use falken::{Interpreter, Value};
    ///
    /// let lisp = Interpreter::new()?;
    /// lisp.register("twice", |f: Value, x: i64| f.call::<i64>((f.call::<i64>((x,))?,)))?;
    /// assert_eq!(lisp.eval::<i64>("(twice #(* % 3) 5)")?, 45);
    /// # Ok::<(), falken::Error>(())
    /// ```
    pub fn register<Parameters>(
        &self,
        name: &str,
        function: impl HostFunction<Parameters>,
    ) -> Result<()> {
        self.define(
            name,
            Value::plain(value::Value::object(Registered::new(&self.0, name, function))),
        )
    }

    /// What the program has printed to `*out*` since this was last called.
    pub fn take_output(&self) -> String {
        self.take(Stream::Out)
    }

    /// What the program has printed to `*err*` since this was last called, and any warnings.
    pub fn take_error_output(&self) -> String {
        self.take(Stream::Err)
    }

    fn take(&self, stream: Stream) -> String {
        let text = self.0.host.captured(stream).take();
        self.0.hand_over(text.clone(), text)
    }

    /// A handle with which another thread can stop this interpreter's work.
    pub fn interrupt_handle(&self) -> InterruptHandle {
        InterruptHandle(Arc::clone(&self.0.lisp.budget.signal))
    }
}

impl fmt::Debug for Interpreter {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Interpreter").finish_non_exhaustive()
    }
}

/// Stops an [`Interpreter`] from any thread.
#[derive(Clone)]
pub struct InterruptHandle(Arc<Signal>);

impl InterruptHandle {
    /// Ends the running call with [`ErrorKind::Interrupted`](crate::ErrorKind::Interrupted). If
    /// none is running, nothing happens.
    pub fn interrupt(&self) {
        self.0.raise(Stop::Interrupt);
    }
}

impl fmt::Debug for InterruptHandle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("InterruptHandle").finish_non_exhaustive()
    }
}
