//! `System` and `Runtime`. Whatever reaches outside the program goes through the host.

use std::cell::RefCell;
use std::sync::LazyLock;
use std::time::{Instant, SystemTime};

use rustc_hash::FxHashMap;

use crate::eval::{Interpreter, Stream};
use crate::value::error::Stop;
use crate::value::{Class, Fault, FromValue, JavaClass, Map, Object, Result, Thrown, Value, print};

const LINE_SEPARATOR: &str = if cfg!(windows) { "\r\n" } else { "\n" };

members! {
    System {
        "nanoTime" Static fn() -> i64 {
            static START: LazyLock<Instant> = LazyLock::new(Instant::now);
            START.elapsed().as_nanos() as i64
        }
        "currentTimeMillis" Static fn() -> i64 {
            SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as i64)
        }
        "exit" Static fn(status: i64) -> () { exit(status)? }
        "gc" Static fn() -> () {}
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
            Interpreter::current().state::<Properties>().0.borrow_mut().insert(key.into(), value.into());
            old
        }
        "out" Field fn() -> Value { Value::object(Console(Stream::Out)) }
        "err" Field fn() -> Value { Value::object(Console(Stream::Err)) }
    }
    PrintStream {
        "print" Method fn(this: &Console, x: &Value) -> () { this.write(&value_of(x)?)? }
        "println" Method fn(this: &Console) -> () { this.write(LINE_SEPARATOR)? }
            fn(this: &Console, x: &Value) -> () { this.write(&(value_of(x)? + LINE_SEPARATOR))? }
        "flush" Method fn(this: &Console) -> () {
            Interpreter::current().host.flush(this.0).map_err(refused)?
        }
    }
    Runtime {
        "getRuntime" Static fn() -> Value { Value::object(Runtime) }
        "availableProcessors" Method fn(_this: &Value) -> Value {
            Value::Integer(std::thread::available_parallelism().map_or(1, |count| count.get() as i64))
        }
    }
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
            // These tell as much about the machine as its environment does.
            environment()?;
            let folder = if key == "user.dir" {
                std::env::current_dir().ok()
            } else {
                Some(std::env::temp_dir())
            };
            return Ok(folder.map(|folder| folder.display().to_string()));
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
    match error.kind() {
        std::io::ErrorKind::BrokenPipe => Fault::Stop(Stop::ClosedPipe).throw(),
        std::io::ErrorKind::PermissionDenied => {
            JavaClass::SecurityException.throw(error.to_string())
        }
        _ => JavaClass::IOException.throw(error.to_string()),
    }
}

/// Java's `String.valueOf`.
pub(super) fn value_of(value: &Value) -> Result<String> {
    if value.is_nil() { Ok("null".into()) } else { print::to_str(value) }
}

/// `System/out` or `System/err`, which pay no heed to a binding of `*out*`.
struct Console(Stream);

impl Console {
    fn write(&self, text: &str) -> Result<()> {
        Interpreter::current().host.write(self.0, text).map_err(refused)
    }
}

impl Object for Console {
    fn class(&self) -> Class {
        JavaClass::PrintStream.into()
    }
}

impl<'a> FromValue<'a> for &'a Console {
    fn from_value(argument: &'a mut Value) -> Result<&'a Console> {
        argument.downcast().ok_or_else(|| argument.is_not("System/out or System/err"))
    }
}

struct Runtime;

impl Object for Runtime {
    fn class(&self) -> Class {
        JavaClass::Runtime.into()
    }
}
