//! Runs an author's command, and leaves none of its processes behind.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

const MAX_OUTPUT_BYTES: u64 = 16 << 20;
/// The most that a command may write in the folder that it is given. Plots go there.
const MAX_FOLDER_BYTES: u64 = 64 << 20;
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
        let Some(mut child) = RUNNING.lock().unwrap().remove(&self.0) else { return };
        // Killing fails when no process is left, which is harmless.
        let was_running = child.start_kill().is_ok();
        // Unix keeps a dead process until it is waited for. On Windows, a wait after `try_wait` may never end.
        if cfg!(unix) && was_running {
            let _ = child.wait();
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

pub enum Stop {
    Unstartable(io::Error),
    /// The process ended badly. The text is the end of its standard error.
    Ended(Ending, String),
}

pub enum Ending {
    Status(ExitStatus),
    /// It holds the limit that was passed, in bytes.
    TooMuchOutput(u64),
    TimeLimit(f64),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Unstartable(error)
    }
}

impl Stop {
    pub fn describe(&self, program: &str) -> String {
        let (ending, errors) = match self {
            Stop::Unstartable(error) => return format!("cannot be run as `{program}`: {error}"),
            Stop::Ended(ending, errors) => (ending, errors),
        };
        let what = match ending {
            Ending::Status(status) => format!("failed with {status}"),
            Ending::TooMuchOutput(limit) => format!("wrote too much; the limit is {} MiB", limit >> 20),
            Ending::TimeLimit(seconds) => format!("passed its time limit of {seconds} s (`timeout`)"),
        };
        if errors.is_empty() { what } else { format!("{what}; its standard error:\n{errors}") }
    }
}

/// A command of a site's, whose program is looked for in the site's folder if it is a path.
pub fn command(words: &[String], root: &Path) -> Command {
    let program = &words[0];
    let is_path = program.contains(std::path::is_separator);
    let mut command = Command::new(if is_path { root.join(program) } else { program.into() });
    // On Windows, Python would read and print in the system's code page.
    command.args(&words[1..]).current_dir(root).env("PYTHONUTF8", "1");
    command
}

fn size_of_folder(folder: &Path) -> u64 {
    let files = folder.read_dir().into_iter().flatten().flatten();
    files.filter_map(|file| Some(file.metadata().ok()?.len())).sum()
}

/// Runs a command and returns its output, which goes to files and not pipes so that nothing blocks. What it writes in
/// `watched` is limited too.
pub fn run(mut command: Command, timeout: Duration, watched: Option<&Path>) -> Result<Vec<u8>, Stop> {
    let (mut output, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(errors.try_clone()?);
    let (group, start) = (Group::start(command)?, Instant::now());
    let ending = loop {
        let status = group.status()?;
        if output.metadata()?.len().max(errors.metadata()?.len()) > MAX_OUTPUT_BYTES {
            break Ending::TooMuchOutput(MAX_OUTPUT_BYTES);
        } else if watched.is_some_and(|folder| size_of_folder(folder) > MAX_FOLDER_BYTES) {
            break Ending::TooMuchOutput(MAX_FOLDER_BYTES);
        }
        match status {
            Some(status) if status.success() => return Ok(contents(&mut output)?),
            Some(status) => break Ending::Status(status),
            None if start.elapsed() > timeout => break Ending::TimeLimit(timeout.as_secs_f64()),
            // A long run is looked at less often.
            None => std::thread::sleep(
                (start.elapsed() / 50).clamp(Duration::from_millis(2), Duration::from_millis(40)),
            ),
        }
    };
    drop(group);
    let errors = String::from_utf8_lossy(&contents(&mut errors)?).into_owned();
    let lines: Vec<&str> = errors.lines().collect();
    Err(Stop::Ended(ending, lines[lines.len().saturating_sub(SHOWN_ERROR_LINES)..].join("\n")))
}
