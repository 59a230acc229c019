mod http;
mod watch;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::time::Instant;

use http::Preview;
use watch::{Next, Watch};

use super::{Outcome, counted, report};
use crate::diagnostic::{Code, Fault};
use crate::pipeline::{Options, Report, Solvers, Workbench};
use crate::source::level::Level;
use crate::subjects;

#[derive(clap::Args)]
pub struct Arguments {
    /// The site's folder, which holds `content`
    #[arg(long, value_name = "DIR", default_value = ".")]
    root: PathBuf,
    /// The port; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 8000)]
    port: u16,
    /// How hard to hold every page to the rule for numbers, as in `build`
    #[arg(long, value_enum, ignore_case = true)]
    level: Option<Level>,
    /// Publish the parts marked `when-profile="NAME"`; several are parted by commas
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    profile: Vec<String>,
}

fn listen(port: u16) -> Result<TcpListener, Fault> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        let why = match error.kind() {
            io::ErrorKind::AddrInUse => "is taken: it is already in use".into(),
            _ => format!("cannot be opened: {error}"),
        };
        Fault::in_file(Code::System, "", format!("port {port} {why}")).hint("choose another with --port")
    })
}

fn unwatchable(error: notify::Error) -> Fault {
    Fault::in_file(Code::System, "", format!("cannot watch the site's files: {error}"))
}

/// Runs a build, previews it and reports on it.
/// Write errors are ignored, so that the preview goes on even if nobody reads its output.
fn show(build: impl FnOnce() -> Report, preview: &Preview, out: &mut dyn Write) {
    let start = Instant::now();
    let Report { site, faults } = build();
    let (took, told) = (start.elapsed().as_millis(), report::text(&faults));
    let _ = write!(io::stderr(), "{told}");
    let pages = site.as_ref().map(|site| site.pages).filter(|_| !report::has_faults(&faults));
    // A site whose only faults are numbers with no origin is complete, so it is still shown.
    let is_whole = faults.iter().all(|fault| fault.is_warning() || fault.code == Code::NoOrigin);
    preview
        .show(site.filter(|_| is_whole).map(|site| site.output), report::has_faults(&faults).then_some(told));
    if let Some(pages) = pages {
        let _ = writeln!(out, "Built {} in {took} ms", counted(pages, "page")).and_then(|()| out.flush());
    }
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Outcome {
    let root = crate::source::find_root(&arguments.root)?;
    let listener = listen(arguments.port)?;
    let mut watch = Watch::start(&root).map_err(unwatchable)?;
    let options = Options {
        drafts: true,
        is_preview: true,
        level: arguments.level,
        profiles: arguments.profile.clone(),
        ..Options::default()
    };
    let (preview, solvers) = (Preview::default(), Solvers::new(subjects::ALL));
    let mut workbench = Workbench::new(&root, &options, &solvers);

    show(|| workbench.build(), &preview, out);
    watch.follow(solvers.runner.named_files());
    let address = listener.local_addr()?;
    preview.serve(listener)?;
    writeln!(out, "Serving at http://{address}/ (Ctrl-C stops it)")?;
    out.flush()?;
    let mut has_solved = true;
    loop {
        let next = watch.next(has_solved && solvers.own.are_used()).map_err(unwatchable)?;
        has_solved = matches!(next, Next::Solve);
        match next {
            Next::Pages(changed) => show(|| workbench.revise(&changed), &preview, out),
            Next::Build => show(|| workbench.build(), &preview, out),
            Next::Solve => {
                solvers.own.forget();
                show(|| workbench.build(), &preview, out);
            }
        }
        watch.follow(solvers.runner.named_files());
    }
}
