//! Java's arrays. Those of a primitive type take as little room as on the JVM.

mod conversion;
pub(super) mod functions;
pub(super) mod members;

use std::cell::RefCell;
use std::rc::Rc;

use crate::eval::Interpreter;
use crate::value::error::BadJava;
use crate::value::number::as_position;
use crate::value::seq::{Generator, Step};
use crate::value::{
    Char, Class, Double, Expected, FromValue, Held, JavaClass, LazySeq, Object, Operation, Result,
    Thrown, Trace, Tracer, Value, meter, number,
};

/// The JVM's limit.
pub(super) const MAX_DIMENSIONS: usize = 255;

pub(super) struct Array {
    /// The class of the items.
    pub(super) component: Class,
    class: Class,
    len: usize,
    cells: RefCell<Cells>,
}

macro_rules! cells {
    ($($class:ident $type:ty, $cell:ident => $load:expr, $value:pat => $store:expr;)*) => {
        #[derive(Clone)]
        enum Cells {
            $($class(Vec<$type>),)*
            Objects(Vec<Held>),
        }

        impl Cells {
            fn zeroed(component: &Class, len: usize) -> Result<Cells> {
                Ok(match component {
                    $(Class::Java(JavaClass::$class) => Cells::$class(zeros(len)?),)*
                    _ => Cells::Objects(zeros(len)?),
                })
            }

            #[inline]
            fn get(&self, index: usize) -> Option<Value> {
                match self {
                    $(Cells::$class(cells) => cells.get(index).map(|&$cell| $load),)*
                    Cells::Objects(cells) => cells.get(index).map(Held::get),
                }
            }

            /// Stores the value if it has the cells' type, and gives back what it replaced.
            #[inline]
            fn replace(&mut self, index: usize, value: &Value) -> Option<Value> {
                match (self, value) {
                    $((Cells::$class(cells), $value) => *cells.get_mut(index)? = $store,)*
                    (Cells::Objects(cells), _) => {
                        return Some(std::mem::replace(cells.get_mut(index)?, value.clone()));
                    }
                    _ => return None,
                }
                Some(Value::Nil)
            }
        }
    };
}

cells! {
    PrimitiveBoolean bool, it => it.into(), it @ (Value::True | Value::False) => it.is_truthy();
    PrimitiveChar u16, it => Char::new(it).into(), Value::Char(it) => it.unit();
    PrimitiveByte i8, it => Value::Byte(it.into()), Value::Byte(it) => *it as i8;
    PrimitiveShort i16, it => Value::Short(it.into()), Value::Short(it) => *it as i16;
    PrimitiveInt i32, it => Value::Integer(it.into()),
        Value::Integer(it) | Value::Long(it) => i32::try_from(*it).ok()?;
    PrimitiveLong i64, it => Value::Long(it),
        Value::Long(it) | Value::Integer(it) | Value::Short(it) | Value::Byte(it) => *it;
    PrimitiveFloat f32, it => Value::Float(Double::new(it.into())),
        Value::Float(it) | Value::Double(it) => it.get() as f32;
    PrimitiveDouble f64, it => it.into(), Value::Double(it) => it.get();
}

fn zeros<T: Clone + Default>(len: usize) -> Result<Vec<T>> {
    meter::reserve(len.saturating_mul(size_of::<T>()))?;
    Ok(vec![T::default(); len])
}

impl Array {
    /// An array of zeros or nils.
    pub(super) fn zeroed(component: Class, len: usize) -> Result<Rc<Array>> {
        if component.name().bytes().take_while(|byte| *byte == b'[').count() >= MAX_DIMENSIONS {
            return Err(too_many_dimensions());
        }
        let cells = Cells::zeroed(&component, len)?;
        let holds_values = matches!(cells, Cells::Objects(_));
        let class = component.clone().array();
        let array = Rc::new(Array { component, class, len, cells: RefCell::new(cells) });
        if holds_values {
            Interpreter::current().budget.cells.add(&array);
        }
        Ok(array)
    }

    /// An array of `items`, which have the class `component`, such as `String` or `PrimitiveChar`.
    pub(super) fn of(
        component: impl Into<Class>,
        items: impl IntoIterator<Item = Value>,
    ) -> Result<Value> {
        let items: Vec<Value> = items.into_iter().collect();
        let array = Array::zeroed(component.into(), items.len())?;
        (0..).zip(&items).try_for_each(|(index, item)| array.set(index, item))?;
        Ok(array.into())
    }

    pub(super) fn of_bytes(bytes: &[u8]) -> Result<Value> {
        let items = bytes.iter().map(|byte| Value::Byte((*byte as i8).into()));
        Array::of(JavaClass::PrimitiveByte, items)
    }

