//! `falken graph`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::classpath::Classpath;
use super::failure::{self, Failure};
use super::stdio::has_colour;
use crate::eval::Stream;
use crate::source;
use crate::tools::files;
use crate::tools::graph::{formats, graph_of};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  falken graph lastname_project1.clj
  falken graph lastname_project1.clj --format dot | dot -Tpng -o uses.png")]
pub(super) struct Args {
    /// The file whose definitions to draw. It is not run [default: yours, in a handout]
    file: Option<PathBuf>,
    /// A tree of text, or a graph for Graphviz or Mermaid
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    classpath: Classpath,
}

#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum Format {
    #[default]
    Text,
    Dot,
    Mermaid,
}

pub(super) fn run(args: Args) -> ExitCode {
    let files = args.file.clone().map(|file| vec![file]).or_else(super::assignment::own_files);
    match files.filter(|files| !files.is_empty()) {
        Some(files) => failure::finish(files.iter().try_for_each(|file| draw(&args, file))),
        None => failure::usage_error("name the file to draw"),
    }
}

fn draw(args: &Args, path: &std::path::Path) -> Result<(), Failure> {
    let name = path.to_string_lossy();
    let (file, _) = source::decode(&name, &files::read(path)?)?;
    let graph = graph_of(&file, &args.classpath.surroundings(path), has_colour(Stream::Err))?;
    let picture = match args.format {
        Format::Text => formats::text(&graph),
        Format::Dot => formats::dot(&graph),
        Format::Mermaid => formats::mermaid(&graph),
    };
    io::stdout().write_all(picture.as_bytes())?;
    if !graph.errors.is_empty() {
        let _ = writeln!(io::stderr(), "{}", graph.errors.join("\n"));
        return Err(format!("{name} does not compile, so its graph may have gaps").into());
    }
    if picture.is_empty() {
        writeln!(io::stdout(), "{name} defines nothing.")?;
    }
    Ok(())
}
