//! The browser's own `fetch` and `WebSocket`. Only a game with a `backend_url` carries this.

use super::services::{Listener, Services};
use crate::host::Launch;
use crate::platform::backend::{Arrival, BackendDriver, HttpReply, HttpRequest, Transport};
use crate::platform::driver::Driver;
use js_sys::{Promise, Uint8Array};
use std::{cell::RefCell, collections::VecDeque, rc::Rc};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{CloseEvent, Headers, MessageEvent, RequestInit, Response, WebSocket};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = location, js_name = href)]
    static PAGE_ADDRESS: JsValue;
    #[wasm_bindgen(js_name = fetch)]
    fn start_fetch(url: &str, options: &RequestInit) -> Promise;
    #[wasm_bindgen(js_namespace = AbortSignal, js_name = timeout)]
    fn abort_after(milliseconds: u32) -> JsValue;
}

pub(super) type NewDriver = fn(&Services, &mut Launch) -> Option<Box<dyn Driver>>;

pub(super) fn backend_driver(services: &Services, launch: &mut Launch) -> Option<Box<dyn Driver>> {
    let url = services.catalog.backend_url.as_ref()?;
    launch.has_backend = true;
    // With no shell to give links, the page's own address is what invites lead to.
    if launch.launch_link.is_none() && web_sys::window()?.top().ok()? == web_sys::window() {
        launch.launch_link = PAGE_ADDRESS.with(JsValue::as_string);
    }
    let mail = Mail { services: services.clone(), arrivals: Rc::default() };
    let (transport, shelf) = (WebTransport { mail, socket: None }, services.page.shelf());
    Some(Box::new(BackendDriver::new(url, Box::new(transport), Box::new(shelf))))
}

#[derive(Clone)]
struct Mail {
    services: Services,
    arrivals: Rc<RefCell<VecDeque<Arrival>>>,
}

impl Mail {
    fn post(&self, arrival: Arrival) {
        self.arrivals.borrow_mut().push_back(arrival);
        self.services.wake();
    }
}

struct WebTransport {
    mail: Mail,
    socket: Option<(WebSocket, [Listener; 3])>,
}

async fn fetch(request: HttpRequest) -> Result<HttpReply, JsValue> {
    let (options, headers) = (RequestInit::new(), Headers::new()?);
    request.headers.iter().try_for_each(|(name, value)| headers.set(name, value))?;
    options.set_method(request.method);
    options.set_headers(&headers);
    if !request.body.is_empty() {
        options.set_body(&Uint8Array::from(&request.body[..]));
    }
    js_sys::Reflect::set(&options, &"signal".into(), &abort_after(request.patience))?;
    // So that a save outlasts its page. A browser allows 64 KiB of such bodies at once.
    let outlasts_page = request.method != "GET" && request.body.len() <= 16 * 1024;
    js_sys::Reflect::set(&options, &"keepalive".into(), &outlasts_page.into())?;
    let response: Response =
        JsFuture::from(start_fetch(&request.url, &options)).await?.unchecked_into();
    let body = Uint8Array::new(&JsFuture::from(response.array_buffer()?).await?).to_vec();
    Ok(HttpReply { status: response.status(), etag: response.headers().get("ETag")?, body })
}

impl Transport for WebTransport {
    fn fetch(&mut self, id: u32, request: HttpRequest) {
        let mail = self.mail.clone();
        spawn_local(async move {
            mail.post(Arrival::Reply(id, fetch(request).await.unwrap_or_default()));
        });
    }

    fn open(&mut self, url: &str) {
        self.close();
        let Ok(socket) = WebSocket::new(url) else {
            return self.mail.post(Arrival::Closed(0, String::new()));
        };
        let listen = |name, arrival: fn(&web_sys::Event) -> Arrival| {
            let mail = self.mail.clone();
            Listener::new(&socket, name, move |event| mail.post(arrival(&event)))
        };
        let listeners = [
            listen("open", |_| Arrival::Opened),
            listen("message", |event| {
                let data = event.unchecked_ref::<MessageEvent>().data();
                Arrival::Text(data.as_string().unwrap_or_default())
            }),
            listen("close", |event| {
                let event = event.unchecked_ref::<CloseEvent>();
                Arrival::Closed(event.code(), event.reason())
            }),
        ];
        self.socket = Some((socket, listeners));
    }

    fn send(&mut self, text: &str) {
        if let Some((socket, _)) = &self.socket
            && socket.ready_state() == WebSocket::OPEN
        {
            drop(socket.send_with_str(text));
        }
    }

    fn close(&mut self) {
        if let Some((socket, _)) = self.socket.take() {
            drop(socket.close());
        }
        self.mail.arrivals.borrow_mut().retain(|arrival| matches!(arrival, Arrival::Reply(..)));
    }

    fn now(&self) -> f64 {
        js_sys::Date::now()
    }

    fn share(&mut self, link: &str) {
        let (mail, sharing) = (self.mail.clone(), self.mail.services.page.host().pass_on("", link));
        spawn_local(async move {
            let place = JsFuture::from(sharing).await.ok().and_then(|place| place.as_f64());
            mail.post(Arrival::Shared(super::exports::sharing(
                place.map_or(u32::MAX, |place| place as u32),
            )));
        });
    }

    fn take(&mut self) -> Option<Arrival> {
        self.mail.arrivals.borrow_mut().pop_front()
    }
}
