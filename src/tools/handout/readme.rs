//! The handout's README.

use std::path::PathBuf;

use super::{PLACEHOLDER, dedented, slashed};
use crate::tools::files::text_of;
use crate::tools::grade::Assignment;
use crate::tools::spec::Spec;

fn ticked(names: Vec<String>) -> String {
    format!("`{}`", names.join("`, `"))
}

/// What the instructor has written, under a title.
pub(crate) fn task(spec: &Spec) -> Result<String, String> {
    let task = match &spec.handout.text {
        Some(name) if name.to_lowercase().ends_with(".md") && !name.contains('\n') => {
            text_of(&spec.folder().join(name))?
        }
        text => text.as_deref().map(dedented).unwrap_or_default(),
    };
    let title = if task.starts_with("# ") { String::new() } else { format!("# {}", spec.name()) };
    Ok(format!("{title}\n\n{}", task.trim()).trim().to_owned())
}

/// Where the code goes, and what it must do without.
pub(crate) fn rules(spec: &Spec, code: &[PathBuf]) -> String {
    let files = ticked(code.iter().map(|it| slashed(it)).collect());
    let forbidden = &spec.forbidden;
    let rules = [
        (!forbidden.forms.is_empty())
            .then(|| format!(" Do not use {}.", ticked(forbidden.forms.clone()))),
        (!forbidden.names.is_empty()).then(|| {
            format!(" Give nothing a name of the form {}.", ticked(forbidden.names.clone()))
        }),
    ];
    format!("Write your code in {files}.{}", rules.into_iter().flatten().collect::<String>())
}

pub(super) fn text(
    public: &Assignment,
    code: &[PathBuf],
    tests: &[PathBuf],
) -> Result<String, String> {
    let spec = &public.spec;
    let (files, rules) = (ticked(code.iter().map(|it| slashed(it)).collect()), rules(spec, code));
    let others =
        spec.files.iter().map(|it| format!(" and `{}`", it.name.replace('*', PLACEHOLDER)));
    let tools = format!(
        "## How to work\n\n\
         {rules} Run these commands in this folder:\n\n\
         | Command | What it does |\n|---|---|\n\
         | `falken test` | Runs the tests, which fail until the code is written. Add tests of your own. |\n\
         | `falken why` | Says which function is wrong, with a small call that shows it. |\n\
         | `falken` | Opens a REPL with your code loaded. |\n\
         | `falken check` | Finds mistakes without running the code. |\n\
         | `falken fmt` | Repairs the indentation. |\n\
         | `falken graph` | Shows which function uses which. |\n\
         | `falken check --hand-in` | Says whether you are ready, as the grader will see it. |\n\n\
         Hand in {files}{}.",
        others.collect::<String>()
    );
    let parts = [task(spec)?, tools, on_the_jvm(public, code, tests)];
    Ok(parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n")
}

fn on_the_jvm(public: &Assignment, code: &[PathBuf], tests: &[PathBuf]) -> String {
    let mut namespaces: Vec<_> = public
        .roster
        .iter()
        .filter_map(|it| Some(format!(" '{}", it.full_name.split_once('/')?.0)))
        .collect();
    namespaces.dedup();
    // A file that is not where its namespace says must be named.
    let misplaced =
        code.iter().filter(|_| public.spec.code.is_some() && !public.wanted.namespaces.is_empty());
    let loads: String = misplaced.chain(tests).map(|it| format!(" -i {}", slashed(it))).collect();
    let run = match public.test_files.iter().all(|file| file.text.contains("(run-tests)")) {
        true => String::new(),
        false => format!(" -e \"(clojure.test/run-tests{})\"", namespaces.concat()),
    };
    if tests.is_empty() {
        String::new()
    } else {
        format!("The tests run on JVM Clojure too:\n\n    clojure -M{loads}{run}")
    }
}
