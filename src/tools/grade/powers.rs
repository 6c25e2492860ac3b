//! The built-in functions that work otherwise for the instructor's code: those that name things,
//! redefine Clojure's vars, or read files. Only that code holds these versions.

use std::path::Path;
use std::rc::Rc;

use super::exam::Exam;
use super::names::{Names, Power};
use crate::eval::{Interpreter, Meaning, Namespace, Var};
use crate::library::namespaces::refer::{self, listed_names, referred_vars};
use crate::library::namespaces::require::{Request, requests};
use crate::tools::errors::if_possible;
use crate::tools::testing::callback;
use crate::value::{JavaClass, Map, Result, Symbol, Value, print};

/// It is given the built-in function and the arguments.
type Version = fn(&Interpreter, &Value, &mut [Value]) -> Result<Value>;

const NAMING: &[(&str, Version)] = &[
    ("clojure.core/alias", alias),
    ("clojure.core/in-ns", in_ns),
    ("clojure.core/refer", refer),
    ("clojure.core/require", |lisp, _, args| require_all(lisp, requests(args, false)?)),
    ("clojure.core/use", |lisp, _, args| require_all(lisp, requests(args, true)?)),
];

const TESTING: &[(&str, Version)] = &[
    ("clojure.core/alter-var-root", alter_var_root),
    ("clojure.core/eval", eval),
    ("clojure.core/intern", intern),
    ("clojure.core/load-file", load_file),
    ("clojure.core/slurp", read),
    ("clojure.core/with-redefs-fn", with_redefs),
    ("clojure.java.io/reader", read),
    ("clojure.java.io/resource", resource),
    ("clojure.test/use-fixtures", use_fixtures),
];

pub(super) fn grant(names: &Names) {
    let all = NAMING.iter().map(|it| (it, true)).chain(TESTING.iter().map(|it| (it, false)));
    for (&(name, version), is_for_provided) in all {
        let var = Var::new(Symbol::parse(name));
        var.is_sealed.set(true);
        var.set_root(callback(move |args| {
            let (lisp, (namespace, name)) =
                (Interpreter::current(), name.split_once('/').unwrap_or_default());
            version(&lisp, &lisp.var(namespace, name)?.root()?, args)
        }));
        names.powers.borrow_mut().insert(name.to_owned(), Power { var, is_for_provided });
    }
}

/// The hidden copy of the current namespace.
fn home(lisp: &Interpreter) -> Result<Rc<Namespace>> {
    Ok(lisp.state::<Names>().home(&lisp.current_namespace()?.name))
}

fn in_ns(lisp: &Interpreter, builtin: &Value, args: &mut [Value]) -> Result<Value> {
    let namespace = builtin.call(args)?;
    home(lisp)?;
    Exam::of(lisp).namespace.replace(namespace.clone());
    Ok(namespace)
}

fn alias(lisp: &Interpreter, builtin: &Value, args: &mut [Value]) -> Result<Value> {
    builtin.call(&mut args.to_vec())?;
    if let [Value::Symbol(alias), _] = args {
        let target = lisp.current_namespace()?.aliases.borrow().get(alias.name()).cloned();
        home(lisp)?.aliases.borrow_mut().extend(target.map(|it| (alias.name().into(), it)));
    }
    Ok(Value::Nil)
}

fn refer(lisp: &Interpreter, builtin: &Value, args: &mut [Value]) -> Result<Value> {
    match args {
        [Value::Symbol(name), filters @ ..] => refer_from(lisp, name, filters).map(Value::from),
        _ => builtin.call(args),
    }
}

fn require_all(lisp: &Interpreter, requests: Vec<Request>) -> Result<Value> {
    requests.iter().try_for_each(|request| require(lisp, request)).map(Value::from)
}

fn require(lisp: &Interpreter, request: &Request) -> Result<()> {
    let (exam, name) = (Exam::of(lisp), request.name.name());
    let is_there = !request.wants_code()
        || lisp.sealed_namespace(name).is_some()
        || exam.load_trusted_namespace(lisp, name)?
        || exam.require_submitted(lisp, request)?;
    for alias in request.aliases()? {
        let target = lisp.namespace(name);
        // The reader needs it here, where the submission may have taken it.
        if_possible(refer::add_alias(&alias, Rc::clone(&target)))?;
        home(lisp)?.aliases.borrow_mut().insert(alias.name().into(), target);
    }
    if let Some(listed) = listed_names(&request.options).filter(|_| !is_there) {
        let names = listed.into_vec()?;
        names
            .iter()
            .filter_map(Value::as_symbol)
            .for_each(|it| lisp.state::<Names>().note_unknown(it.name()));
    }
    if is_there && request.wants_names() {
        refer_from(lisp, &request.name, &request.options)
    } else {
        Ok(())
    }
}

