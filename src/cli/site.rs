//! `falken site`: writes the playground for an assignment, or serves it.

use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::json;
use tiny_http::{Header, Response, Server};

use super::assignment::{self, Chosen, is_queens};
use super::failure::{self, Failure};
use crate::eval::host::{reason, unreadable};
use crate::platform::files;
use crate::tools::site;
use crate::tools::spec::Spec;

/// What `web/build` had made when falken was compiled.
const PAGE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/playground.rs"));
const COURSE: &str = "course.json";

type Site = Vec<(&'static str, Vec<u8>)>;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  falken site --serve
  falken site --spec streams/spec.edn public
  falken site --serve public")]
pub(super) struct Args {
    /// The folder for the site's files, which any web server can host
    #[arg(required_unless_present = "serve")]
    dir: Option<PathBuf>,
    /// The assignment [default: falken's own assignments and lessons]
    #[arg(long, value_name = "FILE")]
    spec: Option<PathBuf>,
    /// Serve the site to this machine alone
    #[arg(long)]
    serve: bool,
    /// The port to serve on. A browser keeps a student's work for each port apart
    #[arg(long, short, value_name = "P", default_value_t = 8088, requires = "serve")]
    port: u16,
    /// Write over the files of an earlier site
    #[arg(long, requires = "dir")]
    replace: bool,
}

pub(super) fn run(args: Args) -> ExitCode {
    let written = args.dir.as_deref().filter(|_| args.serve && args.spec.is_none());
    if PAGE.is_empty() {
        return failure::report(
            "this falken was compiled without the playground\n\
             hint: use a released binary or, in falken's source, run web/build and compile it again.",
        );
    }
    let site = match written.map_or_else(|| make(args.spec.as_deref()), read) {
        Ok(site) => site,
        Err(message) => return failure::relay(&message),
    };
    let target = args.dir.as_deref().filter(|_| written.is_none());
    let done = target.map_or(Ok(()), |dir| write(dir, &site, args.replace));
    failure::finish(done.and_then(|()| if args.serve { serve(&site, args.port) } else { Ok(()) }))
}

/// An error is a whole message, here and in `read`.
fn make(spec: Option<&Path>) -> Result<Site, String> {
    let mut site: Site = PAGE.iter().map(|(name, bytes)| (*name, bytes.to_vec())).collect();
    if let Some(spec) = spec {
        let Chosen { assignment, .. } = Chosen::of(Spec::read(spec)?)?;
        let worker = assignment::worker("why");
        let activity = site::activity(&assignment, is_queens(&assignment.spec), worker)?;
        let course = json!({"title": activity.title, "activities": [activity]});
        site.retain(|(name, _)| *name != COURSE);
        site.push((COURSE, course.to_string().into_bytes()));
    }
    Ok(site)
}

fn read(dir: &Path) -> Result<Site, String> {
    // Copying a folder may leave out what is hidden, and no browser asks for that.
    let names = PAGE.iter().map(|(name, _)| *name).filter(|name| !name.starts_with('.'));
    let file = |name| match files::read(dir.join(name)) {
        Ok(bytes) => Ok((name, bytes)),
        Err(cause) => Err(format!("error: {}\n", unreadable(&dir.join(name), &cause))),
    };
    names.map(file).collect()
}

fn write(dir: &Path, site: &Site, may_replace: bool) -> Result<(), Failure> {
    let mut paths = site.iter().filter(|it| !it.1.is_empty()).map(|(name, _)| dir.join(name));
    if let Some(path) = paths.find(|path| !may_replace && path.symlink_metadata().is_ok()) {
        let hint = "choose a new folder, or add --replace.";
        let path = path.display();
        return Err(format!("{path} is already there, so nothing was written\nhint: {hint}").into());
    }
    files::create_folders(dir)
        .map_err(|cause| format!("cannot make the folder {}: {}", dir.display(), reason(&cause)))?;
    for (path, bytes) in site.iter().map(|(name, bytes)| (dir.join(name), bytes)) {
        if !(bytes.is_empty() && path.exists()) {
            files::replace_file(&path, bytes).map_err(|it| Failure::cannot_write(&path, &it))?;
        }
    }
    let dir = dir.display();
    Ok(writeln!(io::stdout(), "Wrote {dir}. Put it on any web server, or try it with --serve.")?)
}

fn serve(site: &Site, port: u16) -> Result<(), Failure> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        let cause = cause.downcast_ref().map_or(cause.to_string(), reason);
        format!("cannot listen on port {port}: {cause}\nhint: choose another with --port.")
    })?;
    let port = server.server_addr().to_ip().map_or(port, |address| address.port());
    writeln!(io::stdout(), "Serving http://localhost:{port}/ until Ctrl-C.")?;
    for request in server.incoming_requests() {
        let wanted = match request.url().split('?').next().unwrap_or_default() {
            "/" => "index.html",
            path => path.trim_start_matches('/'),
        };
        let response = match site.iter().find(|(name, _)| *name == wanted) {
            Some((name, bytes)) => {
                let headers = [("Content-Type", media_type(name)), ("Cache-Control", "no-cache")];
                let headers = headers.iter().flat_map(|(name, it)| Header::from_bytes(*name, *it));
                headers.fold(Response::from_data(bytes.clone()), Response::with_header)
            }
            None => Response::from_string("There is no such page.").with_status_code(404),
        };
        // A browser that stops reading must not hold up the next, and may hang up if it likes.
        let _ = std::thread::Builder::new().spawn(|| request.respond(response));
    }
    Ok(())
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("json") => "application/json",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    }
}
