//! What a program did wrong, where the JVM's class and message do not tell. Only `report/` words it.
//!
//! To add one, add a variant here, and its sentence and hint in `report/mistakes/`.

use std::fmt;
use std::io::ErrorKind;
use std::path::PathBuf;

use super::{Exception, Expected, Fault, Thrown};
use crate::value::{Class, JavaClass, Symbol, Value, print};

macro_rules! mistakes {
    ($($topic:ident($kind:ident),)*) => {
        pub(crate) enum Mistake {
            $($topic($kind),)*
            /// From a tool, which may use `report/` itself, and so has its own words.
            Worded { sentence: String, hint: String },
        }

        $(impl From<$kind> for Mistake {
            fn from(mistake: $kind) -> Mistake {
                Mistake::$topic(mistake)
            }
        }

        #[allow(dead_code, reason = "not every topic has an exception of each sort")]
        impl $kind {
            /// Throws it, with the JVM's class and message.
            #[cold]
            pub(crate) fn throw(self, class: JavaClass, message: impl Into<String>) -> Thrown {
                Exception::new(class, message).because(self).throw()
            }

            /// Throws it, as one of Java's exceptions that has no message.
            #[cold]
            pub(crate) fn throw_bare(self, class: JavaClass) -> Thrown {
                let fault = Fault::Java { class, message: None, data: Value::Nil };
                Exception::from(fault).because(self).throw()
            }
        })*
    };
}

mistakes! {
    Form(BadForm),
    Type(BadType),
    Data(BadData),
    Text(BadText),
    State(BadState),
    Load(BadLoad),
    Java(BadJava),
    Lack(Lack),
}

/// A value at fault. It displays cut short, and with none of the program's code run.
#[derive(Clone)]
pub(crate) struct Culprit(pub(crate) Value);

impl From<&Value> for Culprit {
    fn from(value: &Value) -> Culprit {
        Culprit(value.clone())
    }
}

impl fmt::Display for Culprit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&print::brief(&self.0))
    }
}

/// A special form or a built-in macro is miswritten. A `String` is the name of that form.
pub(crate) enum BadForm {
    /// The special form, and how many forms follow it.
    Shape(String, usize),
    CallOfNil,
    EndlessExpansion(String),
    NotAName(String, Culprit),
    ForeignDefinition(Symbol),
    NameOfClass(Symbol, Class),
    NoVar(Symbol),
    QualifiedLocal(Symbol),
    DottedLocal(Symbol),
    DottedVar(Symbol),
    SetLocal(Symbol),
    SetTarget,
    RecurNotInTail,
    RecurAcrossTry,
    RecurCount {
        wanted: usize,
        given: usize,
    },
    TryClause(Culprit),
    NotThrowable(Class),
    TwoVariadic,
    SameArity,
    FixedPastVariadic,
    NoParameters {
        definer: String,
        name: String,
    },
    TooManyParameters(usize),
    NotAParameter(Culprit),
    AfterAmpersand(Culprit),
    BindingsNotVector(String, Culprit),
    /// With the last of them.
    OddBindings(String, Culprit),
    NotOneBinding(String, Culprit),
    NotAPattern(Culprit),
    MapPatternEntry(Culprit, Culprit),
    DefaultName(Culprit),
    LetfnFunction(Culprit),
    ForStart,
    Modifier(String, Culprit),
    ThirdBranch(String, Culprit),
    /// With the test that has no partner.
    OddClauses(String, Culprit),
    RepeatedCase {
        constant: Culprit,
        test: Culprit,
    },
    AreRows {
        names: Culprit,
        count: Culprit,
    },
    NsClause(Culprit),
    ImportSpec(Culprit),
    UnknownHint(Symbol),
    HintOnNumber(Symbol),
    HintOnRest,
    PrimitivesWithRest,
    TooManyPrimitives,
    OtherPrimitive(Symbol),
}

