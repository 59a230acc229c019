//! Answers the browser from the last build that could be shown, which is in memory: no request reaches the
//! disk.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{Channel, Either, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{CACHE_CONTROL, CONTENT_TYPE, HOST, HeaderValue, LOCATION};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, StatusCode, Uri};
use hyper_util::rt::TokioIo;
use serde_json::json;
use tokio::sync::watch;

use crate::cli::STACK_BYTES;
use crate::output::{Body, Output};
use crate::text::address::{self, INDEX, NOT_FOUND, is_web_page};

const EVENTS: &str = "/.trebejo-events";
const RELOAD: &str = include_str!("../../../assets/reload.js");
const EMPTY_PAGE: &str =
    "<!doctype html><html lang=\"es\"><meta charset=\"utf-8\"><title>Trebejo</title><body></body></html>";
const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

type Content = Either<Full<Bytes>, Channel<Bytes>>;
type Response = hyper::Response<Content>;

#[derive(Clone, Default)]
struct State {
    site: Option<Arc<Output>>,
    /// Names the last good build, and differs between runs of the server.
    version: u128,
    faults: Option<String>,
}

impl State {
    fn status(&self) -> String {
        json!({ "version": self.version.to_string(), "faults": self.faults }).to_string()
    }

    fn file(&self, address: &str) -> Option<&Body> {
        self.site.as_ref()?.get(address)
    }

    /// Answers a request for a file.
    /// Like most hosts, it takes `/a/b` for the folder `a/b/` or the page `a/b.html`.
    fn answer(&self, uri: &Uri) -> Response {
        let wanted = address::resolve("", uri.path()).unwrap_or_default().0;
        for address in [wanted.clone(), format!("{wanted}.html")] {
            if let Some(file) = self.file(&address) {
                return self.send(StatusCode::OK, &address, file.bytes());
            }
        }
        if self.file(&format!("{wanted}/{INDEX}")).is_some() {
            let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
            let mut response = whole(StatusCode::FOUND, PLAIN_TEXT, Vec::new());
            let location = HeaderValue::try_from(format!("/{}/{query}", address::url(&wanted)));
            response.headers_mut().extend(location.map(|location| (LOCATION, location)));
            return response;
        }
        let code =
            if self.site.is_some() { StatusCode::NOT_FOUND } else { StatusCode::INTERNAL_SERVER_ERROR };
        let page = String::from_utf8_lossy(self.file(NOT_FOUND).map_or(EMPTY_PAGE.as_bytes(), Body::bytes));
        self.send(code, NOT_FOUND, page.replacen("<head>", "<head><base href=\"/\">", 1).as_bytes())
    }

    fn send(&self, code: StatusCode, address: &str, bytes: &[u8]) -> Response {
        let kind = mime_guess::from_path(address).first_or_octet_stream();
        let kind = if kind.type_() == "text" { format!("{kind}; charset=utf-8") } else { kind.to_string() };
        if !is_web_page(address) {
            return whole(code, &kind, bytes.to_vec());
        }
        let mut html = String::from_utf8_lossy(bytes).into_owned();
        let status = self.status().replace('<', "\\u003c");
        html.insert_str(
            html.rfind("</body>").unwrap_or(html.len()),
            &format!("<script>{RELOAD}\nfollowBuilds({status}, \"{EVENTS}\");</script>"),
        );
        whole(code, &kind, html.into_bytes())
    }
}

fn response(code: StatusCode, kind: &str, content: Content) -> Response {
    let head = hyper::Response::builder().status(code).header(CONTENT_TYPE, kind);
    head.header(CACHE_CONTROL, "no-store").body(content).expect("a media type is a valid header")
}

fn whole(code: StatusCode, kind: &str, bytes: Vec<u8>) -> Response {
    response(code, kind, Either::Left(bytes.into()))
}

/// Server-sent events: the state now, and after each build.
fn events(mut states: watch::Receiver<State>) -> Response {
    let (mut sender, stream) = Channel::new(1);
    tokio::spawn(async move {
        loop {
            let event = format!("data: {}\n\n", states.borrow_and_update().status());
            if sender.send_data(event.into()).await.is_err() || states.changed().await.is_err() {
                break;
            }
        }
    });
    response(StatusCode::OK, "text/event-stream", Either::Right(stream))
}

/// Checks the `Host` header.
/// Another site could otherwise read the drafts, by pointing a name of its own at this computer.
fn is_for_localhost(request: &Request<Incoming>) -> bool {
    let Some(host) = request.headers().get(HOST) else { return true };
    matches!(host.to_str().unwrap_or_default().split(':').next(), Some("localhost" | "127.0.0.1"))
}

async fn answer(request: Request<Incoming>, states: watch::Receiver<State>) -> Result<Response, Infallible> {
    if !is_for_localhost(&request) {
        return Ok(whole(
            StatusCode::FORBIDDEN,
            PLAIN_TEXT,
            "The preview answers only to localhost.\n".into(),
        ));
    }
    if request.uri().path() == EVENTS {
        return Ok(events(states));
    }
    // A download is made when it is first asked for, which must not hold up the other requests.
    let (state, uri) = (states.borrow().clone(), request.uri().clone());
    let answered = tokio::task::spawn_blocking(move || state.answer(&uri)).await;
    Ok(answered.unwrap_or_else(|_| whole(StatusCode::INTERNAL_SERVER_ERROR, PLAIN_TEXT, Vec::new())))
}

#[derive(Default)]
pub struct Preview(watch::Sender<State>);

impl Preview {
    /// Publishes the result of a build. If `site` is `None`, the previous site is still served.
    pub fn show(&self, site: Option<Output>, faults: Option<String>) {
        self.0.send_modify(|state| {
            state.faults = faults;
            if let Some(site) = site {
                state.version = std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_micros());
                state.site = Some(Arc::new(site));
            }
        });
    }

    /// Starts answering requests, on a thread of its own.
    pub fn serve(&self, listener: std::net::TcpListener) -> std::io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_io()
            .thread_stack_size(STACK_BYTES)
            .build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let states = self.0.subscribe();
        let accept_all = async move {
            loop {
                let Ok((socket, _)) = listener.accept().await else {
                    // There may be no file descriptor left until another connection ends.
                    std::thread::sleep(Duration::from_millis(10));
                    continue;
                };
                let states = states.clone();
                let service = service_fn(move |request| answer(request, states.clone()));
                tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(socket), service));
            }
        };
        std::thread::spawn(move || runtime.block_on(accept_all));
        Ok(())
    }
}
