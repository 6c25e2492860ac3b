//! `falken deps`: fetches the libraries that a project or a spec needs.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::failure::{self, Failure};
use crate::tools::libraries::fetch::Remotes;
use crate::tools::libraries::{Needs, resolve};
use crate::tools::project::{Project, has_build_file, is_build_file};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  falken deps
  falken deps project1.edn")]
pub(super) struct Args {
    /// A folder of a project with a deps.edn or a project.clj, or an assignment's spec
    #[arg(value_name = "PATH", default_value = ".")]
    path: PathBuf,
}

pub(super) fn run(args: Args) -> ExitCode {
    failure::finish(needs_of(&args.path).and_then(|needs| fetch(&needs)))
}

fn needs_of(path: &Path) -> Result<Needs, Failure> {
    let name = path.display();
    if !path.exists() {
        return Err(format!("there is no file or folder called {name}").into());
    } else if path.is_file() && !is_build_file(path) {
        return Ok(Needs::of_spec(path).ok_or(format!("{name} is not a spec with :libraries"))?);
    }
    let project = Project::around(path).filter(|it| has_build_file(&it.root));
    let project = project.ok_or(
        "there is no deps.edn or project.clj here or above\nhint: write a deps.edn such as \
         {:deps {org.clojure/data.json {:mvn/version \"2.4.0\"}}}",
    )?;
    project.check_build_file()?;
    Ok(project.with_local_projects().1)
}

fn fetch(needs: &Needs) -> Result<(), Failure> {
    let (remotes, mut fetched) = (Remotes::of(needs)?, Vec::new());
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {bytes}/{total_bytes}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
    let found = resolve(needs, &mut |path, place| {
        let name = path.rsplit('/').next().unwrap_or(path).to_owned();
        let bar = ProgressBar::new(0).with_style(style.clone()).with_message(name);
        let bar = bar.with_finish(ProgressFinish::AndClear);
        bar.tick();
        fetched.push(place.to_owned());
        remotes.fetch(path, place, &|done, size| {
            bar.set_length(size.unwrap_or(done));
            bar.set_position(done);
        })
    })?;
    for it in &found {
        let state = if fetched.contains(&it.jar) { "fetched" } else { "present" };
        writeln!(io::stdout(), "{state} {}", it.library)?;
    }
    if !needs.unsupported.is_empty() {
        return Err(format!(
            "falken cannot fetch {}\nhint: it needs a release's version, as in {{:mvn/version \"1.0.0\"}}, \
             or a copy on this machine, as in {{:local/root \"folder\"}}.",
            needs.unsupported.join(", ")
        )
        .into());
    } else if found.is_empty() {
        writeln!(io::stdout(), "No libraries are needed.")?;
    }
    Ok(())
}