fn refer_from(lisp: &Interpreter, name: &Symbol, filters: &[Value]) -> Result<()> {
    let (home, names) = (home(lisp)?, lisp.state::<Names>());
    let trusted =
        || Exam::of(lisp).is_trusted_namespace(name.name()).then(|| names.home(name.name()));
    let source = match lisp.sealed_namespace(name.name()).or_else(trusted) {
        Some(source) => if_possible(refer::refer(name, filters)).map(|_| source)?,
        None if listed_names(filters).is_some() => {
            refer::refer(name, filters).map(|()| lisp.namespace(name.name()))?
        }
        None => {
            names.open.borrow_mut().insert(home.name.clone());
            return refer::refer(name, filters);
        }
    };
    if source.name == "clojure.core" {
        let is_clojures =
            |it: &Meaning| matches!(it, Meaning::Var(var) if var.namespace() == source.name);
        home.mappings.borrow_mut().retain(|_, meaning| !is_clojures(meaning));
    }
    for (name, var) in referred_vars(&source, filters)? {
        if home.own_var(&name).is_none() {
            home.map(&name, Meaning::Var(var));
        }
    }
    Ok(())
}

/// The vars that the tests and the built-in code hold in place of this one.
fn sealed_copies_of(lisp: &Interpreter, var: &Value) -> Vec<Rc<Var>> {
    let Some(var) = var.downcast::<Var>() else { return Vec::new() };
    let names = lisp.state::<Names>();
    let power = names.powers.borrow().get(&var.name.to_string()).map(|it| Rc::clone(&it.var));
    let sealed = lisp.original_of(var).filter(|it| !std::ptr::eq(&**it, var));
    power.into_iter().chain(sealed).collect()
}

fn with_redefs(lisp: &Interpreter, builtin: &Value, args: &mut [Value]) -> Result<Value> {
    if let [Value::Map(map), _] = args {
        for (var, value) in map.clone().iter() {
            sealed_copies_of(lisp, var)
                .into_iter()
                .try_for_each(|copy| map.insert(copy.into(), value.clone()))?;
        }
    }
    builtin.call(args)
}

fn alter_var_root(lisp: &Interpreter, builtin: &Value, args: &mut [Value]) -> Result<Value> {
    let copies = args.first().map(|var| sealed_copies_of(lisp, var)).unwrap_or_default();
    let Some(sealed) = copies.last() else { return builtin.call(args) };
    let open = std::mem::replace(&mut args[0], Rc::clone(sealed).into());
    let value = builtin.call(args)?;
    copies
        .iter()
        .map(|copy| &**copy)
        .chain(open.downcast())
        .for_each(|var| var.set_root(value.clone()));
    Ok(value)
}

/// While a file loads, `eval` may make tests. Later it may well be given the submission's forms.
fn eval(lisp: &Interpreter, builtin: &Value, args: &mut [Value]) -> Result<Value> {
    match args {
        [form] => lisp.eval_as(Exam::of(lisp).is_loading_tests.get(), form, None),
        _ => builtin.call(args),
    }
}

/// `intern` may make a test too.
fn intern(lisp: &Interpreter, builtin: &Value, args: &mut [Value]) -> Result<Value> {
    if let [namespace, Value::Symbol(name), ..] = args
        && name.notes().flag("test").is_truthy()
    {
        *namespace = lisp.state::<Names>().home(&print::to_str(namespace)?).into();
    }
    builtin.call(args)
}

fn use_fixtures(lisp: &Interpreter, builtin: &Value, args: &mut [Value]) -> Result<Value> {
    let [Value::Keyword(kind), fixtures @ ..] = args else { return builtin.call(args) };
    let (home, key) = (home(lisp)?, format!("clojure.test/{}-fixtures", kind.name()));
    let meta = Some(home.meta.take()).filter(Value::is_truthy).unwrap_or(Map::default().into());
    home.meta.replace(meta.assoc(Value::keyword(&key), Value::list(fixtures.to_vec()))?);
    Ok(Value::Nil)
}

fn load_file(lisp: &Interpreter, builtin: &Value, args: &mut [Value]) -> Result<Value> {
    match args {
        [Value::Str(name)] => Exam::of(lisp).load_named(lisp, Path::new(name.as_str())),
        _ => builtin.call(args),
    }
}

/// `slurp` and `reader`, which find the instructor's data too.
fn read(lisp: &Interpreter, builtin: &Value, args: &mut [Value]) -> Result<Value> {
    if let [file, options @ ..] = args
        && (file.as_str().is_some() || file.is_instance(JavaClass::File))
        && let Some(bytes) =
            Exam::of(lisp).sandbox.instructors_data(Path::new(&print::to_str(file)?))
    {
        let signed = Value::vector(bytes.into_iter().map(|byte| Value::Byte((byte as i8).into())));
        let array = lisp.call("clojure.core", "byte-array", &mut [signed])?;
        return builtin.call(&mut [&[array], &*options].concat());
    }
    builtin.call(args)
}

fn resource(lisp: &Interpreter, builtin: &Value, args: &mut [Value]) -> Result<Value> {
    let name = args.first().and_then(Value::as_str).unwrap_or_default();
    let sandbox = &Exam::of(lisp).sandbox;
    let mut places =
        ["test", "test/resources", "resources", "."].iter().map(|it| format!("{it}/{name}"));
    match places.find(|path| sandbox.instructors_data(Path::new(path)).is_some()) {
        Some(path) => lisp.call("clojure.java.io", "file", &mut [path.into()]),
        None => builtin.call(args),
    }
}
