//! Runs a solver's command, and leaves none of its processes behind.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::failure::{Ending, Failure, MAX_OUTPUT_BYTES};
use crate::source::settings::Solver;

const SHOWN_ERROR_LINES: usize = 40;
/// A shell's status for a program that was interrupted.
const INTERRUPTED: i32 = 130;

/// The running process groups, by the id of their first process.
/// Ctrl-C does not reach a separate group, so our handler ends them.
static RUNNING: Mutex<BTreeMap<u32, Box<dyn ChildWrapper>>> = Mutex::new(BTreeMap::new());

/// A process and all that it starts. Dropping it ends them.
struct Group(u32);

impl Group {
    fn start(command: Command) -> io::Result<Group> {
        static ON_INTERRUPT: Once = Once::new();
        ON_INTERRUPT.call_once(|| _ = ctrlc::set_handler(end_all_and_exit));
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut running = RUNNING.lock().unwrap();
        let child = command.spawn()?;
        let group = Group(child.id());
        running.insert(group.0, child);
        Ok(group)
    }

    /// The exit status of the first process, once it has ended.
    fn status(&self) -> io::Result<Option<ExitStatus>> {
        RUNNING.lock().unwrap().get_mut(&self.0).map_or(Ok(None), |child| child.try_wait())
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if let Some(mut child) = RUNNING.lock().unwrap().remove(&self.0) {
            // Killing fails when no process is left, which is harmless.
            let _ = child.kill();
        }
    }
}

fn end_all_and_exit() {
    let mut running = RUNNING.lock().unwrap();
    for child in running.values_mut() {
        let _ = child.start_kill();
    }
    std::process::exit(INTERRUPTED);
}

fn contents(file: &mut File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Runs a solver and returns its output, which goes to files and not pipes so that nothing blocks.
pub fn run(solver: &Solver, root: &Path) -> Result<Vec<u8>, Failure> {
    let (mut output, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let program = &solver.command[0];
    let mut command = Command::new(if program.contains('/') { root.join(program) } else { program.into() });
    command
        .args(&solver.command[1..])
        .current_dir(root)
        .stdin(Stdio::null())
        .stdout(output.try_clone()?)
        .stderr(errors.try_clone()?);
    let (group, start) = (Group::start(command)?, Instant::now());
    let ending = loop {
        let status = group.status()?;
        if output.metadata()?.len().max(errors.metadata()?.len()) > MAX_OUTPUT_BYTES {
            break Ending::TooMuchOutput;
        }
        match status {
            Some(status) if status.success() => return Ok(contents(&mut output)?),
            Some(status) => break Ending::Status(status),
            None if start.elapsed() > solver.timeout => {
                break Ending::TimeLimit(solver.timeout.as_secs_f64());
            }
            None => std::thread::sleep(Duration::from_millis(2)),
        }
    };
    drop(group);
    let errors = String::from_utf8_lossy(&contents(&mut errors)?).into_owned();
    let lines: Vec<&str> = errors.lines().collect();
    Err(Failure::Ended(ending, lines[lines.len().saturating_sub(SHOWN_ERROR_LINES)..].join("\n")))
}
