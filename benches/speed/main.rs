//! Ratios measured side by side in one run. See `docs/speed.md`.

mod book;
mod corpus;

use std::fs;
use std::io::{BufRead, BufReader, Result, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::Parser;
use wait4::Wait4;

const TREBEJO: &str = env!("CARGO_BIN_EXE_trebejo");
const OUR_SITE: &str = env!("CARGO_MANIFEST_DIR");
const CENSUS: f64 = 19_682.0;
/// The pieces that the plain solver solves when it is run by itself.
const PLAIN_ENDINGS: f64 = 18.0;
const RUNS: usize = 11;

#[derive(Parser)]
struct Peers {
    /// Hugo
    #[arg(long, default_value = "hugo")]
    hugo: PathBuf,
    /// fairygen's program for three men, with its piecedef.ini beside it
    #[arg(long, default_value = "3men")]
    fairygen: PathBuf,
    /// Quarto, which is run only on a book
    #[arg(long, default_value = "quarto")]
    quarto: PathBuf,
    /// A folder with the chapters of a book in Markdown. With it, only the race on that book is run
    #[arg(long)]
    book: Option<PathBuf>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn find(program: &Path) -> Option<PathBuf> {
    let on_path = std::env::split_paths(&std::env::var_os("PATH")?)
        .map(|folder| folder.join(program))
        .collect::<Vec<_>>();
    let found = [program.to_owned()].into_iter().chain(on_path).find(|path| path.is_file());
    if found.is_none() {
        println!(
            "{} is absent, so its comparison is left out; give its path after `--` (see --help)",
            program.display()
        );
    }
    dunce::canonicalize(found?).ok()
}

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    mebibytes: f64,
}

fn middle(mut costs: Vec<Cost>) -> Cost {
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    costs[costs.len() / 2]
}

fn median(mut measure: impl FnMut() -> Result<Cost>) -> Result<Cost> {
    Ok(middle((0..RUNS).map(|_| measure()).collect::<Result<_>>()?))
}

/// The median of each job and of a peer, if there is one. They run by turns, since a machine's speed drifts.
fn by_turns<const JOBS: usize>(
    jobs: [&dyn Fn() -> Result<Cost>; JOBS],
    peer: Option<impl Fn() -> Result<Cost>>,
) -> Result<([Cost; JOBS], Option<Cost>)> {
    let (mut ours, mut theirs) = ([const { Vec::new() }; JOBS], Vec::new());
    for _ in 0..RUNS {
        if let Some(peer) = &peer {
            theirs.push(peer()?);
        }
        for (costs, job) in ours.iter_mut().zip(jobs) {
            costs.push(job()?);
        }
    }
    Ok((ours.map(middle), peer.map(|_| middle(theirs))))
}

fn run(command: &mut Command, input: &str) -> Result<Cost> {
    let start = Instant::now();
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    child.stdin.take().map_or(Ok(()), |mut stdin| stdin.write_all(input.as_bytes()))?;
    let ended = child.wait4()?;
    if !ended.status.success() {
        return Err(std::io::Error::other(format!("{command:?} failed")));
    }
    Ok(Cost {
        seconds: start.elapsed().as_secs_f64(),
        mebibytes: ended.rusage.maxrss as f64 / f64::from(1 << 20),
    })
}

/// Each run writes to a new folder. None is deleted meanwhile, since that would slow the disk for the next.
fn build(program: &Path, flags: [&str; 3], root: &Path, work: &Path) -> Result<Cost> {
    let out = tempfile::tempdir_in(work)?.keep();
    run(Command::new(program).args(&flags[..2]).arg(root).arg(flags[2]).arg(out), "")
}

fn copy_our_site(root: &Path) -> Result<()> {
    for file in walkdir::WalkDir::new(Path::new(OUR_SITE).join("content")).into_iter().flatten() {
        let copy = root.join(file.path().strip_prefix(OUR_SITE).unwrap_or(file.path()));
        if file.file_type().is_dir() { fs::create_dir_all(copy)? } else { _ = fs::copy(file.path(), copy)? }
    }
    Ok(())
}

/// From saving a page to the preview saying that it has the new build.
fn prose_edit(root: &Path, page: &str) -> Result<Cost> {
    let mut server = Command::new(TREBEJO)
        .args(["serve", "--port", "0", "--root"])
        .arg(root)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut lines = server
        .stdout
        .take()
        .into_iter()
        .flat_map(|output| BufReader::new(output).lines().map_while(Result::ok));
    lines.find(|line| line.starts_with("Serving"));
    let cost = median(|| {
        // An author does not save twice in one instant.
        std::thread::sleep(Duration::from_millis(100));
        let start = Instant::now();
        fs::File::options()
            .append(true)
            .open(root.join("content").join(page))?
            .write_all(b"\nOtra frase.\n")?;
        lines.find(|line| line.starts_with("Built"));
        Ok(Cost { seconds: start.elapsed().as_secs_f64(), mebibytes: 0.0 })
    });
    server.kill()?;
    server.wait()?;
    cost
}

fn report(work: &str, cost: Cost, comparison: String) {
    let memory = if cost.mebibytes > 0.0 { format!("{:.0} MiB", cost.mebibytes) } else { String::new() };
    println!("{work:<32} {:>9.1} ms {memory:>8}  {comparison}", cost.seconds * 1000.0);
}

fn against(ours: Cost, peer: Cost) -> String {
    let (speed, memory) = (peer.seconds / ours.seconds, ours.mebibytes / peer.mebibytes);
    format!("Trebejo is {speed:.1}× faster, in {memory:.2} of the memory")
}

fn race_on_book(folder: &Path, peers: &Peers, work: &Path) -> Result<()> {
    let root = &work.join("book");
    let book = book::copy(folder, root)?;
    println!("The book has {} KB, and {} faults were left out.", book.bytes / 1000, book.paragraphs_left_out);
    let ours = || build(Path::new(TREBEJO), ["build", "--root", "--out"], root, work);
    let hugo = find(&peers.hugo).map(|hugo| {
        move || {
            // Hugo would otherwise keep the formulas that it has typeset, from one run to the next.
            let cache = format!("--cacheDir={}", tempfile::tempdir_in(work)?.keep().display());
            build(&hugo, [&cache, "--source", "--destination"], root, work)
        }
    });
    let ([cost], peer) = by_turns([&ours], hugo)?;
    report("The book", cost, String::new());
    if let Some(peer) = peer {
        report("Hugo, with `transform.ToMath`", peer, against(cost, peer));
    }
    if let Some(quarto) = find(&peers.quarto) {
        book::copy_for_quarto(root, &work.join("quarto"))?;
        let peer = run(Command::new(quarto).arg("render").arg(work.join("quarto")), "")?;
        // A run that wrote no chapter would only seem fast.
        fs::metadata(work.join("quarto/_site").join(&book.chapter.0).with_extension("html"))?;
        report("Quarto, one run", peer, against(cost, peer));
    }
    let (chapter, size) = book.chapter;
    report(
        &format!("An edit to a chapter of {} KB", size / 1000),
        prose_edit(root, &chapter)?,
        String::new(),
    );
    Ok(())
}

/// A site whose chunks are all in the cache, against the same with their code and results typed in.
fn race_on_chunks(work: &Path) -> Result<()> {
    if find(Path::new("python3")).is_none() {
        return Ok(());
    }
    let [with, without] = ["chunks", "typed"].map(|name| work.join(name));
    corpus::write_with_code(&with, true)?;
    corpus::write_with_code(&without, false)?;
    let ours = |root: &Path| build(Path::new(TREBEJO), ["build", "--root", "--out"], root, work);
    ours(&with)?;
    let ([cached, typed], _) = by_turns([&|| ours(&with), &|| ours(&without)], None::<fn() -> Result<Cost>>)?;
    let more = (cached.seconds / typed.seconds - 1.0) * 100.0;
    report("200 pages of cached chunks", cached, format!("{more:+.1} % against the same with none"));
    Ok(())
}

fn main() -> Result<()> {
    // Quarto renders nothing inside a hidden folder.
    let (peers, folder) = (Peers::parse(), tempfile::TempDir::with_prefix("trebejo-")?);
    let work = folder.path();
    let ours = |root: &Path| build(Path::new(TREBEJO), ["build", "--root", "--out"], root, work);
    println!("Medians of {RUNS} runs, on {} cores.", std::thread::available_parallelism()?);
    if let Some(book) = &peers.book {
        return race_on_book(book, &peers, work);
    }

    let out = work.join("checked");
    let on_our_site =
        |command| run(Command::new(TREBEJO).args([command, "--root", OUR_SITE, "--out"]).arg(&out), "");
    on_our_site("build")?;
    let plain = work.join("plain");
    run(
        Command::new("rustc")
            .args(["-O", "-o"])
            .arg(&plain)
            .arg(Path::new(OUR_SITE).join("src/solvers/chess/plain.rs")),
        "",
    )?;
    let ([site, check, plain], _) = by_turns(
        [&|| ours(Path::new(OUR_SITE)), &|| on_our_site("check"), &|| run(&mut Command::new(&plain), "")],
        None::<fn() -> Result<Cost>>,
    )?;
    let against_plain = |cost: Cost| format!("{:.2} of the plain solver", cost.seconds / plain.seconds);
    let census = median(|| run(Command::new(TREBEJO).args(["solve", "census", "--json"]), ""))?;
    let each = census.seconds / CENSUS;
    report("Census", census, format!("{:.1} µs a piece", each * 1e6));
    let gain = plain.seconds / PLAIN_ENDINGS / each;
    report("The plain solver, 18 endings", plain, format!("the census is {gain:.0}× faster a piece"));
    if let Some(fairygen) = find(&peers.fairygen) {
        fs::copy(fairygen.with_file_name("piecedef.ini"), work.join("piecedef.ini"))?;
        let ending = median(|| {
            run(Command::new(&fairygen).args(["-xboard", "-m", "KR.K"]).current_dir(work), "quit\n")
        })?;
        report(
            "fairygen, one ending",
            ending,
            format!("the census is {:.0}× faster a piece", ending.seconds / each),
        );
    }
    report("Our site from nothing", site, against_plain(site));
    report("`check` on our site", check, against_plain(check));
    copy_our_site(&work.join("edited"))?;
    report("A prose edit to our site", prose_edit(&work.join("edited"), "maharajah.md")?, String::new());
    corpus::write(&work.join("illustrated"), 1000, true)?;
    report("The same in 1,000 illustrated", prose_edit(&work.join("illustrated"), "p-b.md")?, String::new());

    corpus::write(&work.join("small"), 1000, false)?;
    let hugo = find(&peers.hugo).map(|hugo| {
        move || build(&hugo, ["--quiet", "--source", "--destination"], &work.join("small"), work)
    });
    let ([small], peer) = by_turns([&|| ours(&work.join("small"))], hugo)?;
    report("1,000 pages", small, String::new());
    if let Some(peer) = peer {
        report("Hugo, the same pages", peer, against(small, peer));
    }
    corpus::write(&work.join("large"), 10_000, false)?;
    let large = median(|| ours(&work.join("large")))?;
    report("10,000 pages", large, format!("{:.1}× the time of 1,000", large.seconds / small.seconds));

    race_on_chunks(work)?;
    corpus::write_large_solver(&work.join("solver"))?;
    report("16 MiB from a solver", median(|| ours(&work.join("solver")))?, String::new());
    fs::write(work.join("long.md"), corpus::text_to_audit(64 << 20))?;
    let audit = run(Command::new(TREBEJO).arg("audit").arg(work.join("long.md")), "")?;
    report("`audit` on 64 MiB, one run", audit, String::new());
    Ok(())
}
