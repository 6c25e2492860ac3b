//! The JVM's classes and interfaces, by name and ancestry.

macro_rules! classes {
    ($($id:ident $name:literal [$($parent:ident)*])*) => {
        /// A class or interface that falken knows by its JVM name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum JavaClass { $($id,)* }

        impl JavaClass {
            pub(crate) const ALL: &[JavaClass] = &[$(JavaClass::$id,)*];

            pub(crate) fn name(self) -> &'static str {
                match self { $(JavaClass::$id => $name,)* }
            }

            /// The superclass, which an interface lacks, and then the interfaces.
            pub(crate) const fn parents(self) -> &'static [JavaClass] {
                match self { $(JavaClass::$id => &[$(JavaClass::$parent),*],)* }
            }

            pub(crate) fn named(name: &str) -> Option<JavaClass> {
                match name { $($name => Some(JavaClass::$id),)* _ => None }
            }
        }
    };
}

classes! {
    Object "java.lang.Object" []
    Class "java.lang.Class" [Object Serializable]
    Serializable "java.io.Serializable" []
    Cloneable "java.lang.Cloneable" []
    Comparable "java.lang.Comparable" []
    CharSequence "java.lang.CharSequence" []
    Appendable "java.lang.Appendable" []
    Iterable "java.lang.Iterable" []
    Runnable "java.lang.Runnable" []
    AutoCloseable "java.lang.AutoCloseable" []
    Closeable "java.io.Closeable" [AutoCloseable]
    Callable "java.util.concurrent.Callable" []
    Future "java.util.concurrent.Future" []
    Comparator "java.util.Comparator" []
    Iterator "java.util.Iterator" []
    ListIterator "java.util.ListIterator" [Iterator]
    Enumeration "java.util.Enumeration" []
    System "java.lang.System" [Object]
    Runtime "java.lang.Runtime" [Object]
    Thread "java.lang.Thread" [Object Runnable]
    Math "java.lang.Math" [Object]
    StrictMath "java.lang.StrictMath" [Object]
    StackTraceElement "java.lang.StackTraceElement" [Object Serializable]

    PrimitiveBoolean "boolean" []
    PrimitiveChar "char" []
    PrimitiveByte "byte" []
    PrimitiveShort "short" []
    PrimitiveInt "int" []
    PrimitiveLong "long" []
    PrimitiveFloat "float" []
    PrimitiveDouble "double" []

    Boolean "java.lang.Boolean" [Object Serializable Comparable]
    Character "java.lang.Character" [Object Serializable Comparable]
    String "java.lang.String" [Object Serializable Comparable CharSequence]
    StringBuilder "java.lang.StringBuilder" [Object Serializable Comparable CharSequence Appendable]
    StringBuffer "java.lang.StringBuffer" [Object Serializable Comparable CharSequence Appendable]
    StringJoiner "java.util.StringJoiner" [Object]
    StringTokenizer "java.util.StringTokenizer" [Object Enumeration]
    Pattern "java.util.regex.Pattern" [Object Serializable]
    Matcher "java.util.regex.Matcher" [Object]
    Uuid "java.util.UUID" [Object Serializable Comparable]
    Date "java.util.Date" [Object Serializable Cloneable Comparable]
    Locale "java.util.Locale" [Object Serializable Cloneable]
    File "java.io.File" [Object Serializable Comparable]
    Writer "java.io.Writer" [Object Appendable Closeable]
    StringWriter "java.io.StringWriter" [Writer]
    PrintWriter "java.io.PrintWriter" [Writer]
    BufferedWriter "java.io.BufferedWriter" [Writer]
    OutputStreamWriter "java.io.OutputStreamWriter" [Writer]
    PrintStream "java.io.PrintStream" [Object Appendable Closeable]
    Reader "java.io.Reader" [Object Closeable]
    BufferedReader "java.io.BufferedReader" [Reader]
    StringReader "java.io.StringReader" [Reader]
    FileReader "java.io.FileReader" [Reader]
    InputStream "java.io.InputStream" [Object Closeable]
    InputStreamReader "java.io.InputStreamReader" [Reader]
    Charset "java.nio.charset.Charset" [Object]
    StandardCharsets "java.nio.charset.StandardCharsets" [Object]
    FileWriter "java.io.FileWriter" [OutputStreamWriter]
    PushbackReader "java.io.PushbackReader" [Reader]
    LineNumberingPushbackReader "clojure.lang.LineNumberingPushbackReader" [PushbackReader]

    Number "java.lang.Number" [Object Serializable]
    Long "java.lang.Long" [Number Comparable]
    Integer "java.lang.Integer" [Number Comparable]
    Short "java.lang.Short" [Number Comparable]
    Byte "java.lang.Byte" [Number Comparable]
    Double "java.lang.Double" [Number Comparable]
    Float "java.lang.Float" [Number Comparable]
    BigInt "clojure.lang.BigInt" [Number IHashEq]
    BigInteger "java.math.BigInteger" [Number Comparable]
    BigDecimal "java.math.BigDecimal" [Number Comparable]
    Ratio "clojure.lang.Ratio" [Number Comparable]
    RoundingMode "java.math.RoundingMode" [Object Comparable]
    MathContext "java.math.MathContext" [Object Serializable]
    Random "java.util.Random" [Object Serializable]

    Collection "java.util.Collection" [Iterable]
    List "java.util.List" [Collection]
    Set "java.util.Set" [Collection]
    Map "java.util.Map" []
    Entry "java.util.Map$Entry" []
    RandomAccess "java.util.RandomAccess" []
    Queue "java.util.Queue" [Collection]
    Deque "java.util.Deque" [Queue]
    SortedSet "java.util.SortedSet" [Set]
    NavigableSet "java.util.NavigableSet" [SortedSet]
    SortedMap "java.util.SortedMap" [Map]
    NavigableMap "java.util.NavigableMap" [SortedMap]
    AbstractCollection "java.util.AbstractCollection" [Object Collection]
    AbstractList "java.util.AbstractList" [AbstractCollection List]
    AbstractSet "java.util.AbstractSet" [AbstractCollection Set]
    AbstractMap "java.util.AbstractMap" [Object Map]
    ArrayList "java.util.ArrayList" [AbstractList List RandomAccess Cloneable Serializable]
    SubList "java.util.ArrayList$SubList" [AbstractList RandomAccess]
    LinkedList "java.util.LinkedList" [AbstractList Deque Cloneable Serializable]
    LinkedSubList "java.util.AbstractList$SubList" [AbstractList]
    ArrayAsList "java.util.Arrays$ArrayList" [AbstractList RandomAccess Serializable]
    JavaVector "java.util.Vector" [AbstractList RandomAccess Cloneable Serializable]
    Stack "java.util.Stack" [JavaVector]
    ArrayDeque "java.util.ArrayDeque" [AbstractCollection Deque Cloneable Serializable]
    PriorityQueue "java.util.PriorityQueue" [AbstractCollection Queue Serializable]
    HashMap "java.util.HashMap" [AbstractMap Map Cloneable Serializable]
    HashSet "java.util.HashSet" [AbstractSet Set Cloneable Serializable]
    LinkedHashMap "java.util.LinkedHashMap" [HashMap]
    LinkedHashSet "java.util.LinkedHashSet" [HashSet]
    TreeMap "java.util.TreeMap" [AbstractMap NavigableMap Cloneable Serializable]
    TreeSet "java.util.TreeSet" [AbstractSet NavigableSet Cloneable Serializable]
    KeySet "java.util.HashMap$KeySet" [AbstractSet]
    Values "java.util.HashMap$Values" [AbstractCollection]
    EntrySet "java.util.HashMap$EntrySet" [AbstractSet]
    UnmodifiableList "java.util.Collections$UnmodifiableRandomAccessList" [Object List RandomAccess]
    UnmodifiableSet "java.util.Collections$UnmodifiableSet" [Object Set]
    UnmodifiableMap "java.util.Collections$UnmodifiableMap" [Object Map]
    CollectionIterator "java.util.AbstractList$Itr" [Object Iterator]
    TwoWayIterator "java.util.AbstractList$ListItr" [Object ListIterator]
    HashMapEntry "java.util.HashMap$Node" [Object Entry]
    LinkedHashMapEntry "java.util.LinkedHashMap$Entry" [HashMapEntry]
    TreeMapEntry "java.util.TreeMap$Entry" [Object Entry]
    SimpleEntry "java.util.AbstractMap$SimpleEntry" [Object Entry Serializable]
    SimpleImmutableEntry "java.util.AbstractMap$SimpleImmutableEntry" [Object Entry Serializable]
    BitSet "java.util.BitSet" [Object Cloneable Serializable]
    Objects "java.util.Objects" [Object]
    Arrays "java.util.Arrays" [Object]
    Collections "java.util.Collections" [Object]

    Function "java.util.function.Function" []
    BiFunction "java.util.function.BiFunction" []
    Predicate "java.util.function.Predicate" []
    Consumer "java.util.function.Consumer" []
    BiConsumer "java.util.function.BiConsumer" []
    Supplier "java.util.function.Supplier" []

    Enum "java.lang.Enum" [Object Comparable Serializable]
    Temporal "java.time.temporal.Temporal" []
    LocalDate "java.time.LocalDate" [Object Temporal Comparable Serializable]
    LocalTime "java.time.LocalTime" [Object Temporal Comparable Serializable]
    LocalDateTime "java.time.LocalDateTime" [Object Temporal Comparable Serializable]
    Instant "java.time.Instant" [Object Temporal Comparable Serializable]
    Year "java.time.Year" [Object Temporal Comparable Serializable]
    YearMonth "java.time.YearMonth" [Object Temporal Comparable Serializable]
    ZonedDateTime "java.time.ZonedDateTime" [Object Temporal Comparable Serializable]
    OffsetDateTime "java.time.OffsetDateTime" [Object Temporal Comparable Serializable]
    ZoneId "java.time.ZoneId" [Object Serializable]
    ZoneRegion "java.time.ZoneRegion" [ZoneId]
    ZoneOffset "java.time.ZoneOffset" [ZoneId Comparable]
    TimeZone "java.util.TimeZone" [Object Serializable Cloneable]
    Duration "java.time.Duration" [Object Comparable Serializable]
    Period "java.time.Period" [Object Serializable]
    DayOfWeek "java.time.DayOfWeek" [Enum]
    Month "java.time.Month" [Enum]
    TextStyle "java.time.format.TextStyle" [Enum]
    ChronoUnit "java.time.temporal.ChronoUnit" [Enum]
    ChronoField "java.time.temporal.ChronoField" [Enum]
    TemporalAdjusters "java.time.temporal.TemporalAdjusters" [Object]
    Adjuster "java.time.temporal.TemporalAdjusters$$Lambda" [Object]
    DateTimeFormatter "java.time.format.DateTimeFormatter" [Object]
    SimpleDateFormat "java.text.SimpleDateFormat" [Object]
    NumberFormat "java.text.NumberFormat" [Object]
    DecimalFormat "java.text.DecimalFormat" [NumberFormat]
    Scanner "java.util.Scanner" [Object Iterator Closeable]
    MessageDigest "java.security.MessageDigest" [Object]
    Base64 "java.util.Base64" [Object]
    Base64Encoder "java.util.Base64$Encoder" [Object]
    Base64Decoder "java.util.Base64$Decoder" [Object]
    HexFormat "java.util.HexFormat" [Object]
    ClassLoader "java.lang.ClassLoader" [Object]
    Url "java.net.URL" [Object Serializable]
    UrlEncoder "java.net.URLEncoder" [Object]
    UrlDecoder "java.net.URLDecoder" [Object]
    ByteArrayOutputStream "java.io.ByteArrayOutputStream" [Object Closeable]

    TimeUnit "java.util.concurrent.TimeUnit" [Enum]
    CountDownLatch "java.util.concurrent.CountDownLatch" [Object]
    ThreadLocalRandom "java.util.concurrent.ThreadLocalRandom" [Random]
    Semaphore "java.util.concurrent.Semaphore" [Object]
    Executors "java.util.concurrent.Executors" [Object]
    ExecutorService "java.util.concurrent.ExecutorService" [AutoCloseable]
    ScheduledThreadPoolExecutor "java.util.concurrent.ScheduledThreadPoolExecutor" [Object ExecutorService]
    AtomicInteger "java.util.concurrent.atomic.AtomicInteger" [Object]
    AtomicLong "java.util.concurrent.atomic.AtomicLong" [Object]
    AtomicBoolean "java.util.concurrent.atomic.AtomicBoolean" [Object]
    AtomicReference "java.util.concurrent.atomic.AtomicReference" [Object]
    ThreadLocal "java.lang.ThreadLocal" [Object]

    IHashEq "clojure.lang.IHashEq" []
    IMeta "clojure.lang.IMeta" []
    IObj "clojure.lang.IObj" [IMeta]
    IReference "clojure.lang.IReference" [IMeta]
    IDeref "clojure.lang.IDeref" []
    IBlockingDeref "clojure.lang.IBlockingDeref" []
    IPending "clojure.lang.IPending" []
    IRef "clojure.lang.IRef" [IDeref]
    IAtom "clojure.lang.IAtom" []
    IAtom2 "clojure.lang.IAtom2" [IAtom]
    Named "clojure.lang.Named" []
    IFn "clojure.lang.IFn" [Callable Runnable]
    Fn "clojure.lang.Fn" []
    IRecord "clojure.lang.IRecord" []
    IType "clojure.lang.IType" []
    IExceptionInfo "clojure.lang.IExceptionInfo" []
    Seqable "clojure.lang.Seqable" []
    Sequential "clojure.lang.Sequential" []
    Counted "clojure.lang.Counted" []
    Indexed "clojure.lang.Indexed" [Counted]
    Reversible "clojure.lang.Reversible" []
    Sorted "clojure.lang.Sorted" []
    ILookup "clojure.lang.ILookup" []
    IReduceInit "clojure.lang.IReduceInit" []
    IReduce "clojure.lang.IReduce" [IReduceInit]
    IKVReduce "clojure.lang.IKVReduce" []
    IEditableCollection "clojure.lang.IEditableCollection" []
    IPersistentCollection "clojure.lang.IPersistentCollection" [Seqable]
    ISeq "clojure.lang.ISeq" [IPersistentCollection]
    IChunkedSeq "clojure.lang.IChunkedSeq" [ISeq Sequential]
    Associative "clojure.lang.Associative" [IPersistentCollection ILookup]
    IPersistentStack "clojure.lang.IPersistentStack" [IPersistentCollection]
    IPersistentList "clojure.lang.IPersistentList" [Sequential IPersistentStack]
    IPersistentVector "clojure.lang.IPersistentVector" [Associative Sequential IPersistentStack Reversible Indexed]
    IPersistentMap "clojure.lang.IPersistentMap" [Iterable Associative Counted]
    IPersistentSet "clojure.lang.IPersistentSet" [IPersistentCollection Counted]
    IMapEntry "clojure.lang.IMapEntry" [Entry]
    MapEquivalence "clojure.lang.MapEquivalence" []
    ITransientCollection "clojure.lang.ITransientCollection" []
    ITransientAssociative "clojure.lang.ITransientAssociative" [ITransientCollection ILookup]
    ITransientVector "clojure.lang.ITransientVector" [ITransientAssociative Indexed]
    ITransientMap "clojure.lang.ITransientMap" [ITransientAssociative Counted]
    ITransientSet "clojure.lang.ITransientSet" [ITransientCollection Counted]

    Compiler "clojure.lang.Compiler" [Object]
    RT "clojure.lang.RT" [Object]
    Util "clojure.lang.Util" [Object]
    Murmur3 "clojure.lang.Murmur3" [Object]
    SeqIterator "clojure.lang.SeqIterator" [Object Iterator]
    AFn "clojure.lang.AFn" [Object IFn]
    AFunction "clojure.lang.AFunction" [AFn IObj Comparator Fn Serializable]
    MultiFn "clojure.lang.MultiFn" [AFn]
    Keyword "clojure.lang.Keyword" [Object IFn Comparable Named Serializable IHashEq]
    Symbol "clojure.lang.Symbol" [AFn IObj Comparable Named Serializable IHashEq]
    AReference "clojure.lang.AReference" [Object IReference]
    ARef "clojure.lang.ARef" [AReference IRef]
    Var "clojure.lang.Var" [ARef IFn Serializable]
    Unbound "clojure.lang.Var$Unbound" [AFn]
    Namespace "clojure.lang.Namespace" [AReference Serializable]
    Atom "clojure.lang.Atom" [ARef IAtom2]
    Ref "clojure.lang.Ref" [ARef IFn Comparable]
    Agent "clojure.lang.Agent" [ARef]
    Volatile "clojure.lang.Volatile" [Object IDeref]
    Delay "clojure.lang.Delay" [Object IDeref IPending]
    Promise "clojure.core$promise$reify__8625" [Object IDeref IBlockingDeref IPending IFn]
    FutureCall "clojure.core$future_call$reify__8578" [Object IDeref IBlockingDeref IPending Future]
    Reduced "clojure.lang.Reduced" [Object IDeref]
    TaggedLiteral "clojure.lang.TaggedLiteral" [Object ILookup]
    ReaderConditional "clojure.lang.ReaderConditional" [Object ILookup]

    Obj "clojure.lang.Obj" [Object IObj Serializable]
    ASeq "clojure.lang.ASeq" [Obj ISeq Sequential List IHashEq]
    EmptyList "clojure.lang.PersistentList$EmptyList" [Obj IPersistentList List ISeq Counted IHashEq]
    PersistentList "clojure.lang.PersistentList" [ASeq IPersistentList IReduce Counted]
    Cons "clojure.lang.Cons" [ASeq]
    ChunkedCons "clojure.lang.ChunkedCons" [ASeq IChunkedSeq]
    ArraySeq "clojure.lang.ArraySeq" [ASeq Counted IReduce]
    StringSeq "clojure.lang.StringSeq" [ASeq Counted IReduceInit]
    LongRange "clojure.lang.LongRange" [ASeq Counted IChunkedSeq IReduce]
    Range "clojure.lang.Range" [ASeq IChunkedSeq IReduce]
    Repeat "clojure.lang.Repeat" [ASeq IReduce]
    Cycle "clojure.lang.Cycle" [ASeq IReduce IPending]
    Iterate "clojure.lang.Iterate" [ASeq IReduce IPending]
    VectorSeq "clojure.lang.PersistentVector$ChunkedSeq" [ASeq IChunkedSeq Counted IReduce]
    SubVectorSeq "clojure.lang.APersistentVector$Seq" [ASeq Counted IReduce]
    ReversedVectorSeq "clojure.lang.APersistentVector$RSeq" [ASeq Counted]
    ArrayMapSeq "clojure.lang.PersistentArrayMap$Seq" [ASeq Counted IReduce]
    HashMapSeq "clojure.lang.PersistentHashMap$NodeSeq" [ASeq]
    TreeMapSeq "clojure.lang.PersistentTreeMap$Seq" [ASeq]
    KeySeq "clojure.lang.APersistentMap$KeySeq" [ASeq]
    ValSeq "clojure.lang.APersistentMap$ValSeq" [ASeq]
    QueueSeq "clojure.lang.PersistentQueue$Seq" [ASeq]
    LazySeq "clojure.lang.LazySeq" [Obj ISeq Sequential List IPending IHashEq]
    Eduction "clojure.core.Eduction" [Object Iterable IReduceInit Sequential IType]
    Iteration "clojure.core$iteration$reify" [Object Seqable IReduceInit]
    PersistentQueue "clojure.lang.PersistentQueue" [Obj IPersistentList Collection Counted IHashEq]
    APersistentVector "clojure.lang.APersistentVector" [AFn IPersistentVector List RandomAccess Comparable Serializable IHashEq]
    PersistentVector "clojure.lang.PersistentVector" [APersistentVector IObj IEditableCollection IReduce IKVReduce]
    SubVector "clojure.lang.APersistentVector$SubVector" [APersistentVector IObj IKVReduce]
    TypedVector "clojure.core.Vec" [Object IPersistentVector List Comparable IFn IObj IHashEq]
    AMapEntry "clojure.lang.AMapEntry" [APersistentVector IMapEntry]
    MapEntry "clojure.lang.MapEntry" [AMapEntry]
    APersistentMap "clojure.lang.APersistentMap" [AFn IPersistentMap Map Serializable MapEquivalence IHashEq]
    PersistentArrayMap "clojure.lang.PersistentArrayMap" [APersistentMap IObj IEditableCollection IKVReduce]
    PersistentStructMap "clojure.lang.PersistentStructMap" [APersistentMap IObj]
    PersistentHashMap "clojure.lang.PersistentHashMap" [APersistentMap IObj IEditableCollection IKVReduce]
    PersistentTreeMap "clojure.lang.PersistentTreeMap" [APersistentMap IObj Reversible Sorted IKVReduce]
    APersistentSet "clojure.lang.APersistentSet" [AFn IPersistentSet Set Serializable IHashEq]
    PersistentHashSet "clojure.lang.PersistentHashSet" [APersistentSet IObj IEditableCollection]
    PersistentTreeSet "clojure.lang.PersistentTreeSet" [APersistentSet IObj Reversible Sorted]
    TransientVector "clojure.lang.PersistentVector$TransientVector" [AFn ITransientVector]
    TransientArrayMap "clojure.lang.PersistentArrayMap$TransientArrayMap" [AFn ITransientMap]
    TransientHashMap "clojure.lang.PersistentHashMap$TransientHashMap" [AFn ITransientMap]
    TransientHashSet "clojure.lang.PersistentHashSet$TransientHashSet" [AFn ITransientSet]

    Throwable "java.lang.Throwable" [Object Serializable]
    Error "java.lang.Error" [Throwable]
    AssertionError "java.lang.AssertionError" [Error]
    LinkageError "java.lang.LinkageError" [Error]
    ClassFormatError "java.lang.ClassFormatError" [LinkageError]
    ExceptionInInitializerError "java.lang.ExceptionInInitializerError" [LinkageError]
    NoClassDefFoundError "java.lang.NoClassDefFoundError" [LinkageError]
    IncompatibleClassChangeError "java.lang.IncompatibleClassChangeError" [LinkageError]
    AbstractMethodError "java.lang.AbstractMethodError" [IncompatibleClassChangeError]
    IllegalAccessError "java.lang.IllegalAccessError" [IncompatibleClassChangeError]
    NoSuchFieldError "java.lang.NoSuchFieldError" [IncompatibleClassChangeError]
    NoSuchMethodError "java.lang.NoSuchMethodError" [IncompatibleClassChangeError]
    VirtualMachineError "java.lang.VirtualMachineError" [Error]
    StackOverflowError "java.lang.StackOverflowError" [VirtualMachineError]
    InternalError "java.lang.InternalError" [VirtualMachineError]
    OutOfMemoryError "java.lang.OutOfMemoryError" [VirtualMachineError]
    Exception "java.lang.Exception" [Throwable]
    ClassNotFoundException "java.lang.ClassNotFoundException" [Exception]
    CloneNotSupportedException "java.lang.CloneNotSupportedException" [Exception]
    IllegalAccessException "java.lang.IllegalAccessException" [Exception]
    InstantiationException "java.lang.InstantiationException" [Exception]
    NoSuchFieldException "java.lang.NoSuchFieldException" [Exception]
    NoSuchMethodException "java.lang.NoSuchMethodException" [Exception]
    InterruptedException "java.lang.InterruptedException" [Exception]
    ExecutionException "java.util.concurrent.ExecutionException" [Exception]
    TimeoutException "java.util.concurrent.TimeoutException" [Exception]
    IOException "java.io.IOException" [Exception]
    ParseException "java.text.ParseException" [Exception]
    NoSuchAlgorithmException "java.security.NoSuchAlgorithmException" [Exception]
    EOFException "java.io.EOFException" [IOException]
    UnsupportedEncodingException "java.io.UnsupportedEncodingException" [IOException]
    FileNotFoundException "java.io.FileNotFoundException" [IOException]
    RuntimeException "java.lang.RuntimeException" [Exception]
    DateTimeException "java.time.DateTimeException" [RuntimeException]
    DateTimeParseException "java.time.format.DateTimeParseException" [DateTimeException]
    UnsupportedTemporalTypeException "java.time.temporal.UnsupportedTemporalTypeException" [DateTimeException]
    ZoneRulesException "java.time.zone.ZoneRulesException" [DateTimeException]
    ArithmeticException "java.lang.ArithmeticException" [RuntimeException]
    ArrayStoreException "java.lang.ArrayStoreException" [RuntimeException]
    ClassCastException "java.lang.ClassCastException" [RuntimeException]
    IllegalArgumentException "java.lang.IllegalArgumentException" [RuntimeException]
    NumberFormatException "java.lang.NumberFormatException" [IllegalArgumentException]
    PatternSyntaxException "java.util.regex.PatternSyntaxException" [IllegalArgumentException]
    IllegalFormatException "java.util.IllegalFormatException" [IllegalArgumentException]
    DuplicateFormatFlagsException "java.util.DuplicateFormatFlagsException" [IllegalFormatException]
    FormatFlagsConversionMismatchException "java.util.FormatFlagsConversionMismatchException" [IllegalFormatException]
    IllegalFormatCodePointException "java.util.IllegalFormatCodePointException" [IllegalFormatException]
    IllegalFormatConversionException "java.util.IllegalFormatConversionException" [IllegalFormatException]
    IllegalFormatFlagsException "java.util.IllegalFormatFlagsException" [IllegalFormatException]
    IllegalFormatPrecisionException "java.util.IllegalFormatPrecisionException" [IllegalFormatException]
    IllegalFormatWidthException "java.util.IllegalFormatWidthException" [IllegalFormatException]
    MissingFormatArgumentException "java.util.MissingFormatArgumentException" [IllegalFormatException]
    MissingFormatWidthException "java.util.MissingFormatWidthException" [IllegalFormatException]
    UnknownFormatConversionException "java.util.UnknownFormatConversionException" [IllegalFormatException]
    IllegalThreadStateException "java.lang.IllegalThreadStateException" [IllegalArgumentException]
    RejectedExecutionException "java.util.concurrent.RejectedExecutionException" [RuntimeException]
    ArityException "clojure.lang.ArityException" [IllegalArgumentException]
    IllegalStateException "java.lang.IllegalStateException" [RuntimeException]
    CancellationException "java.util.concurrent.CancellationException" [IllegalStateException]
    IndexOutOfBoundsException "java.lang.IndexOutOfBoundsException" [RuntimeException]
    StringIndexOutOfBoundsException "java.lang.StringIndexOutOfBoundsException" [IndexOutOfBoundsException]
    ArrayIndexOutOfBoundsException "java.lang.ArrayIndexOutOfBoundsException" [IndexOutOfBoundsException]
    NegativeArraySizeException "java.lang.NegativeArraySizeException" [RuntimeException]
    NoSuchElementException "java.util.NoSuchElementException" [RuntimeException]
    InputMismatchException "java.util.InputMismatchException" [NoSuchElementException]
    ConcurrentModificationException "java.util.ConcurrentModificationException" [RuntimeException]
    EmptyStackException "java.util.EmptyStackException" [RuntimeException]
    IllegalMonitorStateException "java.lang.IllegalMonitorStateException" [RuntimeException]
    NullPointerException "java.lang.NullPointerException" [RuntimeException]
    SecurityException "java.lang.SecurityException" [RuntimeException]
    UnsupportedOperationException "java.lang.UnsupportedOperationException" [RuntimeException]
    ExceptionInfo "clojure.lang.ExceptionInfo" [RuntimeException IExceptionInfo]
    CompilerException "clojure.lang.Compiler$CompilerException" [RuntimeException IExceptionInfo]
}

