//! Symbols and keywords, and their parts.

use crate::eval::Var;
use crate::value::error::BadData;
use crate::value::{Expected, JavaClass, Keyword, Result, Symbol, Value};

natives! { "clojure.core";
    /// The symbol with this name, which may be a string, a keyword or a var.
    ///
    /// (symbol "board") => board
    "symbol" fn(name: &Value) -> Symbol {
        match (name, name.downcast::<Var>()) {
            (Value::Symbol(symbol), _) => symbol.clone(),
            (Value::Keyword(keyword), _) => keyword.symbol().clone(),
            (Value::Str(text), _) => Symbol::parse(text.as_str()),
            (_, Some(var)) => var.name.clone(),
            _ => {
                let mistake = BadData::NoSymbol(name.into());
                return Err(mistake.throw(JavaClass::IllegalArgumentException, "no conversion to symbol"));
            }
        }
    } fn(ns: Option<&str>, name: &str) -> Symbol {
        Symbol::new(ns, name)
    }

    /// The keyword with this name, which may be a string or a symbol. Anything else gives nil.
    ///
    /// (keyword "rank") => :rank
    "keyword" fn(name: &Value) -> Option<Keyword> {
        spelling(name).map(|symbol| Keyword::new(symbol.namespace(), symbol.name()))
    } fn(ns: Option<&str>, name: &str) -> Keyword {
        Keyword::new(ns, name)
    }

    /// Like `keyword`, but nil unless the program already holds that keyword.
    "find-keyword" fn(name: &Value) -> Option<Keyword> {
        spelling(name).and_then(|symbol| Keyword::find(symbol.namespace(), symbol.name()))
    } fn(ns: Option<&str>, name: &str) -> Option<Keyword> {
        Keyword::find(ns, name)
    }

    /// The name of a keyword or a symbol, as a string. A string is its own name.
    ///
    /// (name :rank) => "rank"
    "name" fn(x: Value) -> Value {
        if let Value::Str(_) = x { x } else { named(&x)?.name().into() }
    }

    /// What stands before the slash in a keyword or a symbol, as a string; nil if there is none.
    ///
    /// (namespace :chess/rank) => "chess"
    "namespace" fn(x: &Value) -> Option<&str> {
        named(x)?.namespace()
    }
}

/// The symbol of a symbol or a keyword.
pub(super) fn as_named(value: &Value) -> Option<&Symbol> {
    if let Value::Keyword(keyword) = value { Some(keyword.symbol()) } else { value.as_symbol() }
}

fn named(value: &Value) -> Result<&Symbol> {
    as_named(value).ok_or_else(|| value.is_not(Expected::Named))
}

fn spelling(name: &Value) -> Option<Symbol> {
    name.as_str().map(Symbol::parse).or_else(|| as_named(name).cloned())
}