/// A mistake with a protocol, a type or a multimethod.
pub(crate) enum BadType {
    NotAProtocol,
    ProtocolFunction {
        protocol: Culprit,
        form: Culprit,
    },
    SameSignature(Culprit),
    RepeatedFunction(Culprit),
    ProtocolCall {
        name: Symbol,
        arglists: Vec<Value>,
        given: usize,
    },
    ProtocolArity {
        name: Symbol,
        wanted: Vec<usize>,
        given: usize,
    },
    NotExtended {
        name: Symbol,
        protocol: Symbol,
        object: Culprit,
    },
    ExtendedTwice {
        class: Class,
        protocol: Symbol,
    },
    MethodFirst(String, Culprit),
    NotAMethod(Culprit),
    NoThis(Symbol),
    RepeatedMethod(String),
    MethodOfRecords(String),
    UndeclaredMethod(String),
    Abstract {
        class: String,
        name: String,
        arity: usize,
    },
    MethodResult {
        name: String,
        expected: Expected,
        value: Culprit,
    },
    /// With the var or the class that has it.
    NameTaken(String, String),
    Superclass(Symbol),
    Fields(String, Culprit),
    RepeatedField(Symbol),
    MutableInRecord(Symbol),
    HiddenField(String),
    FixedField(String),
    FieldInFunction(Symbol),
    MultimethodOptions,
    NoMethod {
        name: Symbol,
        value: Culprit,
        known: Culprit,
        default: Culprit,
    },
    TwoMethods {
        name: Symbol,
        value: Culprit,
        one: Culprit,
        other: Culprit,
    },
}

