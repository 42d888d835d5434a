//! HTTP and WebSockets on desktops and phones. Whatever may wait does so on a thread of its own.

use crate::host::Sharing;
use crate::platform::backend::{Arrival, HttpReply, HttpRequest, PATIENCE, Transport};
use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread;
use std::time::{Duration, SystemTime};
use tungstenite::Message;
use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;

const WAIT: Duration = Duration::from_millis(PATIENCE as u64);
/// Bytes in the largest answer that a backend gives: a room's whole state, escaped.
const MOST_BYTES: usize = 4 << 20;

type WebSocket = tungstenite::WebSocket<MaybeTlsStream<TcpStream>>;

enum Socket {
    Closed,
    Opening(Receiver<WebSocket>),
    /// It does not block, so the game's own thread reads it and no message waits for another to wake.
    Open(Box<WebSocket>),
}

pub(crate) struct NativeTransport {
    agent: Option<ureq::Agent>,
    replies: (Sender<Arrival>, Receiver<Arrival>),
    socket: Socket,
}

impl NativeTransport {
    pub fn new() -> Self {
        Self { agent: None, replies: channel(), socket: Socket::Closed }
    }
}

fn agent() -> ureq::Agent {
    let config = ureq::Agent::config_builder().timeout_global(Some(WAIT));
    #[cfg(feature = "tls")]
    let config = config.tls_config(super::tls::for_http());
    // The socket cannot use a proxy, and a game that is half online is worse than one that is not.
    config.http_status_as_error(false).max_redirects(0).proxy(None).build().into()
}

fn fetch(agent: &ureq::Agent, request: HttpRequest) -> Option<HttpReply> {
    #[cfg(feature = "tls")]
    super::tls::can_reach(&request.url).then_some(())?;
    let mut builder = ureq::http::Request::builder().method(request.method).uri(request.url);
    for (name, value) in request.headers {
        builder = builder.header(name, value);
    }
    let patience = Some(Duration::from_millis(request.patience.into()));
    let mut response = match request.method {
        "GET" | "DELETE" => agent.run(builder.body(()).ok()?),
        _ => agent.run(
            agent
                .configure_request(builder.body(request.body).ok()?)
                .timeout_global(patience)
                .build(),
        ),
    }
    .ok()?;
    let etag = response.headers().get("etag").and_then(|tag| tag.to_str().ok()).map(str::to_owned);
    let body = response.body_mut().with_config().limit(MOST_BYTES as u64).read_to_vec().ok()?;
    Some(HttpReply { status: response.status().as_u16(), etag, body })
}

fn connect(url: &str) -> Option<WebSocket> {
    #[cfg(feature = "tls")]
    super::tls::can_reach(url).then_some(())?;
    let request = url.into_client_request().ok()?;
    let port = request.uri().port_u16().unwrap_or(if url.starts_with("wss:") { 443 } else { 80 });
    let stream = (request.uri().host()?.trim_matches(['[', ']']), port)
        .to_socket_addrs()
        .ok()?
        .find_map(|address| TcpStream::connect_timeout(&address, WAIT / 2).ok())?;
    stream.set_nodelay(true).ok()?;
    stream.set_read_timeout(Some(WAIT)).ok()?;
    let same_stream = stream.try_clone().ok()?;
    // tungstenite zeroes its whole read buffer at each try, and there is one in every frame.
    let config = WebSocketConfig::default()
        .read_buffer_size(4096)
        .max_message_size(Some(MOST_BYTES))
        .max_write_buffer_size(MOST_BYTES);
    #[cfg(feature = "tls")]
    let opened = tungstenite::client_tls_with_config(
        request,
        stream,
        Some(config),
        Some(super::tls::for_sockets()?),
    );
    #[cfg(not(feature = "tls"))]
    let opened = tungstenite::client::client_with_config(
        request,
        MaybeTlsStream::Plain(stream),
        Some(config),
    );
    let (socket, _) = opened.ok()?;
    same_stream.set_nonblocking(true).ok()?;
    Some(socket)
}

fn would_block(error: &tungstenite::Error) -> bool {
    matches!(error, tungstenite::Error::Io(error) if error.kind() == ErrorKind::WouldBlock)
}

impl Transport for NativeTransport {
    fn fetch(&mut self, id: u32, request: HttpRequest) {
        let (agent, replies) =
            (self.agent.get_or_insert_with(agent).clone(), self.replies.0.clone());
        thread::spawn(move || {
            // Whatever happens, the request is answered.
            let reply = catch_unwind(AssertUnwindSafe(|| fetch(&agent, request)));
            drop(replies.send(Arrival::Reply(id, reply.ok().flatten().unwrap_or_default())));
        });
    }

    fn open(&mut self, url: &str) {
        let ((give, opened), url) = (channel(), url.to_owned());
        thread::spawn(move || connect(&url).map(|socket| drop(give.send(socket))));
        self.socket = Socket::Opening(opened);
    }

    fn send(&mut self, text: &str) {
        if let Socket::Open(socket) = &mut self.socket {
            // What cannot go yet is buffered, and a broken socket shows at the next read.
            drop(socket.send(Message::text(text)));
        }
    }

    fn close(&mut self) {
        if let Socket::Open(mut socket) = std::mem::replace(&mut self.socket, Socket::Closed) {
            drop(socket.close(None));
        }
    }

    fn now(&self) -> f64 {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as f64
    }

    fn share(&mut self, _link: &str) {
        drop(self.replies.0.send(Arrival::Shared(Sharing::Impossible)));
    }

    fn take(&mut self) -> Option<Arrival> {
        if let Ok(reply) = self.replies.1.try_recv() {
            return Some(reply);
        }
        let broken = Some(Arrival::Closed(0, String::new()));
        match &mut self.socket {
            Socket::Closed => None,
            Socket::Opening(opened) => match opened.try_recv() {
                Ok(socket) => {
                    self.socket = Socket::Open(Box::new(socket));
                    Some(Arrival::Opened)
                }
                Err(TryRecvError::Empty) => None,
                Err(TryRecvError::Disconnected) => broken,
            },
            Socket::Open(socket) => loop {
                drop(socket.flush());
                break match socket.read() {
                    Ok(Message::Text(text)) => Some(Arrival::Text(text.as_str().to_owned())),
                    Ok(Message::Close(Some(frame))) => {
                        Some(Arrival::Closed(frame.code.into(), frame.reason.as_str().to_owned()))
                    }
                    Ok(Message::Close(None)) => broken,
                    Ok(_) => continue,
                    Err(error) if would_block(&error) => None,
                    Err(_) => broken,
                };
            },
        }
    }
}
