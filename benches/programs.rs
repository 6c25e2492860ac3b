//! Times each program in `benches/programs`, from the start of the process to its exit.
//!
//! `cargo bench` times falken alone. With `PEER=clojure cargo bench`, that command runs each
//! program too, in turn with falken, and must print the same. An argument picks programs by name.
//! With `REPEAT=10`, each process loads its program ten times, which lets a JVM warm up.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const RUNS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let wanted =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/programs");
    let mut programs =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    programs.sort();
    let commands = Vec::from_iter(
        [Ok(env!("CARGO_BIN_EXE_falken").to_owned()), std::env::var("PEER")].into_iter().flatten(),
    );

    for program in programs {
        let name = program.file_stem().unwrap_or_default().to_string_lossy();
        if name.contains(&wanted) {
            match best_times(&commands, &program)?[..] {
                [own, peer] => println!(
                    "{name:10} {own:10.3?} {peer:10.3?} {:6.2}x",
                    peer.div_duration_f64(own)
                ),
                ref times => println!("{name:10} {:10.3?}", times[0]),
            }
        }
    }
    Ok(())
}

fn best_times(commands: &[String], program: &Path) -> Result<Vec<Duration>, Box<dyn Error>> {
    let (mut best, mut expected) = (vec![Duration::MAX; commands.len()], None);
    let times: usize = std::env::var("REPEAT").map_or(Ok(1), |it| it.parse())?;
    let script = format!("(dotimes [_ {times}] (load-file {program:?}))");
    for _ in 0..RUNS {
        for (command, best) in commands.iter().zip(&mut best) {
            let start = Instant::now();
            let output = Command::new(command).args(["-e", &script]).output()?;
            *best = start.elapsed().min(*best);
            if !output.status.success()
                || *expected.get_or_insert_with(|| output.stdout.clone()) != output.stdout
            {
                return Err(format!(
                    "{command} fails on {}, or prints something else",
                    program.display()
                )
                .into());
            }
        }
    }
    Ok(best)
}
