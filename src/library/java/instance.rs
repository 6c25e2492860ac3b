//! The objects of a program's own types, and how they answer generic operations.
//!
//! A record is a [`Map`]. What `deftype` or `reify` makes is an [`Instance`].

use std::cell::RefCell;
use std::rc::Rc;

use smallvec::SmallVec;

use super::iterator;
use super::object::printed_as_set;
use crate::eval::Interpreter;
use crate::value::error::BadType;
use crate::value::seq::{Generator, Step};
use crate::value::user_type::UserType;
use crate::value::{
    Class, Expected, Fault, Held, JavaClass, Keyword, LazySeq, Map, Object, Operation, Result,
    Thrown, Trace, Tracer, Value, print,
};

/// The methods through which an object can stand for a function.
const CALLED_THROUGH: &[(JavaClass, &str)] = &[
    (JavaClass::IFn, "invoke"),
    (JavaClass::Comparator, "compare"),
    (JavaClass::Callable, "call"),
    (JavaClass::Runnable, "run"),
    (JavaClass::Function, "apply"),
    (JavaClass::BiFunction, "apply"),
    (JavaClass::Predicate, "test"),
    (JavaClass::Consumer, "accept"),
    (JavaClass::BiConsumer, "accept"),
    (JavaClass::Supplier, "get"),
];

natives! { "falken.internal";
    /// The field of an instance of a `deftype`.
    "field" fn(object: &Instance, name: &Value) -> Value {
        object.field(name)
    }

    /// Like `field`, and a place that `set!` accepts.
    "mutable-field" fn(object: &Instance, name: &Value) -> Value {
        object.field(name)
    }

    /// Changes a mutable field, and returns the new value.
    "set-field!" fn(object: &Value, name: Keyword, value: Value) -> Value {
        let key = name.clone().into();
        let changed = object.downcast::<Instance>().and_then(|object| object.replace(&key, &value));
        changed.ok_or_else(|| {
            let (class, name) = (object.class_name(), name.name());
            let message = format!("Update to non-static final field {class}.{name} attempted");
            BadType::FixedField(name.into()).throw(JavaClass::IllegalAccessError, message)
        })?;
        value
    }

    /// An object of a class that `reify` made, with one function for each of its methods.
    "reified" fn(class: &Class; functions) -> Value {
        let Class::User(class) = class else { return Err(Value::Nil.is_not(Expected::Class)) };
        Instance::make(class, functions)
    }
}

pub(super) struct Instance {
    class: Rc<UserType>,
    /// After `reify`, these are its methods.
    fields: RefCell<SmallVec<[Held; 3]>>,
    meta: Held,
}

impl Instance {
    pub(super) fn make(class: &Rc<UserType>, fields: &mut [Value]) -> Value {
        let fields = RefCell::new(fields.iter_mut().map(|field| Held::new(field.take())).collect());
        let instance = Rc::new(Instance { class: Rc::clone(class), fields, meta: Held::default() });
        if !class.mutable_fields.is_empty() {
            Interpreter::current().budget.cells.add(&instance);
        }
        instance.into()
    }

    pub(super) fn at(&self, index: usize) -> Value {
        self.fields.borrow().get(index).map(Held::get).into()
    }

    pub(super) fn field(&self, name: &Value) -> Value {
        self.class.field_index(name).map(|index| self.at(index)).into()
    }

    fn replace(&self, name: &Value, value: &Value) -> Option<Value> {
        let index =
            self.class.field_index(name).filter(|it| self.class.mutable_fields.contains(it));
        Some(std::mem::replace(self.fields.borrow_mut().get_mut(index?)?, value.clone()))
    }

    fn is_reified(&self) -> bool {
        !self.class.implements(JavaClass::IType)
    }

    /// A map, a set or a vector prints as the built-in ones do, in the order of its sequence.
    fn printed(&self, this: &Value) -> Result<Option<String>> {
        Ok(Some(if self.class.implements(JavaClass::IPersistentMap) {
            let entries = this.to_vec()?;
            let pairs = entries.iter().map(|entry| Ok((entry.nth(0)?, entry.nth(1)?)));
            print::pr_str(&Map::from_distinct(pairs.collect::<Result<_>>()?).into())?
        } else if self.class.implements(JavaClass::IPersistentSet) {
            printed_as_set(&this.to_vec()?)?
        } else if self.class.implements(JavaClass::IPersistentVector) {
            print::pr_str(&Value::vector(this.to_vec()?))?
        } else {
            return Ok(None);
        }))
    }

