//! The methods of Clojure's collections, and those that they share with Java's.

use super::array::Array;
use super::{core, object};
use crate::eval::Interpreter;
use crate::value::error::BadJava;
use crate::value::seq::Step;
use crate::value::{Cursor, Held, JavaClass, Map, Result, Thrown, Value, Vector, hash, number};

members! {
    Collection | Map {
        "size" Method fn(this: Value) -> Value { Value::Integer(this.count()? as i64) }
        "isEmpty" Method fn(this: Value) -> bool { this.seq()?.is_nil() }
        "add" | "addAll" | "clear" | "put" | "putAll" | "remove" | "set" | "sort" Method
            fn(this: &Value; _args) -> () { Err(immutable(this))? }
    }
    Collection {
        "contains" Method fn(this: &Value, item: &Value) -> bool { has(this, item)? }
        "containsAll" Method fn(this: &Value, items: Value) -> bool {
            Cursor::new(items).items().try_fold(true, |all, item| Ok(all && has(this, &item?)?))?
        }
        "toArray" Method fn(this: Value) -> Value {
            Array::of(JavaClass::Object, this.into_vec()?)?
        } fn(this: Value, model: &Array) -> Value { Array::of(model.component.clone(), this.into_vec()?)? }
    }
    List {
        "get" Method fn(this: Value, index: i64) -> Value { this.into_nth(index, None)? }
        "getFirst" Method fn(this: Value) -> Value { this.into_nth(0, None)? }
        "getLast" Method fn(this: Value) -> Value {
            let last = this.clone().count()? as i64 - 1;
            this.into_nth(last, None)?
        }
        "indexOf" Method fn(this: Value, item: &Value) -> Value {
            index(positions(this, item).next().transpose()?)
        }
        "lastIndexOf" Method fn(this: Value, item: &Value) -> Value {
            index(positions(this, item).try_fold(None, |_, position| position.map(Some))?)
        }
        "subList" Method fn(this: Value, start: Value, end: Value) -> Value {
            core("subvec", [core("vec", [this])?, start, end])?
        }
    }
    Map {
        "get" Method fn(this: &Value, key: &Value) -> Option<Value> { this.get(key)? }
        "getOrDefault" Method fn(this: &Value, key: &Value, default: Value) -> Value {
            this.get_or(key, default)?
        }
        "containsValue" Method fn(this: Value, value: &Value) -> bool {
            has(&core("sequence", [core("vals", [this])?])?, value)?
        }
        "forEach" Method fn(this: Value, f: &Value) -> () {
            crate::library::sequences::each_entry(this, |key, value| f.invoke([key, value]).map(|_| true))?
        }
    }
    Map | Associative {
        "containsKey" Method fn(this: &Value, key: &Value) -> bool { this.contains(key)? }
    }
    Entry {
        "getKey" | "key" Method fn(this: &Value) -> Value { this.half_of_entry(0)? }
        "getValue" | "val" Method fn(this: &Value) -> Value { this.half_of_entry(1)? }
    }
    MapEntry {
        "new" | "create" Static fn(key: Value, value: Value) -> Vector { Vector::entry(key, value) }
    }
    Seqable { "seq" Method fn(this: Value) -> Value { this.seq()? } }
    Counted | IPersistentCollection {
        "count" Method fn(this: Value) -> Value { Value::Integer(this.count()? as i64) }
    }
    IPersistentCollection {
        "cons" Method fn(this: Value, item: Value) -> Value { this.conj(item)? }
        "empty" Method fn(this: Value) -> Value { core("empty", [this])? }
        "equiv" Method fn(this: &Value, other: &Value) -> bool { this.equiv(other)? }
    }
    ISeq {
        "first" Method fn(this: &Value) -> Value { this.first()? }
        "next" Method fn(this: Value) -> Value { this.next()? }
        "more" Method fn(this: Value) -> Value { this.rest()? }
    }
    Indexed {
        "nth" Method fn(this: Value, index: i64) -> Value { this.into_nth(index, None)? }
            fn(this: Value, index: i64, default: Value) -> Value {
                this.into_nth(index, Some(default))?
            }
    }
    ILookup {
        "valAt" Method fn(this: &Value, key: &Value) -> Option<Value> { this.get(key)? }
            fn(this: &Value, key: &Value, default: Value) -> Value { this.get_or(key, default)? }
    }
    Associative {
        "assoc" | "assocN" Method fn(this: Value, key: Value, value: Value) -> Value {
            this.assoc(key, value)?
        }
        "entryAt" Method fn(this: Value, key: Value) -> Value { core("find", [this, key])? }
    }
    IPersistentStack {
        "peek" Method fn(this: Value) -> Value { core("peek", [this])? }
        "pop" Method fn(this: Value) -> Value { core("pop", [this])? }
    }
    IPersistentVector {
        "length" Method fn(this: Value) -> Value { Value::Integer(this.count()? as i64) }
    }
    IPersistentMap {
        "without" Method fn(this: Value, key: Value) -> Value { core("dissoc", [this, key])? }
    }
    IPersistentSet {
        "get" Method fn(this: &Value, item: &Value) -> Option<Value> { this.get(item)? }
        "disjoin" Method fn(this: Value, item: Value) -> Value { core("disj", [this, item])? }
    }
    PersistentTreeMap | PersistentTreeSet {
        "comparator" Method fn(this: &Value) -> Value {
            match crate::library::collections::sorted::tree_of(this).map(|tree| tree.comparator()) {
                None | Some(Value::Nil) => Interpreter::current().var("clojure.core", "compare")?.get()?,
                Some(own) => own.clone(),
            }
        }
        "entryKey" Method fn(this: &Value, entry: Value) -> Value {
            if let Value::Map(_) = this { entry.nth(0)? } else { entry }
        }
        "seq" Method fn(this: Value, rises: bool) -> Value { core(if rises { "seq" } else { "rseq" }, [this])? }
        "seqFrom" Method fn(this: Value, key: Value, rises: bool) -> Value {
            let (walk, test) = if rises { ("subseq", ">=") } else { ("rsubseq", "<=") };
            core(walk, [this, Interpreter::current().var("clojure.core", test)?.get()?, key])?
        }
    }
    ITransientCollection {
        "conj" Method fn(this: Value, item: Value) -> Value { core("conj!", [this, item])? }
        "persistent" Method fn(this: Value) -> Value { core("persistent!", [this])? }
    }
    ITransientSet | IPersistentSet {
        "contains" Method fn(this: &Value, item: &Value) -> bool { this.contains(item)? }
    }
    Reversible { "rseq" Method fn(this: Value) -> Value { core("rseq", [this])? } }
    IReduceInit {
        "reduce" Method fn(this: Value, f: Value) -> Value { core("reduce", [f, this])? }
            fn(this: Value, f: Value, init: Value) -> Value { core("reduce", [f, init, this])? }
    }
    IHashEq { "hasheq" Method fn(this: &Value) -> Value { Value::integer(this.hash()?) } }
    PersistentQueue { "EMPTY" Field fn() -> Value { crate::library::collections::queue::empty() } }
    PersistentList { "EMPTY" Field fn() -> Value { Value::EmptyList } }
    PersistentVector { "EMPTY" Field fn() -> Value { Value::vector([]) } }
    PersistentArrayMap { "EMPTY" Field fn() -> Map { Map::default() } }
    PersistentHashMap { "EMPTY" Field fn() -> Map { Map::hashed() } }
    PersistentHashSet { "EMPTY" Field fn() -> Value { Value::Set(Default::default()) } }
    LazySeq {
        "new" Static fn(f: Value) -> Value { crate::library::sequences::lazy_of(Held::new(f), |f, _| f.invoke([]).map(Step::Rest)) }
    }
    APersistentMap {
        "mapHash" Static fn(map: &Value) -> Value {
            Value::integer(core("into", [Map::default().into(), map.clone().seq()?])?.hash_code()?)
        }
        "mapHasheq" Static fn(map: Value) -> Value { core("hash-unordered-coll", [map])? }
    }
    Murmur3 {
        "hashLong" Static fn(n: i64) -> Value { Value::integer(hash::long(n)) }
        "hashOrdered" Static fn(coll: Value) -> Value { core("hash-ordered-coll", [coll])? }
        "hashUnordered" Static fn(coll: Value) -> Value { core("hash-unordered-coll", [coll])? }
    }
    RT {
        "seq" Static fn(coll: Value) -> Value { coll.seq()? }
        "count" Static fn(coll: Value) -> Value { Value::Integer(coll.count()? as i64) }
        "first" Static fn(coll: &Value) -> Value { coll.first()? }
        "next" Static fn(coll: Value) -> Value { coll.next()? }
        "more" Static fn(coll: Value) -> Value { coll.rest()? }
        "cons" Static fn(item: Value, coll: Value) -> Value { Value::cons(item, coll)? }
        "conj" Static fn(coll: Value, item: Value) -> Value { coll.conj(item)? }
        "assoc" Static fn(coll: Value, key: Value, value: Value) -> Value {
            coll.assoc(key, value)?
        }
        "get" Static fn(coll: &Value, key: &Value) -> Option<Value> { coll.get(key)? }
            fn(coll: &Value, key: &Value, default: Value) -> Value { coll.get_or(key, default)? }
        "nth" Static fn(coll: Value, index: i64) -> Value { coll.into_nth(index, None)? }
            fn(coll: Value, index: i64, default: Value) -> Value {
                coll.into_nth(index, Some(default))?
            }
        "iter" Static fn(coll: Value) -> Value { super::iterator::over(coll)? }
        "longCast" Static fn(x: i64) -> i64 { x }
        "intCast" Static fn(x: &Value) -> Value { Value::integer(number::to_int(x)?) }
        "nextID" Static fn() -> i64 { Interpreter::current().next_id() as i64 }
    }
    Util {
        "equiv" Static fn(x: &Value, y: &Value) -> bool { x.equiv(y)? }
        "equals" Static fn(x: &Value, y: &Value) -> bool { object::equals(x, y)? }
        "identical" Static fn(x: &Value, y: &Value) -> bool { x.is_identical(y) }
        "compare" Static fn(x: &Value, y: &Value) -> Value { Value::integer(x.compare(y)?) }
        "hash" Static fn(x: &Value) -> Value { Value::integer(x.hash_code()?) }
        "hasheq" Static fn(x: &Value) -> Value { Value::integer(x.hash()?) }
        "hashCombine" Static fn(seed: i64, hash: i64) -> Value {
            Value::integer(hash::combine(seed as i32, hash as i32))
        }
    }
}

/// The indexes at which `item` stands. Java's own lists compare by `equals`, Clojure's by `=`.
pub(super) fn positions(list: Value, item: &Value) -> impl Iterator<Item = Result<usize>> {
    let is_clojures = list.is_instance(JavaClass::IPersistentCollection);
    Cursor::new(list).items().enumerate().filter_map(move |(index, own)| {
        let same =
            |own: Value| if is_clojures { own.equiv(item) } else { object::equals(item, &own) };
        own.and_then(|own| Ok(same(own)?.then_some(index))).transpose()
    })
}

pub(super) fn has(collection: &Value, item: &Value) -> Result<bool> {
    match collection.is_instance(JavaClass::Set) {
        true => collection.contains(item),
        false => Ok(positions(collection.clone(), item).next().transpose()?.is_some()),
    }
}

fn index(position: Option<usize>) -> Value {
    Value::Integer(position.map_or(-1, |position| position as i64))
}

pub(super) fn immutable(collection: &Value) -> Thrown {
    BadJava::Immutable(collection.into()).throw_bare(JavaClass::UnsupportedOperationException)
}
