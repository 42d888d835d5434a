//! HTTP and WebSockets through URLSession. An App Clip may not open sockets of its own, and an app that uses
//! only the system's encryption needs no export papers.

use crate::host::Sharing;
use crate::platform::backend::{Arrival, HttpReply, HttpRequest, Transport};
use block2::{DynBlock, RcBlock};
use objc2::rc::{Retained, autoreleasepool};
use objc2::runtime::ProtocolObject;
use objc2::{AnyThread, DefinedClass, Message, define_class, msg_send};
use objc2_foundation::{
    NSData, NSError, NSHTTPURLResponse, NSMutableURLRequest, NSObject, NSObjectProtocol, NSString,
    NSURL, NSURLRequest, NSURLRequestCachePolicy, NSURLResponse, NSURLSession,
    NSURLSessionConfiguration, NSURLSessionDelegate, NSURLSessionTask, NSURLSessionTaskDelegate,
    NSURLSessionWebSocketCloseCode, NSURLSessionWebSocketDelegate, NSURLSessionWebSocketMessage,
    NSURLSessionWebSocketTask, ns_string,
};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

/// Bytes in the largest answer that a backend gives: a room's whole state, escaped.
const MOST_BYTES: usize = 4 << 20;

/// From the session's queue. News of a socket has its task's number, by which that of an earlier one is told apart.
type News = (Option<usize>, Arrival);

define_class!(
    // SAFETY: NSObject may be subclassed, and each method has the signature that its protocol declares.
    #[unsafe(super(NSObject))]
    #[name = "CrescentSessionDelegate"]
    #[ivars = Sender<News>]
    struct Delegate;

    unsafe impl NSObjectProtocol for Delegate {}

    unsafe impl NSURLSessionDelegate for Delegate {}

    unsafe impl NSURLSessionTaskDelegate for Delegate {
        // A token goes to the backend's own address and to no other.
        #[unsafe(method(URLSession:task:willPerformHTTPRedirection:newRequest:completionHandler:))]
        fn redirected(&self, _: &NSURLSession, _: &NSURLSessionTask, _: &NSHTTPURLResponse, _: &NSURLRequest, follow: &DynBlock<dyn Fn(*mut NSURLRequest)>) {
            follow.call((std::ptr::null_mut(),));
        }
    }

    unsafe impl NSURLSessionWebSocketDelegate for Delegate {
        #[unsafe(method(URLSession:webSocketTask:didOpenWithProtocol:))]
        fn opened(&self, _: &NSURLSession, socket: &NSURLSessionWebSocketTask, _: Option<&NSString>) {
            drop(self.ivars().send((Some(socket.taskIdentifier()), Arrival::Opened)));
            listen(socket, self.ivars().clone());
        }

        #[unsafe(method(URLSession:webSocketTask:didCloseWithCode:reason:))]
        fn closed(&self, _: &NSURLSession, socket: &NSURLSessionWebSocketTask, code: NSURLSessionWebSocketCloseCode, reason: Option<&NSData>) {
            drop(self.ivars().send((Some(socket.taskIdentifier()), closing(code, reason))));
        }
    }

    impl Delegate {
        // Only sockets come here, since requests have handlers of their own. A broken one gets no other call.
        #[unsafe(method(URLSession:task:didCompleteWithError:))]
        fn completed(&self, _: &NSURLSession, task: &NSURLSessionTask, _: Option<&NSError>) {
            drop(self.ivars().send((Some(task.taskIdentifier()), Arrival::Closed(0, String::new()))));
        }
    }
);

fn closing(code: NSURLSessionWebSocketCloseCode, reason: Option<&NSData>) -> Arrival {
    let reason = reason.map(NSData::to_vec).unwrap_or_default();
    Arrival::Closed(code.0 as u16, String::from_utf8_lossy(&reason).into_owned())
}

/// A socket hands over one message for each time that it is asked.
fn listen(socket: &NSURLSessionWebSocketTask, news: Sender<News>) {
    let same = socket.retain();
    let heard = RcBlock::new(move |message: *mut NSURLSessionWebSocketMessage, _: *mut NSError| {
        // SAFETY: it is null after an error, which the delegate hears of, and otherwise valid in this call.
        let Some(message) = (unsafe { message.as_ref() }) else { return };
        if let Some(text) = message.string() {
            drop(news.send((Some(same.taskIdentifier()), Arrival::Text(text.to_string()))));
        }
        listen(&same, news.clone());
    });
    // SAFETY: all that the block holds may be sent to another thread.
    unsafe { socket.receiveMessageWithCompletionHandler(&heard) };
}

fn reply(body: Option<&NSData>, response: Option<&NSURLResponse>) -> Option<HttpReply> {
    let response = response?.downcast_ref::<NSHTTPURLResponse>()?;
    let body = body.filter(|body| body.len() <= MOST_BYTES)?.to_vec();
    let etag = response.valueForHTTPHeaderField(ns_string!("etag")).map(|tag| tag.to_string());
    Some(HttpReply { status: response.statusCode() as u16, etag, body })
}