/// One bit for each class.
type Ancestry = [u64; JavaClass::ALL.len().div_ceil(64)];

/// For each class, itself and all that it descends from.
static ANCESTRIES: [Ancestry; JavaClass::ALL.len()] = {
    let mut table = [[0; _]; _];
    let mut index = 0;
    while index < table.len() {
        JavaClass::ALL[index].mark_ancestry(&mut table[index]);
        index += 1;
    }
    table
};

impl JavaClass {
    const fn mark_ancestry(self, ancestry: &mut Ancestry) {
        ancestry[self as usize / 64] |= 1 << (self as usize % 64);
        let mut parents = self.parents();
        while let [parent, others @ ..] = parents {
            parent.mark_ancestry(ancestry);
            parents = others;
        }
    }

    #[inline]
    fn descends_from(self, other: JavaClass) -> bool {
        ANCESTRIES[self as usize][other as usize / 64] >> (other as usize % 64) & 1 == 1
    }

    /// Whether this is `other` or descends from it.
    #[inline]
    pub(crate) fn is_a(self, other: JavaClass) -> bool {
        self.descends_from(other) || (other == JavaClass::Object && !self.is_primitive())
    }

    pub(crate) fn is_primitive(self) -> bool {
        (JavaClass::PrimitiveBoolean as usize..=JavaClass::PrimitiveDouble as usize)
            .contains(&(self as usize))
    }

