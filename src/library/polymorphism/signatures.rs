//! Which methods a type may define.
//!
//! A signature is a method's form, `(name [parameters] …)`, of which only the name and the number
//! of parameters count.

use crate::value::error::BadType;
use crate::value::user_type::{Method, UserType};
use crate::value::{Class, JavaClass, Result, Thrown, Value, print};

/// The methods that each interface declares itself. After a slash come the numbers of parameters,
/// `this` included; without one, any number will do.
#[rustfmt::skip]
const DECLARED: &[(JavaClass, &str)] = &[
    (JavaClass::Appendable, "append/2,4"),
    (JavaClass::Associative, "assoc/3 containsKey/2 entryAt/2"),
    (JavaClass::AutoCloseable, "close/1"),
    (JavaClass::BiConsumer, "accept/3"),
    (JavaClass::BiFunction, "apply/3"),
    (JavaClass::Callable, "call/1"),
    (JavaClass::CharSequence, "charAt/2 chars/1 codePoints/1 isEmpty/1 length/1 subSequence/3"),
    (JavaClass::Collection, "add/2 addAll/2 clear/1 contains/2 containsAll/2 isEmpty/1 \
        parallelStream/1 remove/2 removeAll/2 removeIf/2 retainAll/2 \
        size/1 stream/1 toArray/1,2"),
    (JavaClass::Comparable, "compareTo/2"),
    (JavaClass::Comparator, "compare/3 reversed/1 thenComparing/2,3"),
    (JavaClass::Consumer, "accept/2"),
    (JavaClass::Counted, "count/1"),
    (JavaClass::Entry, "getKey/1 getValue/1 setValue/2"),
    (JavaClass::Enumeration, "hasMoreElements/1 nextElement/1"),
    (JavaClass::Function, "apply/2"),
    (JavaClass::Future, "cancel/2 get/1,3 isCancelled/1 isDone/1"),
    (JavaClass::IAtom, "compareAndSet/3 reset/2 swap/2,3,4,5"),
    (JavaClass::IAtom2, "resetVals/2 swapVals/2,3,4,5"),
    (JavaClass::IBlockingDeref, "deref/3"),
    (JavaClass::IChunkedSeq, "chunkedFirst/1 chunkedMore/1 chunkedNext/1"),
    (JavaClass::IDeref, "deref/1 get/1"),
    (JavaClass::IEditableCollection, "asTransient/1"),
    (JavaClass::IExceptionInfo, "getData/1"),
    (JavaClass::IFn, "applyTo/2 invoke"),
    (JavaClass::IHashEq, "hasheq/1"),
    (JavaClass::IKVReduce, "kvreduce/3"),
    (JavaClass::ILookup, "valAt/2,3"),
    (JavaClass::IMapEntry, "key/1 val/1"),
    (JavaClass::IMeta, "meta/1"),
    (JavaClass::IObj, "withMeta/2"),
    (JavaClass::IPending, "isRealized/1"),
    (JavaClass::IPersistentCollection, "cons/2 count/1 empty/1 equiv/2"),
    (JavaClass::IPersistentMap, "assocEx/3 without/2"),
    (JavaClass::IPersistentSet, "contains/2 disjoin/2 get/2"),
    (JavaClass::IPersistentStack, "peek/1 pop/1"),
    (JavaClass::IPersistentVector, "assocN/3 length/1"),
    (JavaClass::IReduce, "reduce/2"),
    (JavaClass::IReduceInit, "reduce/3"),
    (JavaClass::IRef, "addWatch/3 getValidator/1 getWatches/1 removeWatch/2 \
        setValidator/2"),
    (JavaClass::IReference, "alterMeta/3 resetMeta/2"),
    (JavaClass::ISeq, "first/1 more/1 next/1"),
    (JavaClass::ITransientAssociative, "assoc/3"),
    (JavaClass::ITransientCollection, "conj/2 persistent/1"),
    (JavaClass::ITransientMap, "without/2"),
    (JavaClass::ITransientSet, "contains/2 disjoin/2 get/2"),
    (JavaClass::ITransientVector, "assocN/3 pop/1"),
    (JavaClass::Indexed, "nth/2,3"),
    (JavaClass::Iterable, "forEach/2 iterator/1 spliterator/1"),
    (JavaClass::Iterator, "forEachRemaining/2 hasNext/1 next/1 remove/1"),
    (JavaClass::List, "add/3 addAll/3 addFirst/2 addLast/2 get/2 getFirst/1 getLast/1 \
        indexOf/2 lastIndexOf/2 listIterator/1,2 removeFirst/1 \
        removeLast/1 replaceAll/2 reversed/1 set/3 sort/2 subList/3"),
    (JavaClass::ListIterator, "add/2 hasPrevious/1 nextIndex/1 previous/1 previousIndex/1 set/2"),
    (JavaClass::Map, "clear/1 compute/3 computeIfAbsent/3 computeIfPresent/3 \
        containsKey/2 containsValue/2 entrySet/1 forEach/2 get/2 \
        getOrDefault/3 isEmpty/1 keySet/1 merge/4 put/3 putAll/2 \
        putIfAbsent/3 remove/2,3 replace/3,4 replaceAll/2 size/1 values/1"),
    (JavaClass::Named, "getName/1 getNamespace/1"),
    (JavaClass::Object, "clone/1 equals/2 finalize/1 hashCode/1 toString/1"),
    (JavaClass::Predicate, "test/2"),
    (JavaClass::Reversible, "rseq/1"),
    (JavaClass::Runnable, "run/1"),
    (JavaClass::Seqable, "seq/1"),
    (JavaClass::Sorted, "comparator/1 entryKey/2 seq/2 seqFrom/3"),
    (JavaClass::Supplier, "get/1"),
];