    pub(super) fn bytes(&self) -> Result<Vec<u8>> {
        match &*self.cells.borrow() {
            Cells::PrimitiveByte(cells) => Ok(cells.iter().map(|byte| *byte as u8).collect()),
            _ => Err(Value::from(self.class.clone()).is_not(Expected::ByteArray)),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn items(&self) -> impl Iterator<Item = Value> {
        (0..self.len).filter_map(|index| self.cells.borrow().get(index))
    }

    pub(super) fn copy(&self) -> Result<Value> {
        let copy = Array::zeroed(self.component.clone(), self.len)?;
        copy.cells.borrow_mut().clone_from(&self.cells.borrow());
        Ok(copy.into())
    }

    #[inline]
    pub(super) fn get(&self, index: i64) -> Result<Value> {
        self.cells.borrow().get(as_position(index)).ok_or_else(|| self.out_of_bounds(index))
    }

    #[inline]
    pub(super) fn set(&self, index: i64, value: &Value) -> Result<()> {
        let fits = match &self.component {
            Class::Java(class) if class.is_primitive() || *class == JavaClass::Object => true,
            component => value.class().is_none_or(|class| class.is_a(component)),
        };
        let old =
            fits.then(|| self.cells.borrow_mut().replace(as_position(index), value)).flatten();
        old.map(Value::discard).ok_or_else(|| self.refusal(index, value))
    }

    fn fill(&self, mut indexes: std::ops::Range<i64>, value: &Value) -> Result<()> {
        indexes.try_for_each(|index| meter::check().and_then(|()| self.set(index, value)))
    }

    #[cold]
    fn refusal(&self, index: i64, value: &Value) -> Thrown {
        let mistake = BadJava::ArrayItem(self.component.clone(), value.into());
        match &self.component {
            _ if as_position(index) >= self.len => self.out_of_bounds(index),
            Class::Java(JavaClass::PrimitiveInt) if matches!(value, Value::Long(_)) => {
                mistake.throw(JavaClass::ArithmeticException, "integer overflow")
            }
            Class::Java(class) if class.is_primitive() => {
                let message = "No matching method aset found taking 3 args";
                mistake.throw(JavaClass::IllegalArgumentException, message)
            }
            _ => mistake.throw(JavaClass::ArrayStoreException, value.class_name()),
        }
    }

    #[cold]
    fn out_of_bounds(&self, index: i64) -> Thrown {
        let len = self.len;
        let message = format!("Index {index} out of bounds for length {len}");
        BadJava::ArrayIndex { index, length: len }
            .throw(JavaClass::ArrayIndexOutOfBoundsException, message)
    }

    fn lookup(&self, key: &Value) -> Option<Value> {
        let index =
            key.is_number().then(|| number::to_double(key).map_err(Thrown::catch).ok())??;
        self.cells.borrow().get(index as i64 as usize)
    }
}

fn of_objects(value: &Value) -> Option<&Array> {
    value.downcast::<Array>().filter(|array| matches!(*array.cells.borrow(), Cells::Objects(_)))
}

/// Overwrites `target` with `items`, if it is an array of objects.
pub(in crate::library) fn refill_objects(target: &Value, items: &Value) -> Result<()> {
    let Some(array) = of_objects(target) else { return Ok(()) };
    (0..).zip(items.to_vec()?).try_for_each(|(index, item)| array.set(index, &item))
}

impl Object for Array {
    fn class(&self) -> Class {
        self.class.clone()
    }

    fn perform(
        &self,
        this: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        Some(Ok(match (operation, args) {
            (Operation::Count, _) => self.len.into(),
            (Operation::Seq, _) => LazySeq::of_class(
                JavaClass::ArraySeq,
                Walk { array: this.downcast_rc()?, index: 0 },
            ),
            (Operation::Nth, [index]) => return Some(self.get(index.as_long()?)),
            (Operation::Lookup, [key]) => self.lookup(key).into(),
            (Operation::Nth | Operation::Lookup, [key, default]) => {
                self.lookup(key).unwrap_or_else(|| default.take())
            }
            (Operation::Contains, [key]) if key.is_number() => self.lookup(key).is_some().into(),
            _ => return None,
        }))
    }

    fn trace(&self, tracer: &mut Tracer) {
        if let Ok(Cells::Objects(cells)) = self.cells.try_borrow().as_deref() {
            cells.trace(tracer)
        };
    }

    fn break_cycles(&self) {
        drop(self.cells.replace(Cells::Objects(Vec::new())));
    }
}

impl<'a> FromValue<'a> for &'a Array {
    #[inline]
    fn from_value(argument: &'a mut Value) -> Result<&'a Array> {
        argument.downcast().ok_or_else(|| not_an_array(argument))
    }
}

#[cold]
fn too_many_dimensions() -> Thrown {
    BadJava::TooManyDimensions(MAX_DIMENSIONS)
        .throw(JavaClass::IllegalArgumentException, "Wrong number of dimensions")
}

#[cold]
fn not_an_array(value: &Value) -> Thrown {
    if value.is_nil() {
        return value.is_not(Expected::Array);
    }
    BadJava::NotAnArray(value.into())
        .throw(JavaClass::IllegalArgumentException, "Argument is not an array")
}

/// Reads the items as they are when it comes to them.
struct Walk {
    array: Rc<Array>,
    index: usize,
}

impl Generator for Walk {
    fn step(&mut self, _: &mut Vec<Value>) -> Result<Step> {
        self.index += 1;
        Ok(self.array.cells.borrow().get(self.index - 1).into())
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.shared(&self.array);
    }
}
