//! Prints a page to PDF with an installed Chromium, Chrome or Edge.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::process::{self, Ending, Stop};
use crate::diagnostic::{Code, Refusal};

const VARIABLE: &str = "TREBEJO_BROWSER";
const PROGRAMS: [&str; 7] = [
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "chrome",
    "msedge",
];
const ON_MACOS: [&str; 3] = ["Google Chrome", "Chromium", "Microsoft Edge"];
const ON_WINDOWS: [&str; 3] = [
    r"Google\Chrome\Application\chrome.exe",
    r"Microsoft\Edge\Application\msedge.exe",
    r"Chromium\Application\chrome.exe",
];

const LEAST_SECONDS: u64 = 60;
/// A page is given one more second for each so many bytes.
const BYTES_A_SECOND: u64 = 20_000;

const FLAGS: [&str; 16] = [
    "--headless",
    "--log-level=3",
    "--disable-gpu",
    "--no-first-run",
    "--disable-breakpad",
    "--disable-extensions",
    "--use-mock-keychain",
    // These keep it off the network, whatever a page asks for.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--font-render-hinting=none",
    "--no-pdf-header-footer",
    "--generate-pdf-document-outline",
    "--export-tagged-pdf",
];

/// Where macOS and Windows install browsers, which is not on the `PATH`.
fn usual_places() -> Vec<PathBuf> {
    let mut places =
        Vec::from(ON_MACOS.map(|name| format!("/Applications/{name}.app/Contents/MacOS/{name}").into()));
    for folder in
        ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"].into_iter().filter_map(std::env::var_os)
    {
        places.extend(ON_WINDOWS.map(|program| Path::new(&folder).join(program)));
    }
    places
}

fn find() -> Result<PathBuf, Refusal> {
    let missing = |message: String| {
        Refusal::new(Code::System, message).hint(format!(
            "install Chrome, Chromium or Edge, or put the path of one in the variable {VARIABLE}"
        ))
    };
    if let Some(named) = std::env::var_os(VARIABLE).filter(|named| !named.is_empty()) {
        let message =
            format!("PDFs need a browser, and {VARIABLE} is `{}`, which is no program", named.display());
        return which::which(&named).map_err(|_| missing(message));
    }
    let on_path = PROGRAMS.into_iter().find_map(|name| which::which(name).ok());
    on_path
        .or_else(|| usual_places().into_iter().find(|place| place.is_file()))
        .ok_or_else(|| missing("PDFs need a browser, and none was found".into()))
}

/// The owner of a folder that was just made is the user who is running.
#[cfg(unix)]
fn is_root(new_folder: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    new_folder.metadata().is_ok_and(|folder| folder.uid() == 0)
}

#[cfg(not(unix))]
fn is_root(_: &Path) -> bool {
    false
}

/// Gives `None` if the browser ended well and wrote nothing.
fn run(browser: &Path, html: &str) -> Result<Option<Vec<u8>>, Stop> {
    let folder = tempfile::tempdir()?;
    let [page, pdf, profile] = ["page.html", "page.pdf", "profile"].map(|name| folder.path().join(name));
    std::fs::write(&page, html)?;
    let mut command = Command::new(browser);
    command.args(FLAGS).env("TMPDIR", folder.path());
    // It refuses to start as root with its sandbox.
    if is_root(folder.path()) {
        command.arg("--no-sandbox");
    }
    command.arg(format!("--user-data-dir={}", profile.display()));
    command.arg(format!("--print-to-pdf={}", pdf.display())).arg(&page);
    process::run(command, Duration::from_secs(LEAST_SECONDS + html.len() as u64 / BYTES_A_SECOND), None)?;
    Ok(std::fs::read(pdf).ok())
}

/// `html` must hold all that it needs.
pub fn print(html: &str) -> Result<Vec<u8>, Refusal> {
    let browser = find()?;
    let name = browser.display().to_string();
    let mut outcome = run(&browser, html);
    // On a busy machine Chromium now and then crashes as it starts.
    if matches!(outcome, Err(Stop::Ended(Ending::Status(_), _))) {
        outcome = run(&browser, html);
    }
    let why = match outcome {
        Ok(Some(pdf)) => return Ok(pdf),
        Ok(None) => format!("`{name}` wrote no PDF"),
        Err(stop) => stop.describe(&name).replace(" (`timeout`)", ""),
    };
    Err(Refusal::new(Code::System, format!("the browser {why}"))
        .hint(format!("to use another, put its path in {VARIABLE}")))
}
