//! `System` and `Runtime`. Whatever reaches outside the program goes through the host.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::SystemTime;

use rustc_hash::FxHashMap;

use crate::eval::{Interpreter, Stream};
use crate::library::io::input::Input;
use crate::library::printing::Writer;
use crate::platform::clock::{self, Instant};
use crate::value::error::Stop;
use crate::value::{Cells, Class, Fault, JavaClass, Map, Object, Result, Thrown, Value};

pub(super) const LINE_SEPARATOR: &str = if cfg!(windows) { "\r\n" } else { "\n" };

members! {
    System {
        "nanoTime" Static fn() -> i64 {
            static START: LazyLock<Instant> = LazyLock::new(Instant::now);
            START.elapsed().as_nanos() as i64
        }
        "currentTimeMillis" Static fn() -> i64 {
            epoch_milliseconds(clock::now())
        }
        "exit" Static fn(status: i64) -> () { exit(status)? }
        "gc" Static fn() -> () { Interpreter::current().budget.cells.collect() }
        "identityHashCode" Static fn(x: &Value) -> Value { Value::integer(x.identity_hash()) }
        "lineSeparator" Static fn() -> &str { LINE_SEPARATOR }
        "getenv" Static fn() -> Map {
            let mut all = Map::default();
            for (name, value) in environment()? {
                all.insert(name.into(), value.into())?;
            }
            all
        } fn(name: &str) -> Option<String> { variable(name)? }
        "getProperty" Static fn(key: &str) -> Option<String> { property(key)? }
            fn(key: &str, default: Value) -> Value { property(key)?.map_or(default, Value::from) }
        "setProperty" Static fn(key: &str, value: &str) -> Option<String> {
            let old = property(key)?;
            let properties = Interpreter::current().state::<Properties>();
            properties.0.borrow_mut().insert(key.into(), value.into());
            old
        }
        "in" Field fn() -> Value { Value::object(Input::standard(JavaClass::InputStream)) }
        "out" Field fn() -> Value { console(Stream::Out) }
        "err" Field fn() -> Value { console(Stream::Err) }
    }
    Runtime {
        "getRuntime" Static fn() -> Value { Value::object(Runtime) }
        "gc" Method fn(_this: &Value) -> () { Interpreter::current().budget.cells.collect() }
        "maxMemory" | "totalMemory" Method fn(_this: &Value) -> i64 { memory().0 }
        "freeMemory" Method fn(_this: &Value) -> i64 { memory().1 }
        "availableProcessors" Method fn(_this: &Value) -> Value {
            Value::Integer(std::thread::available_parallelism().map_or(1, |count| count.get() as i64))
        }
    }
}

pub(super) fn epoch_milliseconds(time: SystemTime) -> i64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}

/// How many bytes the program may take in all, as far as that is known.
#[derive(Default)]
pub(crate) struct MemoryLimit(pub(crate) Cell<usize>);

/// The limit and what is left of it. Where the host has not told, the most that was ever seen left
/// stands for the limit.
fn memory() -> (i64, i64) {
    let (limit, free) = (Interpreter::current().state::<MemoryLimit>(), Cells::bytes_left());
    limit.0.update(|known| known.max(free));
    (limit.0.get() as i64, free as i64)
}

/// The properties that the program has set.
#[derive(Default)]
struct Properties(RefCell<FxHashMap<String, String>>);

pub(super) fn property(key: &str) -> Result<Option<String>> {
    if let Some(value) = Interpreter::current().state::<Properties>().0.borrow().get(key) {
        return Ok(Some(value.clone()));
    }
    let by_system = |unix, windows| if cfg!(windows) { windows } else { unix };
    Ok(Some(String::from(match key {
        "line.separator" => LINE_SEPARATOR,
        "file.separator" => std::path::MAIN_SEPARATOR_STR,
        "path.separator" => by_system(":", ";"),
        "file.encoding" => "UTF-8",
        "os.name" if cfg!(target_os = "macos") => "Mac OS X",
        "os.name" => by_system("Linux", "Windows"),
        "user.home" => return variable(by_system("HOME", "USERPROFILE")),
        "user.name" => return variable(by_system("USER", "USERNAME")),
        "user.dir" | "java.io.tmpdir" => {
            let host = &Interpreter::current().host;
            let folder =
                if key == "user.dir" { host.current_folder() } else { host.temporary_folder() };
            return Ok(Some(folder.map_err(refused)?.display().to_string()));
        }
        _ => return Ok(None),
    })))
}

fn environment() -> Result<Vec<(String, String)>> {
    Interpreter::current().host.environment().map_err(refused)
}

fn variable(name: &str) -> Result<Option<String>> {
    Ok(environment()?.into_iter().find(|(own, _)| own == name).map(|(_, value)| value))
}

fn exit(status: i64) -> Result<()> {
    Err(match Interpreter::current().host.may_exit() {
        true => Fault::Stop(Stop::Exit(status as i32)).throw(),
        false => refused(crate::eval::host::denied("exit")),
    })
}

fn refused(error: std::io::Error) -> Thrown {
    JavaClass::SecurityException.throw(error.to_string())
}

/// `System/out` and `System/err` pay no heed to a binding of `*out*`.
fn console(stream: Stream) -> Value {
    Writer::around(JavaClass::PrintStream, Rc::new(Writer::Host(stream)))
}

struct Runtime;

impl Object for Runtime {
    fn class(&self) -> Class {
        JavaClass::Runtime.into()
    }
}