    pub(crate) fn is_interface(self) -> bool {
        !self.descends_from(JavaClass::Object) && !self.is_primitive()
    }

    /// The class that every namespace knows as `name`, with no import.
    pub(crate) fn imported_by_default(name: &str) -> Option<JavaClass> {
        JavaClass::named(&JavaClass::default_import(name)?)
    }

    /// The full name of that class, whether falken has it or not.
    pub(crate) fn default_import(name: &str) -> Option<String> {
        let package = match name {
            "BigInteger" | "BigDecimal" => "java.math",
            "Callable" => "java.util.concurrent",
            "Compiler" => "clojure.lang",
            "AutoCloseable" => return None,
            _ if !name.starts_with(|first: char| first.is_ascii_uppercase()) => return None,
            _ => "java.lang",
        };
        let full = format!("{package}.{name}");
        let is_imported =
            JavaClass::named(&full).is_some() || ABSENT_IMPORTS.split(' ').any(|it| it == name);
        is_imported.then_some(full)
    }
}

/// The classes that need no import on the JVM, and that falken lacks.
const ABSENT_IMPORTS: &str = "ClassCircularityError Deprecated \
    EnumConstantNotPresentException InheritableThreadLocal InstantiationError Override Package \
    Process ProcessBuilder Readable RuntimePermission SecurityManager SuppressWarnings \
    Thread$State Thread$UncaughtExceptionHandler ThreadDeath ThreadGroup \
    TypeNotPresentException UnknownError UnsatisfiedLinkError UnsupportedClassVersionError \
    VerifyError Void";
