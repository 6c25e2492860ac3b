//! The members of `java.io.File`. As in Java, most answer a failure with false.

use std::path::MAIN_SEPARATOR_STR;

use super::super::array::Array;
use super::super::system::{epoch_milliseconds, property};
use crate::eval::Interpreter;
use crate::library::io::file::File;
use crate::value::{Char, JavaClass, Result, Value};

members! {
    File {
        "separator" Field fn() -> &str { MAIN_SEPARATOR_STR }
        "separatorChar" Field fn() -> Char { Char::new(std::path::MAIN_SEPARATOR as u16) }
        "pathSeparator" Field fn() -> Option<String> { property("path.separator")? }
        "new" Static fn(path: &str) -> File { File::new(path) }
            fn(folder: Option<File>, name: &str) -> File {
                folder.map_or(File::new(name), |folder| folder.child(name))
            }
        "createTempFile" Static fn(prefix: &str, suffix: Option<&str>) -> File {
            let name = format!("{prefix}{}{}", fastrand::u64(..), suffix.unwrap_or(".tmp"));
            let file = folder("java.io.tmpdir")?.child(&name);
            file.write(&[], false)?;
            file
        }
        "deleteOnExit" Method fn(this: File) -> () { Interpreter::current().host.delete_on_exit(this.path()) }
        "getName" Method fn(this: File) -> &str { this.name() }
        "getPath" Method fn(this: File) -> &str { this.text() }
        "getParent" Method fn(this: File) -> Option<String> {
            this.parent().map(|parent| parent.text().into())
        }
        "getParentFile" Method fn(this: File) -> Option<File> { this.parent() }
        "isAbsolute" Method fn(this: File) -> bool { this.path().is_absolute() }
        "getAbsolutePath" Method fn(this: File) -> String { absolute(this)?.text().into() }
        "getAbsoluteFile" Method fn(this: File) -> File { absolute(this)? }
        "getCanonicalPath" Method fn(this: File) -> String { canonical(this)?.text().into() }
        "getCanonicalFile" Method fn(this: File) -> File { canonical(this)? }
        "canRead" Method fn(this: File) -> bool { this.metadata().is_some() }
        "canWrite" Method fn(this: File) -> bool { this.metadata().is_some_and(|it| !it.is_read_only) }
        "renameTo" Method fn(this: File, new: File) -> bool {
            Interpreter::current().host.rename(this.path(), new.path()).is_ok()
        }
        "exists" Method fn(this: File) -> bool { this.metadata().is_some() }
        "isFile" Method fn(this: File) -> bool { this.metadata().is_some_and(|it| it.is_file) }
        "isDirectory" Method fn(this: File) -> bool {
            this.metadata().is_some_and(|it| it.is_folder)
        }
        "isHidden" Method fn(this: File) -> bool { this.name().starts_with('.') }
        "length" Method fn(this: File) -> i64 { this.metadata().map_or(0, |it| it.size as i64) }
        "lastModified" Method fn(this: File) -> i64 {
            this.metadata().and_then(|it| it.modified).map_or(0, epoch_milliseconds)
        }
        "list" Method fn(this: File) -> Value {
            listing(&this, JavaClass::String, |name| name.into())?
        }
        "listFiles" Method fn(this: File) -> Value {
            listing(&this, JavaClass::File, |name| this.child(name).into())?
        }
        "createNewFile" Method fn(this: File) -> bool {
            this.metadata().is_none() && this.write(&[], true).map(|()| true)?
        }
        "mkdir" Method fn(this: File) -> bool {
            this.parent().is_none_or(|parent| parent.metadata().is_some()) && make_folders(&this)
        }
        "mkdirs" Method fn(this: File) -> bool { make_folders(&this) }
        "delete" Method fn(this: File) -> bool {
            Interpreter::current().host.delete(this.path()).is_ok()
        }
    }
}

/// The folder that a system property names.
fn folder(key: &str) -> Result<File> {
    Ok(File::new(&property(key)?.unwrap_or_else(|| ".".into())))
}

pub(super) fn absolute(file: File) -> Result<File> {
    Ok(if file.path().is_absolute() { file } else { folder("user.dir")?.child(file.text()) })
}

/// The absolute path with no `.` or `..` in it. Links stay as they are.
fn canonical(file: File) -> Result<File> {
    let mut path = std::path::PathBuf::new();
    for part in absolute(file)?.path().components() {
        match part {
            std::path::Component::ParentDir => _ = path.pop(),
            _ => path.push(part),
        }
    }
    Ok(File::new(&path.to_string_lossy()))
}

fn make_folders(folder: &File) -> bool {
    folder.metadata().is_none() && Interpreter::current().host.create_folders(folder.path()).is_ok()
}

/// An array with an item for each name in `folder`, or nil if that cannot be listed.
fn listing(folder: &File, class: JavaClass, item: impl Fn(&str) -> Value) -> Result<Value> {
    let Ok(paths) = Interpreter::current().host.list_folder(folder.path()) else {
        return Ok(Value::Nil);
    };
    Array::of(
        class,
        paths.iter().filter_map(|path| Some(item(&path.file_name()?.to_string_lossy()))),
    )
}
