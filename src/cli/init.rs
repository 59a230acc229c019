use std::fs;
use std::io::Write;
use std::path::PathBuf;

use include_dir::{Dir, include_dir};

use super::Outcome;
use crate::diagnostic::{Code, Fault, Faults};
use crate::source::theme::files_in;

/// The files of a new site. A leading `_` stands for a dot, since packaging leaves out hidden files.
static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/starter");

#[derive(clap::Args)]
pub struct Arguments {
    /// The new site's folder. Nothing in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Outcome {
    let path_of = |name: &str| {
        arguments.folder.join(name.strip_prefix('_').map_or(name.to_owned(), |rest| format!(".{rest}")))
    };
    let text_of = |bytes| String::from_utf8_lossy(bytes).replace("THIS_VERSION", env!("CARGO_PKG_VERSION"));
    let files =
        Vec::from_iter(files_in(&STARTER).into_iter().map(|(name, bytes)| (path_of(name), text_of(bytes))));
    // A repository's own `.gitignore` or workflow is no reason to refuse it.
    let (content, extras): (Vec<_>, Vec<_>) =
        files.iter().partition(|(path, _)| path.starts_with(arguments.folder.join("content")));
    let taken = content.iter().filter(|(path, _)| path.symlink_metadata().is_ok());
    let faults: Faults = taken
        .map(|(path, _)| {
            Fault::in_file(
                Code::Output,
                path.display().to_string(),
                "this exists already, and `init` overwrites nothing",
            )
        })
        .collect();
    if !faults.is_empty() {
        return Err(faults.into());
    }
    for (path, text) in
        content.into_iter().chain(extras.into_iter().filter(|(path, _)| path.symlink_metadata().is_err()))
    {
        let written = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::File::create_new(path)?.write_all(text.as_bytes()));
        written.map_err(|error| {
            Fault::in_file(Code::Output, path.display().to_string(), format!("cannot write it: {error}"))
        })?;
    }
    Ok(writeln!(
        out,
        "Started a site in {}. From that folder, preview it with `trebejo serve` \
         or write it with `trebejo build`.",
        arguments.folder.display()
    )?)
}
