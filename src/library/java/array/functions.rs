//! The functions of `clojure.core` that make, read and change arrays.

use super::conversion::{length, narrowed, widened};
use super::{Array, MAX_DIMENSIONS};
use crate::library::java::core;
use crate::value::JavaClass::{
    self, PrimitiveBoolean, PrimitiveByte, PrimitiveChar, PrimitiveDouble, PrimitiveFloat,
    PrimitiveInt, PrimitiveLong, PrimitiveShort,
};
use crate::value::{Class, Cursor, FromValue, Result, Value, meter, number};

natives! { "clojure.core";
    /// The item of `array` at `idx`. Further indexes reach into arrays of arrays.
    ///
    /// (aget (int-array [4 5 6]) 1) => 5
    "aget" fn(array: &Array, idx: i64) -> Value {
        array.get(idx)?
    } fn(array: &Array, idx: i64; idxs) -> Value {
        descend(array.get(idx)?, idxs)?
    }

    /// Changes the item of `array` at `idx`, in place, and returns `val`.
    ///
    /// (let [a (long-array 2)] (aset a 0 7) (vec a)) => [7 0]
    "aset" fn(array: &Array, idx: i64, val: Value) -> Value {
        array.set(idx, &val)?;
        val
    } fn(array: Value, idx: &Value, idx2: &Value, val: &Value; idxv) -> Value {
        let mut rest = [&[idx.clone(), idx2.clone(), val.clone()], &*idxv].concat();
        store(array, &mut rest, None)?
    }

    /// The number of items in `array`.
    "alength" fn(array: &Array) -> Value { Value::Integer(array.len() as i64) }

    /// A new array with the same items.
    "aclone" fn(array: &Array) -> Value { array.copy()? }

    /// An array of nils or zeros of the class `type`, with one length for each dimension.
    ///
    /// (mapv vec (make-array Long/TYPE 2 1)) => [[0] [0]]
    "make-array" fn(r#type: &Class, len: &Value; more_dims) -> Value {
        if more_dims.len() >= MAX_DIMENSIONS {
            return Err(super::too_many_dimensions());
        }
        let inner: Result<Vec<usize>> = more_dims.iter().map(length).collect();
        nested(r#type, length(len)?, &inner?)?
    }

    /// An array of the items, of the class `type` or else that of the first item.
    "into-array" fn(aseq: Value) -> Value {
        let items = aseq.into_vec()?;
        typed(items.first().and_then(Value::class).unwrap_or(JavaClass::Object.into()), items)?
    } fn(r#type: &Class, aseq: Value) -> Value {
        typed(r#type.clone(), aseq.into_vec()?)?
    }

    /// An array of objects, with the items of `coll`.
    "to-array" fn(coll: Value) -> Value {
        if super::of_objects(&coll).is_some() { coll } else { objects(coll)? }
    }

    /// An array with an array of objects for each collection in `coll`.
    "to-array-2d" fn(coll: Value) -> Value {
        let rows: Result<Vec<Value>> = Cursor::new(coll).items().map(|row| objects(row?)).collect();
        Array::of(Class::Java(JavaClass::Object).array(), rows?)?
    }

    /// An array of that many nils, or of the items of a collection.
    "object-array" fn(size_or_seq: Value) -> Value { sized_or_of(JavaClass::Object, size_or_seq)? }

    /// An array of that many `false`s, of a collection's items, or of `size` items as given.
    "boolean-array" fn(size_or_seq: Value) -> Value { sized_or_of(PrimitiveBoolean, size_or_seq)? }
        fn(size: &Value, init_val_or_seq: Value) -> Value {
            filled(PrimitiveBoolean, size, init_val_or_seq)?
        }
    /// An array of characters. It takes what `long-array` takes.
    "char-array" fn(size_or_seq: Value) -> Value { sized_or_of(PrimitiveChar, size_or_seq)? }
        fn(size: &Value, init_val_or_seq: Value) -> Value {
            filled(PrimitiveChar, size, init_val_or_seq)?
        }
    /// An array of bytes. It takes what `long-array` takes.
    "byte-array" fn(size_or_seq: Value) -> Value { sized_or_of(PrimitiveByte, size_or_seq)? }
        fn(size: &Value, init_val_or_seq: Value) -> Value {
            filled(PrimitiveByte, size, init_val_or_seq)?
        }
    /// An array of shorts. It takes what `long-array` takes.
    "short-array" fn(size_or_seq: Value) -> Value { sized_or_of(PrimitiveShort, size_or_seq)? }
        fn(size: &Value, init_val_or_seq: Value) -> Value {
            filled(PrimitiveShort, size, init_val_or_seq)?
        }
    /// An array of ints. It takes what `long-array` takes.
    "int-array" fn(size_or_seq: Value) -> Value { sized_or_of(PrimitiveInt, size_or_seq)? }
        fn(size: &Value, init_val_or_seq: Value) -> Value {
            filled(PrimitiveInt, size, init_val_or_seq)?
        }
    /// An array of longs: that many zeros, a collection's items, or `size` items that repeat a
    /// number or start with those of a collection.
    ///
    /// (vec (long-array 3 7)) => [7 7 7]
    "long-array" fn(size_or_seq: Value) -> Value { sized_or_of(PrimitiveLong, size_or_seq)? }
        fn(size: &Value, init_val_or_seq: Value) -> Value {
            filled(PrimitiveLong, size, init_val_or_seq)?
        }
    /// An array of floats. It takes what `long-array` takes.
    "float-array" fn(size_or_seq: Value) -> Value { sized_or_of(PrimitiveFloat, size_or_seq)? }
        fn(size: &Value, init_val_or_seq: Value) -> Value {
            filled(PrimitiveFloat, size, init_val_or_seq)?
        }
    /// An array of doubles. It takes what `long-array` takes.
    "double-array" fn(size_or_seq: Value) -> Value { sized_or_of(PrimitiveDouble, size_or_seq)? }
        fn(size: &Value, init_val_or_seq: Value) -> Value {
            filled(PrimitiveDouble, size, init_val_or_seq)?
        }

    /// Like `aset`, with the value passed through `boolean`.
    "aset-boolean" fn(array: Value; idxs_and_val) -> Value {
        store(array, idxs_and_val, Some(PrimitiveBoolean))?
    }
    /// Like `aset`, with the value passed through `char`.
    "aset-char" fn(array: Value; idxs_and_val) -> Value {
        store(array, idxs_and_val, Some(PrimitiveChar))?
    }
    /// Like `aset`, with the value passed through `byte`.
    "aset-byte" fn(array: Value; idxs_and_val) -> Value {
        store(array, idxs_and_val, Some(PrimitiveByte))?
    }
    /// Like `aset`, with the value passed through `short`.
    "aset-short" fn(array: Value; idxs_and_val) -> Value {
        store(array, idxs_and_val, Some(PrimitiveShort))?
    }
    /// Like `aset`, with the value passed through `int`.
    "aset-int" fn(array: Value; idxs_and_val) -> Value {
        store(array, idxs_and_val, Some(PrimitiveInt))?
    }
    /// Like `aset`, with the value passed through `long`.
    "aset-long" fn(array: Value; idxs_and_val) -> Value {
        store(array, idxs_and_val, Some(PrimitiveLong))?
    }
    /// Like `aset`, with the value passed through `float`.
    "aset-float" fn(array: Value; idxs_and_val) -> Value {
        store(array, idxs_and_val, Some(PrimitiveFloat))?
    }
    /// Like `aset`, with the value passed through `double`.
    "aset-double" fn(array: Value; idxs_and_val) -> Value {
        store(array, idxs_and_val, Some(PrimitiveDouble))?
    }

    /// `xs`, which must be an array of booleans.
    "booleans" fn(xs: Value) -> Value { cast(PrimitiveBoolean, xs)? }
    /// `xs`, which must be an array of characters.
    "chars" fn(xs: Value) -> Value { cast(PrimitiveChar, xs)? }
    /// `xs`, which must be an array of bytes.
    "bytes" fn(xs: Value) -> Value { cast(PrimitiveByte, xs)? }
    /// `xs`, which must be an array of shorts.
    "shorts" fn(xs: Value) -> Value { cast(PrimitiveShort, xs)? }
    /// `xs`, which must be an array of ints.
    "ints" fn(xs: Value) -> Value { cast(PrimitiveInt, xs)? }
    /// `xs`, which must be an array of longs.
    "longs" fn(xs: Value) -> Value { cast(PrimitiveLong, xs)? }
    /// `xs`, which must be an array of floats.
    "floats" fn(xs: Value) -> Value { cast(PrimitiveFloat, xs)? }
    /// `xs`, which must be an array of doubles.
    "doubles" fn(xs: Value) -> Value { cast(PrimitiveDouble, xs)? }

    /// True when `x` is an array of bytes.
    "bytes?" fn(x: &Value) -> bool { holds(x, PrimitiveByte) }
}

fn holds(value: &Value, component: JavaClass) -> bool {
    value.downcast::<Array>().is_some_and(|array| array.component == component.into())
}

fn cast(component: JavaClass, value: Value) -> Result<Value> {
    if holds(&value, component) {
        return Ok(value);
    }
    core("cast", [Class::Java(component).array().into(), value])
}

fn descend(array: Value, indexes: &mut [Value]) -> Result<Value> {
    indexes.iter_mut().try_fold(array, |mut array, index| {
        <&Array>::from_value(&mut array)?.get(i64::from_value(index)?)
    })
}

/// Stores the last of `args` at the indexes before it, after coercing it to the type `through`.
fn store(array: Value, args: &mut [Value], through: Option<JavaClass>) -> Result<Value> {
    let [outer @ .., index, value] = args else {
        let message =
            format!("Wrong number of args ({}) passed to: clojure.core/aset", args.len() + 1);
        return Err(JavaClass::ArityException.throw(message));
    };
    let coerced = match through {
        None => value.clone(),
        Some(PrimitiveInt) if value.is_number() => Value::integer(number::to_int(value)?),
        Some(PrimitiveLong) if value.is_number() => number::to_long(value)?.into(),
        Some(class) => core(class.name(), [value.clone()])?,
    };
    let mut array = descend(array, outer)?;
    let array = <&Array>::from_value(&mut array)?;
    array.set(i64::from_value(index)?, &widened(&array.component, coerced)?)?;
    Ok(value.take())
}

fn nested(item: &Class, len: usize, inner: &[usize]) -> Result<Value> {
    meter::check()?;
    let component = inner.iter().fold(item.clone(), |class, _| class.array());
    let array = Array::zeroed(component, len)?;
    if let [next, others @ ..] = inner {
        meter::reserve(inner.iter().fold(len, |total, len| total.saturating_mul(*len)))?;
        (0..len as i64).try_for_each(|index| array.set(index, &nested(item, *next, others)?))?;
    }
    Ok(array.into())
}

fn objects(coll: Value) -> Result<Value> {
    if coll.is_number()
        || matches!(
            coll,
            Value::Keyword(_) | Value::Symbol(_) | Value::Char(_) | Value::True | Value::False
        )
    {
        let message = format!("Unable to convert: class {} to Object[]", coll.class_name());
        return Err(JavaClass::RuntimeException.throw(message));
    }
    Array::of(JavaClass::Object, coll.into_vec()?)
}

fn typed(component: Class, items: Vec<Value>) -> Result<Value> {
    let items = items.into_iter().map(|item| match component {
        Class::Java(class @ (PrimitiveByte | PrimitiveShort | PrimitiveInt | PrimitiveFloat)) => {
            core(class.name(), [item])
        }
        _ => widened(&component, item),
    });
    Array::of(component.clone(), items.collect::<Result<Vec<_>>>()?)
}

fn sized_or_of(component: JavaClass, source: Value) -> Result<Value> {
    if source.is_number() {
        return Ok(Array::zeroed(component.into(), length(&source)?)?.into());
    }
    let items = Cursor::new(source).items().map(|item| narrowed(component, item?));
    Array::of(component, items.collect::<Result<Vec<_>>>()?)
}

fn filled(component: JavaClass, size: &Value, source: Value) -> Result<Value> {
    let array = Array::zeroed(component.into(), length(size)?)?;
    let is_item = match component {
        PrimitiveBoolean => source.is_instance(JavaClass::Boolean),
        PrimitiveChar => source.is_instance(JavaClass::Character),
        PrimitiveByte => source.is_instance(JavaClass::Byte),
        PrimitiveShort => source.is_instance(JavaClass::Short),
        _ => source.is_number(),
    };
    if is_item {
        array.fill(0..array.len() as i64, &narrowed(component, source)?)?;
    } else {
        for (index, item) in (0..array.len() as i64).zip(Cursor::new(source).items()) {
            array.set(index, &narrowed(component, item?)?)?;
        }
    }
    Ok(array.into())
}
