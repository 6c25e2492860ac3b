//! `falken nrepl`: listens for editors on loopback, and tells them where in `.nrepl-port`.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;

use super::host::Terminal;
use super::session::Session;
use super::settings::Settings;
use super::{failure, signals};
use crate::eval::host::reason;
use crate::platform;
use crate::tools::nrepl::{self, Relay};

const PORT_FILE: &str = ".nrepl-port";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  falken nrepl
  falken nrepl --port 7888 --timeout 30")]
pub(super) struct Args {
    /// The port to listen on [default: any that is free]
    #[arg(long, short, value_name = "P", default_value_t = 0, hide_default_value = true)]
    port: u16,
    #[command(flatten)]
    settings: Settings,
}

pub(super) fn run(args: Args) -> ExitCode {
    let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port))
        .and_then(|listener| Ok((listener.local_addr()?.port(), listener)));
    let (port, listener) = match bound {
        Ok(bound) => bound,
        Err(error) => {
            return failure::report(&format!(
                "cannot listen on port {}: {}\nhint: without --port, falken picks one that is free.",
                args.port,
                error.kind()
            ));
        }
    };
    let earlier = std::fs::read_to_string(PORT_FILE).ok().and_then(|text| text.trim().parse().ok());
    signals::before_ending(move || remove_port_file(port, earlier));
    if let Err(error) =
        platform::files::replace_file(Path::new(PORT_FILE), port.to_string().as_bytes())
    {
        let cause = reason(&error);
        let _ = writeln!(
            io::stderr(),
            "warning: cannot write {PORT_FILE} ({cause}), so give your editor the port"
        );
    }
    let _ = writeln!(
        io::stdout(),
        "nREPL server started on port {port} on host 127.0.0.1 - nrepl://127.0.0.1:{port}"
    );
    let relay = Rc::new(Relay::new(Terminal::new()));
    let code = Session::run_with(Rc::<Relay>::clone(&relay), &args.settings, |session| {
        session.become_interactive();
        match nrepl::serve(&session.lisp, &relay, listener, args.settings.timeout)? {}
    });
    remove_port_file(port, earlier);
    code
}

/// A server that was started later in this folder keeps its file, and an `earlier` one that still
/// has its port gets the file back.
fn remove_port_file(port: u16, earlier: Option<u16>) {
    if std::fs::read_to_string(PORT_FILE).is_ok_and(|text| text == port.to_string()) {
        let is_taken = |other: &u16| {
            *other != port && TcpListener::bind((Ipv4Addr::LOCALHOST, *other)).is_err()
        };
        let _ = match earlier.filter(is_taken) {
            Some(other) => {
                platform::files::replace_file(Path::new(PORT_FILE), other.to_string().as_bytes())
            }
            None => std::fs::remove_file(PORT_FILE),
        };
    }
}
