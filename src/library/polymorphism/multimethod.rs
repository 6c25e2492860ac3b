//! Multimethods. Each remembers the method for the dispatch values that it has seen.

use std::cell::RefCell;
use std::rc::Rc;

use super::hierarchy::{self, any, is_a};
use crate::eval::Var;
use crate::library::java::object::value_of;
use crate::library::native::tracked;
use crate::value::error::BadType;
use crate::value::{
    Class, Expected, FromValue, JavaClass, Map, Object, Operation, Result, Set, Symbol, Thrown,
    Value, meter,
};

/// A cache that would grow past this starts afresh.
const MAX_CACHED: usize = 4096;

natives! { "falken.internal";
    /// A multimethod with no methods. `hierarchy` is a reference, or nil for the global one.
    "multimethod" fn(
        name: Symbol, dispatch: Value, default: Value, hierarchy: Value
    ) -> Rc<Multimethod> {
        let hierarchy = if hierarchy.is_nil() { hierarchy::global()?.into() } else { hierarchy };
        if !hierarchy.is_instance(JavaClass::IRef) {
            return Err(hierarchy.is_not(Expected::Hierarchy));
        }
        tracked(Multimethod {
            hierarchy_var: hierarchy.downcast_rc(),
            methods: RefCell::new(Map::hashed()),
            preferences: RefCell::new(Map::hashed()),
            cache: RefCell::default(),
            name, dispatch, default, hierarchy,
        })
    }

    /// True when the var holds a multimethod.
    "holds-multimethod?" fn(var: &Value) -> bool {
        match var.downcast::<Var>() {
            Some(var) if var.has_root() => var.root()?.downcast::<Multimethod>().is_some(),
            _ => false,
        }
    }

    /// Gives the multimethod a method, and returns the multimethod.
    "add-method" fn(multifn: Value, dispatch_val: Value, method: Value) -> Value {
        Multimethod::of(&multifn)?.change(|methods| methods.insert(dispatch_val, method))?;
        multifn
    }
}

pub(super) struct Multimethod {
    name: Symbol,
    dispatch: Value,
    /// The dispatch value of the method of last resort.
    default: Value,
    hierarchy: Value,
    /// The same reference, if it is a var: the quick way to read it.
    hierarchy_var: Option<Rc<Var>>,
    pub(super) methods: RefCell<Map>,
    /// For a dispatch value, the set of those that it is preferred to.
    pub(super) preferences: RefCell<Map>,
    cache: RefCell<Cache>,
}

#[derive(Default)]
struct Cache {
    /// The hierarchy under which the methods were found.
    hierarchy: Value,
    methods: Map,
}

impl Multimethod {
    pub(super) fn of(value: &Value) -> Result<&Multimethod> {
        value.downcast().ok_or_else(|| value.is_not(Expected::Multimethod))
    }

    pub(super) fn change(&self, edit: impl FnOnce(&mut Map) -> Result<()>) -> Result<()> {
        let mut methods = self.methods.borrow().clone();
        edit(&mut methods)?;
        self.methods.replace(methods);
        self.cache.take();
        Ok(())
    }

    pub(super) fn clear(&self) {
        drop((self.methods.replace(Map::hashed()), self.preferences.take(), self.cache.take()));
    }

    pub(super) fn prefer(&self, winner: Value, loser: Value) -> Result<()> {
        if self.prefers(&self.hierarchy()?, &loser, &winner)? {
            let (name, winner, loser) = (self.name.name(), value_of(&winner)?, value_of(&loser)?);
            return Err(JavaClass::IllegalStateException.throw(format!(
                "Preference conflict in multimethod '{name}': {loser} is already preferred to {winner}"
            )));
        }
        let mut preferences = self.preferences.borrow().clone();
        let losers = preferences.get(&winner)?.cloned().unwrap_or_else(|| Set::default().into());
        preferences.insert(winner, losers.conj(loser)?)?;
        self.preferences.replace(preferences);
        self.cache.take();
        Ok(())
    }

    #[inline]
    fn hierarchy(&self) -> Result<Value> {
        match &self.hierarchy_var {
            Some(var) => var.get(),
            None => self.hierarchy.perform(Operation::Deref, &mut []).unwrap_or(Ok(Value::Nil)),
        }
    }

