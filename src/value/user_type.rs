//! The types that programs define, and how their methods answer Clojure's generic operations.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::{
    Class, Exception, Fault, JavaClass, Keyword, Object, Operation, Result, Value, meter, number,
};
use crate::value::Expected;
use crate::value::error::BadType;

/// A type made by `defrecord`, `deftype`, `reify`, `defprotocol` or `definterface`.
pub(crate) struct UserType {
    /// The full name, such as `user.Point`.
    pub(crate) name: String,
    /// Keywords.
    pub(crate) fields: Vec<Value>,
    /// The indexes of the fields that `set!` may change.
    pub(crate) mutable_fields: Vec<usize>,
    /// The indexes of the fields that have a primitive's hint, each with that primitive.
    pub(crate) primitive_fields: Vec<(usize, JavaClass)>,
    pub(crate) parents: Vec<Class>,
    pub(crate) methods: RefCell<Vec<Method>>,
    /// Whether it is written in a file of the instructor's.
    pub(crate) is_trusted: bool,
}

/// One arity of a method.
#[derive(Clone)]
pub(crate) struct Method {
    pub(crate) name: Box<str>,
    /// The object counts as an argument.
    pub(crate) arity: usize,
    /// Nil in an interface.
    pub(crate) function: Value,
}

impl UserType {
    #[inline]
    pub(crate) fn field_index(&self, key: &Value) -> Option<usize> {
        let Value::Keyword(key) = key else { return None };
        self.index_of_keyword(key)
    }

    #[inline]
    pub(crate) fn index_of_keyword(&self, key: &Keyword) -> Option<usize> {
        self.fields.iter().position(|field| matches!(field, Value::Keyword(field) if field == key))
    }

    /// What the field at `index` holds once it is given `value`.
    #[inline]
    pub(crate) fn converted(&self, index: usize, value: Value) -> Result<Value> {
        Ok(match self.primitive_fields.iter().find(|(own, _)| *own == index) {
            None => value,
            Some((_, JavaClass::PrimitiveLong)) => number::to_long(&value)?.into(),
            Some((_, JavaClass::PrimitiveInt)) => Value::integer(number::to_int(&value)?),
            Some((_, JavaClass::PrimitiveFloat)) => Value::float(number::to_double(&value)? as f32),
            Some(_) => number::to_double(&value)?.into(),
        })
    }

    pub(crate) fn is_mutable(&self, key: &Value) -> bool {
        self.field_index(key).is_some_and(|index| self.mutable_fields.contains(&index))
    }

    pub(crate) fn implements(&self, interface: JavaClass) -> bool {
        self.parents.iter().any(|parent| parent.is_a(&interface.into()))
    }

    pub(crate) fn method(&self, name: &str, arity: usize) -> Option<Value> {
        let methods = self.methods.borrow();
        let method = methods.iter().find(|it| it.arity == arity && same_name(&it.name, name))?;
        Some(method.function.clone())
    }

    /// Calls the method `name` of `interface` on `this`, if the type has it.
    pub(crate) fn send(
        &self,
        interface: JavaClass,
        name: &str,
        this: &Value,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        let method = self.method(name, args.len() + 1).filter(|_| self.implements(interface))?;
        let mut all: SmallVec<[Value; 4]> =
            [this.clone()].into_iter().chain(args.iter_mut().map(Value::take)).collect();
        Some(meter::check().and_then(|()| method.call(&mut all)))
    }

    /// Carries out an operation through the first of the methods for it that the type has.
    pub(crate) fn perform(
        &self,
        this: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        use JavaClass::*;
        let methods: &[(JavaClass, &str)] = match operation {
            Operation::Equiv => &[(IPersistentCollection, "equiv"), (Object, "equals")],
            Operation::Hash => &[(IHashEq, "hasheq"), (Object, "hashCode")],
            Operation::Compare => &[(Comparable, "compareTo")],
            Operation::ToString => &[(Object, "toString")],
            Operation::Print | Operation::Status => &[],
            Operation::Seq => &[(Seqable, "seq")],
            Operation::Count => &[
                (Counted, "count"),
                (IPersistentCollection, "count"),
                (Collection, "size"),
                (Map, "size"),
                (CharSequence, "length"),
            ],
            Operation::Lookup => &[(ILookup, "valAt"), (IPersistentSet, "get"), (Map, "get")],
            Operation::Contains => &[
                (Associative, "containsKey"),
                (IPersistentSet, "contains"),
                (Map, "containsKey"),
                (Set, "contains"),
            ],
            Operation::Nth => &[(Indexed, "nth")],
            Operation::Conj => &[(IPersistentCollection, "cons")],
            Operation::Assoc => &[(Associative, "assoc")],
            Operation::Dissoc => &[(IPersistentMap, "without")],
            Operation::Disj => &[(IPersistentSet, "disjoin")],
            Operation::Find => &[(Associative, "entryAt")],
            Operation::Peek => &[(IPersistentStack, "peek")],
            Operation::Pop => &[(IPersistentStack, "pop")],
            Operation::Empty => &[(IPersistentCollection, "empty")],
            Operation::Reverse => &[(Reversible, "rseq")],
            Operation::Reduce => &[(IReduceInit, "reduce"), (Object, "coll-reduce")],
            Operation::ReduceEntries => &[(IKVReduce, "kvreduce"), (Object, "kv-reduce")],
            Operation::Meta => &[(IMeta, "meta")],
            Operation::WithMeta => &[(IObj, "withMeta")],
            Operation::Deref => &[(IDeref, "deref"), (IBlockingDeref, "deref")],
        };
        methods.iter().find_map(|(interface, name)| {
            let result = self.send(*interface, name, this, args)?;
            Some(result.and_then(|value| checked_result(operation, name, value)))
        })
    }
}

/// The value of the method `name`, if it is of the type that the method's interface declares.
fn checked_result(operation: Operation, name: &str, value: Value) -> Result<Value> {
    let expected = match operation {
        Operation::Seq if !value.is_nil() && !value.is_instance(JavaClass::ISeq) => {
            Expected::Sequence
        }
        Operation::Equiv | Operation::Contains if !matches!(value, Value::True | Value::False) => {
            Expected::Boolean
        }
        _ => return Ok(value),
    };
    let mistake = BadType::MethodResult { name: name.into(), expected, value: (&value).into() };
    Err(Exception::from(Fault::WrongType { value, expected }).because(mistake).throw())
}

/// Whether two names are the same to the JVM, which has an underscore for each dash.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    let munged = |byte| if byte == b'-' { b'_' } else { byte };
    a.len() == b.len() && a.bytes().map(munged).eq(b.bytes().map(munged))
}

impl Object for UserType {
    fn class(&self) -> Class {
        JavaClass::Class.into()
    }

    fn break_cycles(&self) {
        drop(self.methods.take());
    }
}