pub(crate) struct SessionTransport {
    session: Retained<NSURLSession>,
    news: (Sender<News>, Receiver<News>),
    /// A request's own timeout counts only silence, so each is cancelled when its time is up.
    deadlines: Vec<(Instant, Retained<NSURLSessionTask>)>,
    socket: Option<Retained<NSURLSessionWebSocketTask>>,
}

impl SessionTransport {
    pub fn new() -> Self {
        let news = channel();
        let delegate = Delegate::alloc().set_ivars(news.0.clone());
        // SAFETY: NSObject's initialiser. With no queue given, the session makes a serial one.
        let session = autoreleasepool(|_| unsafe {
            let delegate: Retained<Delegate> = msg_send![super(delegate), init];
            NSURLSession::sessionWithConfiguration_delegate_delegateQueue(
                &NSURLSessionConfiguration::ephemeralSessionConfiguration(),
                Some(ProtocolObject::from_ref(&*delegate)),
                None,
            )
        });
        Self { session, news, deadlines: Vec::new(), socket: None }
    }
}

impl Transport for SessionTransport {
    fn fetch(&mut self, id: u32, request: HttpRequest) {
        let news = self.news.0.clone();
        let answer = move |reply| drop(news.send((None, Arrival::Reply(id, reply))));
        let Some(url) = NSURL::URLWithString(&NSString::from_str(&request.url)) else {
            return answer(HttpReply::default());
        };
        let patience = Duration::from_millis(request.patience.into());
        // The driver sends its own conditions, and must see a 304.
        let asked = NSMutableURLRequest::requestWithURL_cachePolicy_timeoutInterval(
            &url,
            NSURLRequestCachePolicy::ReloadIgnoringLocalCacheData,
            patience.as_secs_f64(),
        );
        asked.setHTTPMethod(&NSString::from_str(request.method));
        asked.setHTTPShouldHandleCookies(false);
        for (name, value) in &request.headers {
            let (name, value) = (NSString::from_str(name), NSString::from_str(value));
            asked.setValue_forHTTPHeaderField(Some(&value), &name);
        }
        if !request.body.is_empty() {
            asked.setHTTPBody(Some(&NSData::with_bytes(&request.body)));
        }
        let done = RcBlock::new(
            move |body: *mut NSData, response: *mut NSURLResponse, error: *mut NSError| {
                // SAFETY: each is null, or valid in this call.
                let reply = unsafe { reply(body.as_ref(), response.as_ref()) };
                answer(reply.filter(|_| error.is_null()).unwrap_or_default());
            },
        );
        // SAFETY: all that the block holds may be sent to another thread.
        let task = unsafe { self.session.dataTaskWithRequest_completionHandler(&asked, &done) };
        task.resume();
        self.deadlines.push((Instant::now() + patience, task.into_super()));
    }

    fn open(&mut self, url: &str) {
        self.close();
        // URLSession throws on any other scheme.
        let is_socket = url.starts_with("ws://") || url.starts_with("wss://");
        let Some(url) = NSURL::URLWithString(&NSString::from_str(url)).filter(|_| is_socket) else {
            return drop(self.news.0.send((None, Arrival::Closed(0, String::new()))));
        };
        let socket = self.session.webSocketTaskWithURL(&url);
        socket.setMaximumMessageSize(MOST_BYTES as isize);
        socket.resume();
        self.socket = Some(socket);
    }

    fn send(&mut self, text: &str) {
        let Some(socket) = &self.socket else { return };
        let message = NSURLSessionWebSocketMessage::initWithString(
            NSURLSessionWebSocketMessage::alloc(),
            &NSString::from_str(text),
        );
        // SAFETY: the block holds nothing. A broken socket is reported to the delegate.
        unsafe { socket.sendMessage_completionHandler(&message, &RcBlock::new(|_| ())) };
    }

    fn close(&mut self) {
        if let Some(socket) = self.socket.take() {
            socket.cancelWithCloseCode_reason(NSURLSessionWebSocketCloseCode::NormalClosure, None);
        }
    }

    fn now(&self) -> f64 {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as f64
    }

    fn share(&mut self, _link: &str) {
        drop(self.news.0.send((None, Arrival::Shared(Sharing::Impossible))));
    }

    fn take(&mut self) -> Option<Arrival> {
        // Cancelling a task that has finished does nothing.
        for (_, late) in self.deadlines.extract_if(.., |(due, _)| *due <= Instant::now()) {
            late.cancel();
        }
        let current = self.socket.as_ref().map(|socket| socket.taskIdentifier());
        let (_, arrival) =
            self.news.1.try_iter().find(|(socket, _)| socket.is_none() || *socket == current)?;
        if matches!(arrival, Arrival::Closed(..)) {
            self.close();
        }
        Some(arrival)
    }
}

impl Drop for SessionTransport {
    /// A session lives until it is invalidated. A last save that is on its way goes on.
    fn drop(&mut self) {
        self.close();
        self.session.finishTasksAndInvalidate();
    }
}
