//! Runs the binary in a real pseudo-terminal, and types into it.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use nix::libc;
use nix::poll::{PollFd, PollFlags, poll};
use nix::pty::{Winsize, openpty};
use nix::sys::signal::{Signal, kill};

use crate::support::Folder;

pub const CTRL_C: &str = "\x03";
/// What the line editor writes as it starts to read an entry, and once it has one.
const READING: &str = "\x1b[?2004h";
const SUBMITTED: &str = "\x1b[?2004l";
/// It only keeps a hang from blocking the suite.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Terminal {
    child: Child,
    screen: File,
    /// What has been shown and not yet looked at.
    unseen: Vec<u8>,
}

impl Terminal {
    /// Starts the binary on 80 columns, with the folder as its home.
    pub fn start(folder: &Folder, args: &[&str], has_colour: bool) -> Terminal {
        let size = Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        let pty = openpty(&size, None).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_falken"));
        command.args(args).current_dir(folder.path()).env_clear();
        command.env("HOME", folder.path()).env("TERM", "xterm");
        command.envs((!has_colour).then_some(("NO_COLOR", "1")));
        let side = || pty.slave.try_clone().unwrap();
        command.stdin(side()).stdout(side()).stderr(side());
        let take_terminal = || {
            // SAFETY: neither call is given a pointer.
            let failed =
                unsafe { libc::setsid() < 0 || libc::ioctl(0, libc::TIOCSCTTY as _, 0) < 0 };
            if failed { Err(std::io::Error::last_os_error()) } else { Ok(()) }
        };
        // SAFETY: the closure makes only system calls, which may be made between fork and exec.
        let child = unsafe { command.pre_exec(take_terminal) }.spawn().unwrap();
        Terminal { child, screen: pty.master.into(), unseen: Vec::new() }
    }

    /// Starts a REPL with no colour, and waits for its prompt.
    pub fn repl(folder: &Folder, args: &[&str]) -> Terminal {
        let mut terminal = Terminal::start(folder, args, false);
        terminal.until_prompt();
        terminal
    }

    pub fn press(&mut self, keys: &str) {
        self.screen.write_all(keys.as_bytes()).unwrap();
    }

    /// Waits for `text`, and gives what was shown before it.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> String {
        let (start, mut searched) = (Instant::now(), 0);
        loop {
            if let Some(at) = memchr::memmem::find(&self.unseen[searched..], text.as_bytes()) {
                let shown: Vec<u8> = self.unseen.drain(..searched + at + text.len()).collect();
                return String::from_utf8_lossy(&shown[..searched + at]).replace("\r\n", "\n");
            }
            searched = self.unseen.len().saturating_sub(text.len());
            let is_alive = self.look() && start.elapsed() < PATIENCE;
            assert!(is_alive, "no {text:?} in {:?}", String::from_utf8_lossy(&self.unseen));
        }
    }

    /// Takes in what has been shown, and says whether more may come.
    fn look(&mut self) -> bool {
        if poll(&mut [PollFd::new(self.screen.as_fd(), PollFlags::POLLIN)], 50_u8) != Ok(1) {
            return true;
        }
        let mut buffer = [0; 4096];
        let length = self.screen.read(&mut buffer).unwrap_or(0);
        self.unseen.extend(&buffer[..length]);
        length > 0
    }

    #[track_caller]
    pub fn until_prompt(&mut self) -> String {
        self.until(READING)
    }

    /// Types the keys and Enter, and waits until the entry has been taken.
    #[track_caller]
    pub fn submit(&mut self, keys: &str) {
        self.press(&format!("{keys}\r"));
        self.until(SUBMITTED);
        self.until("\n");
    }

    /// Submits the keys, and gives the answer.
    #[track_caller]
    pub fn enter(&mut self, keys: &str) -> String {
        self.submit(keys);
        self.until_prompt()
    }

    pub fn signal(&self, signal: Signal) {
        kill(nix::unistd::Pid::from_raw(self.child.id() as i32), signal).unwrap();
    }

    pub fn finish(mut self) -> ExitStatus {
        let start = Instant::now();
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                return status;
            }
            assert!(start.elapsed() < PATIENCE, "still running");
            if !self.look() {
                std::thread::sleep(Duration::from_millis(5));
            }
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
