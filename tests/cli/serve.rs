use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::fixture::Site;

struct Server {
    process: Child,
    address: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Server {
    fn start(site: &Site) -> Server {
        let mut process =
            site.command("serve --port 0").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let address =
            lines.find_map(|line| Some(line.split_once("http://")?.1.split('/').next()?.to_owned())).unwrap();
        Server { process, address }
    }

    fn ask(&self, path: &str, host: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        // Only so that a broken server fails the test instead of hanging it.
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        stream
    }

    fn get(&self, path: &str) -> String {
        let mut answer = String::new();
        self.ask(path, "localhost").read_to_string(&mut answer).unwrap();
        answer
    }
}

#[test]
fn an_edit_is_announced_a_typed_number_is_marked_and_another_fault_keeps_the_last_site() {
    let site = Site::saying("Primera");
    let server = Server::start(&site);
    assert!(server.address.starts_with("127.0.0.1:"));
    let mut events = BufReader::new(server.ask("/.trebejo-events", "localhost"))
        .lines()
        .map(Result::unwrap)
        .filter(|line| line.starts_with("data:"))
        .take(20);
    events.next().unwrap();

    site.put("content/a.md", "Segunda");
    assert!(events.any(|_| server.get("/a.html").contains("Segunda")));
    // An editor saves by renaming, so the page is never seen empty.
    site.put("content/a.md.tmp", "Son 35");
    std::fs::rename(site.path("content/a.md.tmp"), site.path("content/a.md")).unwrap();
    assert!(events.any(|event| event.contains("«35» has no origin")));
    assert!(server.get("/a.html").contains(r#"data-refused="">35<"#));
    site.put("content/a.md.tmp", "{{ nada }}");
    std::fs::rename(site.path("content/a.md.tmp"), site.path("content/a.md")).unwrap();
    assert!(events.any(|event| event.contains("unknown name")));
    assert!(server.get("/a.html").contains(">35<"));
    assert!(!site.path("dist").exists());
}

#[test]
fn nothing_outside_the_output_is_served() {
    let site = Site::saying("Hola")
        .with("secreto.txt", "contraseña")
        .with("content/año.md", "+++\ndraft = true\n+++\nBorrador");
    let server = Server::start(&site);
    assert!(
        server.get("/").starts_with("HTTP/1.1 200") && server.get("/a%C3%B1o.html?x").contains("Borrador")
    );
    for path in ["/../secreto.txt", "/%2e%2e/secreto.txt", "/secreto.txt", "/content/a.md", "/a.md"] {
        assert!(server.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
    assert!(BufReader::new(server.ask("/", "example.org")).lines().next().unwrap().unwrap().contains("403"));
}

#[test]
fn a_taken_port_is_said_to_be() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    Site::saying("Hola")
        .run(&format!("serve --port {}", taken.local_addr().unwrap().port()))
        .fails(&["is taken", "--port"]);
}

#[test]
fn addresses_are_answered_as_a_host_would_and_the_missing_page_stays_in_the_preview() {
    let site = Site::saying("Hola")
        .with("content/site.toml", "base_url = 'https://example.org/blog/'")
        .with("content/año/b/index.md", "Dentro");
    let server = Server::start(&site);
    let moved = server.get("/a%C3%B1o/b?x=1");
    assert!(moved.starts_with("HTTP/1.1 302") && moved.contains("location: /a%C3%B1o/b/?x=1\r\n"), "{moved}");
    assert!(server.get("/a").contains("Hola"));
    let missing = server.get("/x/y/z");
    assert!(missing.starts_with("HTTP/1.1 404") && missing.contains(r#"<base href="/">"#));
    assert!(!missing.contains("href=\"https://example.org/blog/css") && missing.contains("href=\"css/"));
}

#[test]
#[cfg(unix)]
fn what_a_solver_does_to_the_folder_sets_off_at_most_one_more_build() {
    let script = "mkdir -p tmp$$/a; touch tmp$$/a/b; rm -r tmp$$; echo >> veces; cat n";
    let site = Site::saying("{{ mio }}")
        .with("n", "41")
        .with("content/site.toml", format!("[solvers.mio]\ncommand = ['sh', '-c', '{script}']"));
    let server = Server::start(&site);
    let mut events = BufReader::new(server.ask("/.trebejo-events", "localhost")).lines().take(200);
    for word in ["Uno", "Otro", "Más", "Fin"] {
        site.put("content/a.md", format!("{word} {{{{ mio }}}}"));
        assert!(events.any(|_| server.get("/a.html").contains(word)));
    }
    assert_eq!(site.read("veces").lines().count(), 2);
}

#[test]
#[cfg(unix)]
fn an_edit_is_not_lost_during_the_build_that_a_solver_has_set_off() {
    // Its second run makes the edit, which is then sure to fall inside that build.
    let script = "echo >> veces; if [ $(wc -l < veces) -eq 2 ]; then echo Luego > static/b.txt; fi; echo 41";
    let site = Site::saying("{{ mio }}")
        .with("static/b.txt", "Antes")
        .with("content/site.toml", format!("[solvers.mio]\ncommand = ['sh', '-c', '{script}']"));
    let server = Server::start(&site);
    let mut events = BufReader::new(server.ask("/.trebejo-events", "localhost")).lines().take(50);
    assert!(events.any(|_| server.get("/b.txt").contains("Luego")));
}

#[test]
#[cfg(unix)]
fn a_file_that_is_saved_during_two_builds_in_a_row_is_not_taken_for_a_solver_s() {
    // Its second and third runs make the saves, after they have read the file.
    let script = "cat dato; echo >> .veces; n=$(wc -l < .veces); if [ $n -eq 2 -o $n -eq 3 ]; then echo 4$n > dato; fi";
    let site = Site::saying("Vale {{ mio }}.")
        .with("dato", "41")
        .with("content/site.toml", format!("[solvers.mio]\ncommand = ['sh', '-c', '{script}']"));
    let server = Server::start(&site);
    let mut events = BufReader::new(server.ask("/.trebejo-events", "localhost")).lines().take(50);
    site.put("content/data/otro.toml", "a = 1");
    assert!(events.any(|_| server.get("/a.html").contains(">43<")));
}

#[test]
#[cfg(unix)]
fn a_file_that_a_solver_names_is_watched_wherever_it_is() {
    let site = Site::saying("{{ mio }}")
        .with("target/release/n", "41")
        .with("content/site.toml", "solvers.mio.command = ['cat', 'target/release/n']");
    let server = Server::start(&site);
    let mut events = BufReader::new(server.ask("/.trebejo-events", "localhost")).lines().take(50);
    site.put("target/release/n", "42");
    assert!(events.any(|_| server.get("/a.html").contains(">42<")));
}

#[test]
#[cfg(unix)]
fn a_solver_that_declares_its_inputs_runs_again_only_for_those() {
    let settings =
        "[solvers.mio]\ncommand = ['sh', '-c', 'echo >> .veces; cat datos/n']\ninputs = ['datos/*']";
    let site = Site::saying("Es {{ mio }}").with("datos/n", "41").with("content/site.toml", settings);
    let server = Server::start(&site);
    let mut events = BufReader::new(server.ask("/.trebejo-events", "localhost")).lines().take(200);
    site.put("content/foto.txt", "Foto");
    assert!(events.any(|_| server.get("/foto.txt").contains("Foto")));
    assert_eq!(site.read(".veces").lines().count(), 1);
    site.put("datos/n.tmp", "43");
    std::fs::rename(site.path("datos/n.tmp"), site.path("datos/n")).unwrap();
    assert!(events.any(|_| server.get("/a.html").contains(">43<")));
}
