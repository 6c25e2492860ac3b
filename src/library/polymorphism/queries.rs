//! The functions of `clojure.core` that look into multimethods and protocols, or change them.

use super::multimethod::Multimethod;
use super::protocol::Protocol;
use crate::value::{Class, Map, Value};

natives! { "clojure.core";
    /// The multimethod's map from dispatch values to functions.
    "methods" fn(multifn: &Multimethod) -> Map {
        multifn.methods.borrow().clone()
    }

    /// The function that the multimethod would call for `dispatch-val`, or nil.
    "get-method" fn(multifn: &Multimethod, dispatch_val: &Value) -> Option<Value> {
        multifn.method_for(dispatch_val)?
    }

    /// Takes away the method for `dispatch-val`, and returns the multimethod.
    "remove-method" fn(multifn: Value, dispatch_val: &Value) -> Value {
        Multimethod::of(&multifn)?.change(|methods| methods.remove(dispatch_val))?;
        multifn
    }

    /// Takes away all the methods and preferences, and returns the multimethod.
    "remove-all-methods" fn(multifn: Value) -> Value {
        Multimethod::of(&multifn)?.clear();
        multifn
    }

    /// Has the multimethod choose the method for the first dispatch value where both fit.
    "prefer-method" fn(multifn: Value, dispatch_val_x: Value, dispatch_val_y: Value) -> Value {
        Multimethod::of(&multifn)?.prefer(dispatch_val_x, dispatch_val_y)?;
        multifn
    }

    /// The multimethod's map from a dispatch value to the set of those that it is preferred to.
    "prefers" fn(multifn: &Multimethod) -> Map {
        multifn.preferences.borrow().clone()
    }

    /// Implements protocols for the class `atype`, or for nil. Each protocol is followed by a map
    /// from its functions' names, as keywords, to functions. `extend-type` is the usual way.
    "extend" fn(atype: Option<&Class>; protos_and_mmaps) -> () {
        for pair in protos_and_mmaps.chunks(2) {
            let functions = pair.get(1).cloned().unwrap_or_default();
            Protocol::of(&pair[0])?.extend(atype.cloned(), functions)?;
        }
    }

    /// True when `x` has an implementation of the protocol.
    "satisfies?" fn(protocol: &Value, x: &Value) -> bool {
        Protocol::of(protocol)?.is_satisfied_by(x.class().as_ref())
    }

    /// True when the protocol is implemented for the class `atype` itself.
    "extends?" fn(protocol: &Value, atype: Option<&Class>) -> bool {
        let protocol = Protocol::of(protocol)?;
        protocol.is_built_into(atype) || protocol.extension(atype).is_some()
    }

    /// The classes that the protocol was given to by `extend` and its macros, or nil.
    "extenders" fn(protocol: &Value) -> Value {
        Value::list(Protocol::of(protocol)?.extenders().into_iter().map(Value::from)).seq()?
    }
}