    #[inline]
    pub(super) fn method_for(&self, value: &Value) -> Result<Option<Value>> {
        let hierarchy = self.hierarchy()?;
        // Comparing keys may run Lisp, so the search is in a copy.
        let cached = {
            let cache = self.cache.borrow();
            cache.hierarchy.is_identical(&hierarchy).then(|| cache.methods.clone())
        };
        if let Some(cached) = cached
            && let Some(method) = cached.get(value)?
        {
            hierarchy.discard();
            return Ok(Some(method.clone()));
        }
        self.find_and_cache(hierarchy, value)
    }

    #[inline(never)]
    fn find_and_cache(&self, hierarchy: Value, value: &Value) -> Result<Option<Value>> {
        let Some(method) = self.best_method(&hierarchy, value)? else { return Ok(None) };
        let mut cache = self.cache.take();
        if !cache.hierarchy.is_identical(&hierarchy) || cache.methods.len() >= MAX_CACHED {
            cache = Cache { hierarchy, methods: Map::default() };
        }
        cache.methods.insert(value.clone(), method.clone())?;
        self.cache.replace(cache);
        Ok(Some(method))
    }

    fn best_method(&self, hierarchy: &Value, value: &Value) -> Result<Option<Value>> {
        let methods = self.methods.borrow().clone();
        let beats = |x, y| Ok(self.prefers(hierarchy, x, y)? || is_a(hierarchy, x, y)?);
        let mut best: Option<(&Value, &Value)> = None;
        for (key, method) in methods.iter() {
            match best {
                _ if !is_a(hierarchy, value, key)? => {}
                Some((rival, _)) if !beats(key, rival)? => {
                    if !beats(rival, key)? {
                        return Err(self.ambiguity(value, key, rival)?);
                    }
                }
                _ => best = Some((key, method)),
            }
        }
        Ok(best.map(|(_, method)| method).or(methods.get(&self.default)?).cloned())
    }

    /// Whether `x` or an ancestor of it has been preferred to `y` or an ancestor of that.
    fn prefers(&self, hierarchy: &Value, x: &Value, y: &Value) -> Result<bool> {
        meter::check()?;
        let preferences = self.preferences.borrow().clone();
        any(preferences.iter(), |(winner, losers)| {
            Ok(is_a(hierarchy, x, winner)? && any(losers.to_vec()?, |it| is_a(hierarchy, y, &it))?)
        })
    }

    fn ambiguity(&self, value: &Value, one: &Value, other: &Value) -> Result<Thrown> {
        let mistake = BadType::TwoMethods {
            name: self.name.clone(),
            value: value.into(),
            one: one.into(),
            other: other.into(),
        };
        let (name, value, one, other) =
            (self.name.name(), value_of(value)?, value_of(one)?, value_of(other)?);
        let message = format!(
            "Multiple methods in multimethod '{name}' match dispatch value: \
             {value} -> {one} and {other}, and neither is preferred"
        );
        Ok(mistake.throw(JavaClass::IllegalArgumentException, message))
    }

    #[cold]
    fn no_method(&self, value: &Value) -> Result<Value> {
        let (name, methods) = (self.name.name(), self.methods.borrow().clone());
        let message =
            format!("No method in multimethod '{name}' for dispatch value: {}", value_of(value)?);
        let known = Value::vector(methods.iter().map(|(key, _)| key.clone()));
        let (known, default) = ((&known).into(), (&self.default).into());
        Err(BadType::NoMethod { name: self.name.clone(), value: value.into(), known, default }
            .throw(JavaClass::IllegalArgumentException, message))
    }
}

impl Object for Multimethod {
    fn class(&self) -> Class {
        JavaClass::MultiFn.into()
    }

    fn call(&self, _: &Value, args: &mut [Value]) -> Result<Value> {
        let value = match &*args {
            [x] => self.dispatch.invoke([x.clone()]),
            [x, y] => self.dispatch.invoke([x.clone(), y.clone()]),
            _ => self.dispatch.call(&mut args.to_vec()),
        }?;
        let Some(method) = self.method_for(&value)? else { return self.no_method(&value) };
        value.discard();
        method.call_once(args)
    }

    fn break_cycles(&self) {
        self.clear();
    }
}

impl<'a> FromValue<'a> for &'a Multimethod {
    fn from_value(argument: &'a mut Value) -> Result<&'a Multimethod> {
        Multimethod::of(argument)
    }
}
