//! Tests the student's work, says why it is wrong, and whether it is ready to hand in.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::{Value as Json, json};

use super::host::Tab;
use super::{Answer, page, sentence};
use crate::library::Builtins;
use crate::platform::{self, Lookup};
use crate::queens_course::{is_queens, usual_outline, wrong_board};
use crate::tools::grade::submission::Submission;
use crate::tools::grade::supervisor::Workplace;
use crate::tools::grade::{self, Assignment, readiness};
use crate::tools::libraries::Needs;
use crate::tools::spec::{self, Spec};
use crate::tools::testing::engine::{self, Suite};
use crate::tools::testing::session::{Options, Progress, Results, Session};
use crate::tools::testing::{Case, Resource, suite};
use crate::tools::{files, site, why};

const HERE: &str = ".";

fn own_spec() -> Result<Option<Spec>, String> {
    let path = Path::new(spec::FILE_NAME);
    path.names_file().then(|| Spec::read(path)).transpose()
}

/// Those of the libraries that the assignment allows.
pub(super) fn jars() -> Vec<PathBuf> {
    let libraries = own_spec().ok().flatten().map(|spec| spec.libraries).unwrap_or_default();
    let found = Needs::beside(Path::new(spec::FILE_NAME), libraries).found();
    found.into_iter().map(|it| it.jar).collect()
}

fn suites() -> Result<Vec<Vec<PathBuf>>, String> {
    suite::suites(&[HERE.into()], &usual_outline()).map_err(sentence)
}

/// As `falken test` does in the student's folder.
pub(super) fn test() -> Answer {
    let limits = own_spec()?.unwrap_or_default().limits;
    let options = Rc::new(Options {
        only: Vec::new(),
        colour: false,
        is_talkative: false,
        builtins: Builtins::Withheld,
        time: limits.time,
        depth: limits.depth,
        end: None,
        on_case: |case| page::tell(&json!({"kind": "verdict", "verdict": verdict(case)})),
    });
    let (host, results) = (Rc::new(Tab::default()), Rc::default());
    for files in suites()? {
        let tab = Rc::clone(&host);
        let session: Rc<dyn Suite> = Rc::new(Session {
            files,
            options: Rc::clone(&options),
            host: host.clone(),
            new_interpreter: Box::new(move || tab.interpreter()),
            results: Rc::clone(&results),
            is_last: false,
            progress: Progress::default(),
        });
        drop(engine::run(&session, || {}).map_err(|thrown| thrown.catch()));
    }
    let Results { mut cases, went_deep, .. } = results.take();
    let while_loading = platform::take_shortfall();
    for case in cases.iter_mut().filter(|it| it.counts.tests == 0) {
        case.shortfall = case.shortfall.or(while_loading);
    }
    Ok(json!({"verdicts": Json::from_iter(cases.iter().map(verdict)), "wentDeep": went_deep}))
}

fn verdict(case: &Case) -> Json {
    let doubt = case.shortfall.or(case.exhausted.map(|resource| match resource {
        Resource::Time => "it ran out of time, and a browser is slower than the command",
        Resource::Memory => "it ran out of memory, and a browser has less than the command",
    }));
    let status = match doubt {
        Some(_) => "unknown",
        None if case.counts.is_clean() => "passed",
        None if !case.unwritten.is_empty() => "unwritten",
        None => "failed",
    };
    json!({
        "name": case.name, "file": case.file, "line": case.line, "status": status, "doubt": doubt,
        "isTest": case.counts.tests > 0, "assertions": case.counts.assertions(),
        "unwritten": case.unwritten, "output": case.output.trim(),
    })
}

fn assignment() -> Result<Assignment, String> {
    let of_tests = || {
        let mut tests = suites()?.concat();
        tests.retain(|it| files::is_test(it));
        Ok::<_, String>(Spec::of_tests(tests))
    };
    grade::prepare(own_spec()?.map_or_else(of_tests, Ok)?, usual_outline())
}

pub(super) fn why() -> Answer {
    let assignment = assignment()?;
    let code = Submission::own_code(&assignment, Path::new(HERE)).map_err(sentence)?;
    let finding = why::ask(&assignment, code, Vec::new(), Workplace::Here).map_err(sentence)?;
    if let Some(shortfall) = platform::take_shortfall() {
        return Err(sentence(format!("the browser cannot tell what is wrong: {shortfall}")));
    }
    let board = wrong_board(&finding).filter(|_| is_queens(&assignment.spec)).map(|(queens, text)| {
        json!({"ranks": Json::from_iter(queens.iter().map(|it| it.rank)), "sentence": text})
    });
    Ok(json!({
        "isRight": finding.is_right, "function": finding.function, "call": finding.call,
        "headline": finding.headline, "evidence": finding.evidence, "remarks": finding.remarks,
        "board": board,
    }))
}

pub(super) fn hand_in() -> Answer {
    let (text, is_ready) = readiness::of(&assignment()?, Path::new(HERE), &|| Workplace::Here)?;
    Ok(json!({"text": text, "isReady": is_ready, "doubt": platform::take_shortfall()}))
}

/// For `web/build`, which makes falken's own course.
pub(super) fn activity(spec: &Path) -> Answer {
    let assignment = grade::prepare(Spec::read(spec)?, usual_outline())?;
    Ok(json!(site::activity(&assignment, is_queens(&assignment.spec), Workplace::Here)?))
}
