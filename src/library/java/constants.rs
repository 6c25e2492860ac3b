//! Java's enums: classes whose instances are a few named constants.

use crate::value::{Class, Expected, JavaClass, Object, Operation, Result, Value};

const NAMES: &[(JavaClass, &str)] = &[
    (JavaClass::DayOfWeek, "MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY"),
    (
        JavaClass::Month,
        "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER",
    ),
    (
        JavaClass::ChronoUnit,
        "NANOS MICROS MILLIS SECONDS MINUTES HOURS HALF_DAYS DAYS WEEKS MONTHS YEARS DECADES \
         CENTURIES MILLENNIA",
    ),
    (
        JavaClass::ChronoField,
        "NANO_OF_SECOND NANO_OF_DAY MICRO_OF_SECOND MICRO_OF_DAY MILLI_OF_SECOND MILLI_OF_DAY \
         SECOND_OF_MINUTE SECOND_OF_DAY MINUTE_OF_HOUR MINUTE_OF_DAY HOUR_OF_AMPM \
         CLOCK_HOUR_OF_AMPM HOUR_OF_DAY CLOCK_HOUR_OF_DAY AMPM_OF_DAY DAY_OF_WEEK \
         ALIGNED_DAY_OF_WEEK_IN_MONTH ALIGNED_DAY_OF_WEEK_IN_YEAR DAY_OF_MONTH DAY_OF_YEAR \
         EPOCH_DAY ALIGNED_WEEK_OF_MONTH ALIGNED_WEEK_OF_YEAR MONTH_OF_YEAR PROLEPTIC_MONTH \
         YEAR_OF_ERA YEAR ERA INSTANT_SECONDS OFFSET_SECONDS",
    ),
    (JavaClass::TextStyle, "FULL FULL_STANDALONE SHORT SHORT_STANDALONE NARROW NARROW_STANDALONE"),
    (JavaClass::TimeUnit, "NANOSECONDS MICROSECONDS MILLISECONDS SECONDS MINUTES HOURS DAYS"),
];

members! {
    Enum {
        "name" Method fn(this: &Constant) -> &str { this.name() }
        "ordinal" Method fn(this: &Constant) -> Value { Value::Integer(this.ordinal as i64) }
    }
}

/// The names of a class's constants, in their order. A class that is no enum has none.
pub(super) fn names(class: &Class) -> impl Iterator<Item = &'static str> + use<> {
    let found = NAMES.iter().find(|(own, _)| *class == Class::Java(*own));
    found.into_iter().flat_map(|(_, names)| names.split(' '))
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Constant {
    class: JavaClass,
    pub(super) ordinal: usize,
}

/// Each constant is made once, so that it is `identical?` to itself.
#[derive(Default)]
struct Made(std::cell::RefCell<rustc_hash::FxHashMap<(JavaClass, usize), Value>>);

impl Constant {
    pub(super) fn at(class: JavaClass, ordinal: usize) -> Value {
        let made = crate::eval::Interpreter::current().state::<Made>();
        let mut made = made.0.borrow_mut();
        made.entry((class, ordinal))
            .or_insert_with(|| Value::object(Constant { class, ordinal }))
            .clone()
    }

    pub(super) fn named(class: &Class, name: &str) -> Option<Value> {
        let Class::Java(java) = class else { return None };
        names(class).position(|own| own == name).map(|ordinal| Constant::at(*java, ordinal))
    }

    /// What `valueOf` gives.
    pub(super) fn value_of(class: JavaClass, name: &str) -> Result<Value> {
        Constant::named(&class.into(), name).ok_or_else(|| {
            let message = format!("No enum constant {}.{name}", class.name());
            JavaClass::IllegalArgumentException.throw(message)
        })
    }

    /// What `values` gives.
    pub(super) fn all(class: JavaClass) -> Result<Value> {
        let count = names(&class.into()).count();
        super::array::Array::of(class, (0..count).map(|ordinal| Constant::at(class, ordinal)))
    }

    /// The ordinal of `value`, which must be one of the constants of `class`.
    pub(super) fn ordinal_in(class: JavaClass, value: &Value) -> Result<usize> {
        let constant = value.downcast::<Constant>().filter(|it| it.class == class);
        constant.map(|it| it.ordinal).ok_or_else(|| value.is_not(Expected::Instance(class.name())))
    }

    pub(super) fn name(&self) -> &'static str {
        names(&self.class.into()).nth(self.ordinal).unwrap_or_default()
    }
}

/// `HALF_DAYS` as `HalfDays`.
pub(super) fn capitalised(name: &str) -> String {
    let words = name.split('_').map(|word| word[..1].to_owned() + &word[1..].to_lowercase());
    words.collect::<String>().replace("Ampm", "AmPm")
}

impl Object for Constant {
    fn class(&self) -> Class {
        self.class.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        Some(match (operation, args) {
            (Operation::Compare, [other]) => Constant::ordinal_in(self.class, other)
                .map(|other| (self.ordinal as i64 - other as i64).into()),
            (Operation::ToString, _)
                if matches!(self.class, JavaClass::ChronoUnit | JavaClass::ChronoField) =>
            {
                Ok(capitalised(self.name()).into())
            }
            (Operation::ToString, _) => Ok(self.name().into()),
            _ => return None,
        })
    }
}

object_parameter!(&Constant, Expected::Instance("java.lang.Enum"));
