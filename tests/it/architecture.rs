//! Keeps the map in `docs/architecture.md` true.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::project;

/// The paths in the first column of the table of `src/`, from the top down.
fn layers() -> Vec<&'static str> {
    let (_, section) =
        include_str!("../../docs/architecture.md").split_once("## The tree").unwrap();
    let table = section.lines().skip_while(|line| !line.starts_with("|---")).skip(1);
    let cells = table.map_while(|row| row.split('|').nth(1));
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect()
}

fn module(layer: &str) -> &str {
    layer.trim_end_matches('/').trim_end_matches(".rs")
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn rust_files(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() {
        return entries(&path).flat_map(rust_files).collect();
    }
    Vec::from_iter(path.extension().is_some_and(|it| it == "rs").then_some(path))
}

/// The first name after each `crate::`, or after each comma of a `crate::{…}`.
fn modules_used(code: &str) -> impl Iterator<Item = &str> {
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| path.trim_start().split(|c: char| !c.is_alphanumeric()).next())
}

#[test]
fn every_module_has_a_row() {
    for path in entries(&project("src")) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let is_listed = layers().into_iter().any(|layer| module(layer) == name);
        assert!(is_listed || ["lib", "main"].contains(&name) || name.starts_with('.'), "{name}");
    }
}

#[test]
fn a_module_uses_only_those_above_it() {
    let layers = layers();
    for (row, layer) in layers.iter().enumerate() {
        let below: Vec<_> = layers[row + 1..].iter().copied().map(module).collect();
        for file in rust_files(project("src").join(layer)) {
            let text = fs::read_to_string(&file).unwrap();
            // A unit test may need a whole interpreter.
            let code = text.split("mod tests {").next().unwrap();
            let stray = modules_used(code).find(|used| below.contains(used));
            assert_eq!(stray, None, "in {}", file.display());
        }
    }
}

/// An exception holds a `Mistake`, and the one that comes with words is for `report/` and below.
#[test]
fn only_report_words_a_mistake() {
    let above = layers().into_iter().take_while(|layer| module(layer) != "report");
    for file in above.flat_map(|layer| rust_files(project("src").join(layer))) {
        let text = fs::read_to_string(&file).unwrap();
        assert!(!text.contains("Mistake::Worded"), "in {}", file.display());
    }
    for file in rust_files(project("src/value/error")) {
        let text = fs::read_to_string(&file).unwrap();
        let mut code = text.lines().map(str::trim).filter(|line| !line.starts_with("//"));
        let is_words =
            |line: &str| ["hint", "sentence", "explanation"].iter().any(|it| line.contains(it));
        let stray = code.find(|line| is_words(line) && !line.starts_with("Worded"));
        assert_eq!(stray, None, "in {}", file.display());
    }
}

#[test]
fn report_does_not_parse_a_message() {
    for file in rust_files(project("src/report")) {
        let text = fs::read_to_string(&file).unwrap();
        for method in ["contains", "starts_with", "ends_with", "strip_", "split", "rsplit"] {
            assert!(!text.contains(&format!("message.{method}")), "in {}", file.display());
        }
    }
}

/// In a browser these panic, or quietly find nothing.
#[test]
fn what_a_browser_runs_leaves_the_system_to_the_platform() {
    let only_native = [
        "platform/",
        "cli/",
        "api/",
        "tools/audit",
        "tools/autograder",
        "tools/gradebook/",
        "tools/intake/",
        "tools/nrepl/",
        "tools/libraries/fetch",
    ];
    let direct = [
        "time::Instant;",
        "Duration, Instant",
        "SystemTime::now",
        "Timestamp::now",
        "Zoned::now",
        "TimeZone::system",
        "corosensei",
        ".is_dir()",
        ".canonicalize()",
        ".exists()",
    ];
    let is_native = |file: &PathBuf| {
        let name = file.strip_prefix(project("src")).unwrap().to_str().unwrap().replace('\\', "/");
        only_native.iter().any(|it| name.starts_with(it))
    };
    for file in rust_files(project("src")).into_iter().filter(|it| !is_native(it)) {
        let text = fs::read_to_string(&file).unwrap();
        assert_eq!(direct.iter().find(|it| text.contains(*it)), None, "in {}", file.display());
    }
}
