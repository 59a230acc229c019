//! The commands, one file each.

mod audit;
mod build;
mod check;
mod facts;
mod init;
mod report;
mod serve;
mod solve;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};

use crate::diagnostic::{Code, Fault, Faults, Refusal};
use crate::solvers::BadInput;

/// Formulas and templates are parsed by recursion, and must reach their stated limits on any thread.
const STACK_BYTES: usize = 64 << 20;

/// Builds illustrated mathematical articles in Spanish, checks their mathematics, and says how far.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 fine, 1 faults in the input or the site, 2 wrong usage.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Solve, draw, weave, verify and write the site
    Build(build::Arguments),
    /// Read the finished site back and prove its numbers
    Check(check::Arguments),
    /// Find false mathematics in any Spanish text, Markdown, LaTeX or HTML
    Audit(audit::Arguments),
    /// List what an author can print
    Facts(facts::Arguments),
    /// Run a solver
    #[command(subcommand)]
    Solve(solve::Solver),
    /// Preview the site with live reload, on this computer only
    Serve(serve::Arguments),
    /// Start a new site
    Init(init::Arguments),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(clap::Args)]
struct Folders {
    /// The site's folder, which holds `content`
    #[arg(long, value_name = "DIR", default_value = ".")]
    root: PathBuf,
    /// The output folder [default: ROOT/dist]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Folders {
    fn out(&self) -> PathBuf {
        self.out.clone().unwrap_or_else(|| {
            if self.root.as_os_str() == "." { "dist".into() } else { self.root.join("dist") }
        })
    }
}

enum Failure {
    Faults(Faults),
    /// There are faults, and the command has printed them in a form of its own.
    Reported,
    Output(io::Error),
}

impl From<Faults> for Failure {
    fn from(faults: Faults) -> Failure {
        Failure::Faults(faults)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        Failure::Faults(fault.into())
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Failure {
        refusal.at(None).into()
    }
}

impl From<BadInput> for Failure {
    fn from(error: BadInput) -> Failure {
        Refusal::argument(error).into()
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

type Outcome = Result<(), Failure>;

/// Ends a command that has printed its results. Faults count even if nobody read the results to their end.
fn conclude(printed: io::Result<()>, faults: Faults) -> Outcome {
    if report::has_faults(&faults) {
        return Err(faults.into());
    }
    let _ = io::stderr().write_all(report::text(&faults).as_bytes());
    Ok(printed?)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Makes a progress bar, which is drawn only on a terminal.
fn progress(length: usize, message: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}").expect("the template is valid");
    ProgressBar::new(length as u64).with_style(style).with_message(message)
}

/// Writes rows in aligned columns; those named in `right` are aligned to the right.
fn table(out: &mut dyn Write, rows: &[Vec<String>], right: std::ops::Range<usize>) -> io::Result<()> {
    const WIDEST: usize = 60;
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = |column| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell: &String| cell.chars().count())
            .filter(|&w| w <= WIDEST)
            .max()
    };
    let widths: Vec<usize> = (0..columns).map(|column| width(column).unwrap_or(0)).collect();
    rows.iter().try_for_each(|row| {
        let cell = |(column, (cell, &width)): (usize, (&String, &usize))| {
            if right.contains(&column) { format!("{cell:>width$}") } else { format!("{cell:width$}") }
        };
        writeln!(
            out,
            "{}",
            row.iter().zip(&widths).enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end()
        )
    })
}

fn execute(command: Command) -> Outcome {
    let out = &mut BufWriter::new(io::stdout());
    let outcome = match command {
        Command::Build(arguments) => build::run(&arguments, out),
        Command::Check(arguments) => check::run(&arguments, out),
        Command::Audit(arguments) => audit::run(&arguments, out),
        Command::Facts(arguments) => facts::run(&arguments, out),
        Command::Solve(solver) => solve::run(&solver, out),
        Command::Serve(arguments) => serve::run(&arguments, out),
        Command::Init(arguments) => init::run(&arguments, out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "trebejo", &mut script);
            Ok(out.write_all(&script)?)
        }
    };
    let flushed = out.flush();
    outcome.and(flushed.map_err(Failure::Output))
}

/// Runs the command line, whose first item is the program's name.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let command = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command,
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(error.exit_code() as u8);
        }
    };
    let pool = rayon::ThreadPoolBuilder::new()
        .stack_size(STACK_BYTES)
        .build()
        .map_err(|error| Refusal::new(Code::System, format!("cannot start threads: {error}")));
    let message = match pool.map_err(Failure::from).and_then(|pool| pool.install(|| execute(command))) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => format!("error: cannot write the output: {error}\n"),
        Err(Failure::Reported) => String::new(),
        Err(Failure::Faults(faults)) => report::text(&faults),
    };
    let _ = io::stderr().write_all(message.as_bytes());
    ExitCode::FAILURE
}