/// A function cannot work with a collection or a number. A `&str` is the name of a type.
pub(crate) enum BadData {
    RepeatedKey(Culprit),
    StructKey(Culprit),
    NotAPair(Culprit),
    NotAnIndex(Culprit),
    NoValueForKey(Culprit),
    OddAssoc,
    NothingToPop(&'static str),
    EmptyRecord,
    Subvector {
        start: i64,
        end: i64,
        count: usize,
    },
    NoItems(Culprit),
    NotTransient,
    UsedTransient,
    NotAComparator(Culprit),
    NoSymbol(Culprit),
    NoClause(Culprit),
    /// With the message, if there is one, and then the test.
    Assertion(Vec<String>),
    DivisionByZero,
    NoParity(Culprit),
    NoBits(Culprit),
    OutOfRange(Culprit, &'static str),
    NotFinite(Culprit),
    NotANumber(Culprit),
    TooManyDigits,
    EndlessDigits,
    NeedsRounding,
    UnknownRounding(String),
    HostArity {
        name: String,
        wanted: usize,
        given: usize,
    },
    QueensNumber {
        value: Culprit,
        is_rank: bool,
    },
    BoardForBoards,
    NumberForPoint,
    TooManySolutions,
    TooManyConflicts,
}

/// A mistake with a string, a regular expression or a format. A `String` is a format's specifier.
pub(crate) enum BadText {
    Misspelt(Culprit, Numeral),
    NilToParse,
    NotAString(Culprit),
    Substring {
        text: Culprit,
        start: i64,
        end: i64,
        length: usize,
    },
    Regex {
        index: usize,
        problem: String,
    },
    RegexTooLarge,
    RegexTooSlow,
    NoMatch,
    NotReplaceable(Culprit),
    Replacement,
    MissingArgument(String, usize),
    UnknownConversion,
    /// With its letter, in lower case.
    Conversion(String, char, Culprit),
    Flags(String),
    Instant,
    NothingToRead,
    UnknownTag,
}

/// What a string ought to spell.
#[derive(Clone, Copy)]
pub(crate) enum Numeral {
    Whole,
    Decimal,
    Floating,
    Unsigned(&'static str),
    /// A whole number of at most this many.
    Bits(usize),
}

/// A mistake with a var, a reference, a task or a stream.
pub(crate) enum BadState {
    NotDynamic(Symbol),
    NotBound,
    Invalid(Culprit),
    SeveralValues,
    NoTransaction,
    FailedAgent,
    AgentsShutDown,
    PoolShutDown,
    Cancelled,
    TimedOut,
    /// With what is waited for.
    Deadlock(String),
    InterruptedSequence,
    ClosedReader,
    ClosedWriter,
    ReaderClass {
        wanted: JavaClass,
        given: JavaClass,
    },
    File {
        name: String,
        kind: ErrorKind,
        reason: String,
        is_read: bool,
    },
}

/// A mistake in requiring a namespace, or in naming its vars.
pub(crate) enum BadLoad {
    LibrarySpec,
    /// The file, and those between it and itself.
    Cycle(String, Vec<String>),
    NotLoaded(Symbol),
    Undeclared {
        name: String,
        path: String,
    },
    AliasTaken(Symbol),
    ReferList,
    Private {
        home: String,
        name: String,
    },
    Undefined {
        home: String,
        name: String,
    },
    DataReaders(PathBuf),
    NoRecord(String),
}

/// A mistake with one of Java's classes.
pub(crate) enum BadJava {
    NoObject(Symbol),
    MemberForm(Culprit),
    SetPlace(Culprit),
    MethodOfNil(String),
    NoOverload {
        member: String,
        takes: Takes,
        given: Vec<Value>,
    },
    ExceptionArguments(JavaClass, Vec<Value>),
    Cast(Culprit, Class),
    NotABigInteger,
    NotANumber(Culprit),
    Milliseconds(Culprit),
    NotAnArray(Culprit),
    ArrayLength(i32),
    TooManyDimensions(usize),
    ArrayIndex {
        index: i64,
        length: usize,
    },
    /// With the class of its items.
    ArrayItem(Class, Culprit),
    ListIndex {
        index: i64,
        length: usize,
    },
    Immutable(Culprit),
    Empty,
    NilItem,
    FixedSize,
    AddToView,
    ChangedMeanwhile,
    Exhausted,
    NothingToRemove,
    HeapIterator,
    NoLine,
    NothingToSkip,
    /// The token, if the input has one, and what was asked for.
    Token(Option<String>, &'static str),
    Varargs,
    CharacterSought,
    Unwritable(Culprit),
    DecimalPattern,
    Digest,
    Year,
}

/// What the versions of an overloaded member take.
#[derive(Clone, Copy)]
pub(crate) enum Takes {
    Double,
    LongOrDouble,
    TwoLongs,
    TwoAlike,
    StringOrLong,
    StringOrDouble,
    Digits,
    DecimalSource,
    DecimalValue,
}

/// Something that falken does not have. Whether a JVM would, or it is misspelt, `report/` works out.
#[derive(Clone)]
pub(crate) enum Lack {
    /// It is known to be the JVM's.
    Feature(String),
    Class(String),
    /// The class, and the jar or folder that has it compiled.
    CompiledClass(String, String),
    /// With the number of arguments, if it is called.
    Static(Class, String, Option<usize>),
    Method {
        class: Class,
        name: String,
        object: Culprit,
        count: usize,
    },
    DateLetter(char),
    Namespace {
        name: String,
        path: String,
        clue: Option<Clue>,
    },
    Library(String, Needs),
}

/// What the classpath shows of why a namespace is not on it.
#[derive(Clone)]
pub(crate) enum Clue {
    /// Its file has dashes.
    Misnamed(PathBuf),
    BrokenDeps(PathBuf),
    /// With the complaint of whoever opened it.
    DamagedJar(String),
    MissingJar(String),
}

/// What a library needs a JVM for.
#[derive(Clone, Copy)]
pub(crate) enum Needs {
    Bytecode,
    Json,
    Downloads,
    Server,
    Channels,
    Database,
    Specs,
    Windows,
}
