//! The methods of names, functions, vars and the other references.

use super::core;
use crate::eval::{Interpreter, Var};
use crate::value::{Expected, Keyword, Result, Symbol, Value};

members! {
    Named {
        "getName" Method fn(this: Value) -> Value { core("name", [this])? }
        "getNamespace" Method fn(this: Value) -> Value { core("namespace", [this])? }
    }
    Keyword {
        "intern" Static fn(name: Value) -> Value { core("keyword", [name])? }
            fn(ns: Option<&str>, name: &str) -> Keyword { Keyword::new(ns, name) }
        "sym" Method fn(this: &Keyword) -> Symbol { this.symbol().clone() }
    }
    Symbol {
        "intern" | "create" Static fn(name: &str) -> Symbol { Symbol::parse(name) }
            fn(ns: Option<&str>, name: &str) -> Symbol { Symbol::new(ns, name) }
    }
    IFn {
        "invoke" Method fn(this: &Value; args) -> Value { this.call(args)? }
        "applyTo" Method fn(this: &Value, args: Value) -> Value { this.apply(Vec::new(), args)? }
        "call" Method fn(this: &Value) -> Value { this.invoke([])? }
        "run" Method fn(this: &Value) -> () { this.invoke([])?.discard() }
    }
    AFn {
        "applyToHelper" Static fn(f: &Value, args: Value) -> Value {
            f.call(&mut args.into_vec()?)?
        }
    }
    Comparator {
        "compare" Method fn(this: &Value, x: &Value, y: &Value) -> Value {
            Value::Integer(this.order(x, y)? as i64)
        }
    }
    MultiFn {
        "addMethod" Method fn(this: Value, value: Value, method: Value) -> Value {
            Interpreter::current().call("falken.internal", "add-method", &mut [this, value, method])?
        }
        "getMethodTable" Method fn(this: Value) -> Value { core("methods", [this])? }
        "getMethod" Method fn(this: Value, value: Value) -> Value {
            core("get-method", [this, value])?
        }
    }
    IMeta { "meta" Method fn(this: &Value) -> Value { this.meta()? } }
    IObj { "withMeta" Method fn(this: Value, meta: Value) -> Value { this.with_meta(meta)? } }
    IDeref { "deref" Method fn(this: Value) -> Value { core("deref", [this])? } }
    Reduced { "new" Static fn(value: Value) -> Value { Value::reduced(value) } }
    IPending { "isRealized" Method fn(this: Value) -> Value { core("realized?", [this])? } }
    Future {
        "get" Method fn(this: Value) -> Value { core("deref", [this])? }
        "isDone" Method fn(this: Value) -> Value { core("future-done?", [this])? }
        "isCancelled" Method fn(this: Value) -> Value { core("future-cancelled?", [this])? }
    }
    IAtom {
        "reset" Method fn(this: Value, value: Value) -> Value { core("reset!", [this, value])? }
        "swap" Method fn(this: Value, f: Value) -> Value { core("swap!", [this, f])? }
        "compareAndSet" Method fn(this: Value, old: Value, new: Value) -> Value {
            core("compare-and-set!", [this, old, new])?
        }
    }
    Var {
        "sym" Method fn(this: &Value) -> Symbol { Symbol::new(None, var(this)?.name.name()) }
        "toSymbol" Method fn(this: &Value) -> Symbol { var(this)?.name.clone() }
        "ns" Method fn(this: &Value) -> Value {
            core("find-ns", [Value::symbol(var(this)?.namespace())])?
        }
        "get" Method fn(this: &Value) -> Value { var(this)?.get()? }
        "getRawRoot" Method fn(this: &Value) -> Value { var(this)?.root()? }
        "bindRoot" Method fn(this: &Value, value: Value) -> () { var(this)?.set_root(value) }
        "hasRoot" Method fn(this: &Value) -> bool { var(this)?.has_root() }
        "isBound" Method fn(this: Value) -> Value { core("bound?", [this])? }
        "isMacro" Method fn(this: &Value) -> bool { var(this)?.is_macro.get() }
        "isDynamic" Method fn(this: &Value) -> bool { var(this)?.is_dynamic.get() }
        "isPublic" Method fn(this: &Value) -> bool { !var(this)?.is_private.get() }
        "setMacro" Method fn(this: &Value) -> () { var(this)?.is_macro.set(true) }
        "setDynamic" Method fn(this: Value) -> Value {
            var(&this)?.is_dynamic.set(true);
            this
        }
    }
    Compiler {
        // core.match names this var, and allows for its having no value.
        "LOOP_LOCALS" Field fn() -> Value { Var::new(Symbol::parse("LOOP_LOCALS")).into() }
    }
    Namespace {
        "getName" | "name" Method fn(this: Value) -> Value { core("ns-name", [this])? }
    }
}

fn var(value: &Value) -> Result<&Var> {
    value.downcast().ok_or_else(|| value.is_not(Expected::Var))
}