    fn seq(&self, this: &Value) -> Option<Result<Value>> {
        let Some(items) = self.class.perform(this, Operation::Seq, &mut []) else {
            let iterator = self.class.send(JavaClass::Iterable, "iterator", this, &mut [])?;
            return Some(iterator.map(iterator::to_seq));
        };
        Some(items.map(|items| match own_seq(&items) {
            Some(_) => LazySeq::of(Steps { seq: Held::new(items), has_begun: false }),
            None => items,
        }))
    }
}

impl Object for Instance {
    fn class(&self) -> Class {
        Class::User(Rc::clone(&self.class))
    }

    fn perform(
        &self,
        this: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        match (operation, args) {
            (Operation::Seq, _) => self.seq(this),
            (Operation::Print, _) => {
                self.printed(this).transpose().map(|text| text.map(Value::from))
            }
            (Operation::Meta, _) if self.is_reified() => Some(Ok(self.meta.get())),
            (Operation::WithMeta, [meta]) if self.is_reified() => {
                let (class, fields) = (Rc::clone(&self.class), self.fields.clone());
                Some(Ok(Value::object(Instance { class, fields, meta: Held::new(meta.take()) })))
            }
            (_, args) => self.class.perform(this, operation, args),
        }
    }

    fn call(&self, this: &Value, args: &mut [Value]) -> Result<Value> {
        use JavaClass::IFn;
        (CALLED_THROUGH.iter())
            .find_map(|(interface, name)| self.class.send(*interface, name, this, args))
            .unwrap_or_else(|| match self.class.implements(IFn) {
                true => Err(not_implemented(this, "invoke", args.len() + 1)),
                false => Err(Fault::NotCallable(this.clone()).throw()),
            })
    }

    fn apply(&self, this: &Value, mut args: Vec<Value>, more: Value) -> Result<Value> {
        args.append(&mut more.into_vec()?);
        let all = &mut [Value::list(args.iter().cloned()).seq()?];
        match self.class.send(JavaClass::IFn, "applyTo", this, all) {
            Some(result) => result,
            None if self.class.implements(JavaClass::IFn) => {
                Err(not_implemented(this, "applyTo", 2))
            }
            None => Err(Fault::NotCallable(this.clone()).throw()),
        }
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.fields.try_borrow().iter().for_each(|fields| fields.trace(tracer));
        self.meta.trace(tracer);
    }

    fn break_cycles(&self) {
        drop(self.fields.take());
    }
}

object_parameter!(&Instance, Expected::TypeInstance);

fn own_seq(value: &Value) -> Option<&Instance> {
    value.downcast::<Instance>().filter(|instance| instance.class.implements(JavaClass::ISeq))
}

/// Walks a type that is its own sequence, by its methods `first` and `next`.
struct Steps {
    seq: Held,
    has_begun: bool,
}

impl Steps {
    fn send(&self, name: &str) -> Result<Value> {
        own_seq(&self.seq)
            .and_then(|seq| seq.class.send(JavaClass::ISeq, name, &self.seq, &mut []))
            .unwrap_or_else(|| Err(not_implemented(&self.seq, name, 1)))
    }
}

impl Generator for Steps {
    fn step(&mut self, _: &mut Vec<Value>) -> Result<Step> {
        if std::mem::replace(&mut self.has_begun, true) {
            self.seq = Held::new(self.send("next")?);
        }
        match own_seq(&self.seq) {
            Some(_) => self.send("first").map(Step::Item),
            None => Ok(Step::Rest(self.seq.take())),
        }
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.seq.trace(tracer);
    }
}

/// The error for a method of one of the object's interfaces that its type leaves out.
#[cold]
pub(in crate::library) fn not_implemented(object: &Value, name: &str, arity: usize) -> Thrown {
    let class = object.class_name();
    let message = format!("Method {class}.{name} is abstract");
    BadType::Abstract { class, name: name.into(), arity }
        .throw(JavaClass::AbstractMethodError, message)
}