/// The methods that the JVM writes for every record, so that a second one clashes.
const OF_RECORDS: &str = "assoc/3 clear/1 cons/2 containsKey/2 containsValue/2 count/1 empty/1 \
    entryAt/2 entrySet/1 equals/2 equiv/2 get/2 hashCode/1 hasheq/1 isEmpty/1 iterator/1 keySet/1 \
    meta/1 put/3 putAll/2 remove/2 seq/1 size/1 valAt/2,3 values/1 withMeta/2 without/2";

/// The methods, still without functions.
pub(super) fn methods(signatures: Value) -> Result<Vec<Method>> {
    let method = |signature: Value| match &signature.to_vec()?[..] {
        [Value::Symbol(name), Value::Vector(parameters), ..] if parameters.is_empty() => {
            let message = format!("Must supply at least one argument for 'this' in: {name}");
            Err(refusal(BadType::NoThis(name.clone()), message))
        }
        [Value::Symbol(name), Value::Vector(parameters), ..] => {
            Ok(Method { name: name.name().into(), arity: parameters.len(), function: Value::Nil })
        }
        _ => {
            let message = format!("Malformed method: {}", print::brief(&signature));
            Err(refusal(BadType::NotAMethod((&signature).into()), message))
        }
    };
    signatures.into_vec()?.into_iter().map(method).collect()
}

pub(super) fn check_methods(class: &UserType, methods: &[Method]) -> Result<()> {
    for (index, method) in methods.iter().enumerate() {
        let (name, arity) = (&*method.name, method.arity);
        let duplicate = || format!("Duplicate method name \"{name}\"");
        if methods[..index].iter().any(|other| *other.name == *name && other.arity == arity) {
            return Err(refusal(BadType::RepeatedMethod(name.into()), duplicate()));
        }
        if class.implements(JavaClass::IRecord) && is_listed(OF_RECORDS, method) {
            return Err(BadType::MethodOfRecords(name.into())
                .throw(JavaClass::ClassFormatError, duplicate()));
        }
        if !class.parents.iter().any(|parent| declares(parent, method)) {
            let message = format!("Can't define method not in interfaces: {name}");
            return Err(refusal(BadType::UndeclaredMethod(name.into()), message));
        }
    }
    Ok(())
}

fn declares(parent: &Class, method: &Method) -> bool {
    match parent {
        _ if parent.is_absent() => true,
        Class::User(interface) => interface.method(&method.name, method.arity).is_some(),
        _ => (DECLARED.iter())
            .any(|(owner, list)| parent.is_a(&Class::Java(*owner)) && is_listed(list, method)),
    }
}

fn is_listed(list: &str, method: &Method) -> bool {
    list.split(' ').any(|entry| match entry.split_once('/') {
        Some((name, arities)) => {
            *name == *method.name && arities.split(',').any(|it| it.parse() == Ok(method.arity))
        }
        None => *entry == *method.name,
    })
}

pub(super) fn refusal(mistake: BadType, message: impl Into<String>) -> Thrown {
    mistake.throw(JavaClass::IllegalArgumentException, message)
}
