//! An unseen copy of the HUD in the page, for screen readers.

use super::devices::{cover, element, get, invoke};
use super::services::{Listener, Services};
use crate::host::{Assist, Description, DeviceEvent, DeviceRequest, Event, Request, Service};
use crate::math::Rect;
use crate::platform::driver::Driver;
use crate::platform::on_demand::Connect;
use js_sys::{Object, Reflect};
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::JsValue;
use web_sys::HtmlElement;

/// Fingers go through it to the canvas.
const STYLE: &str = "position:fixed;overflow:hidden;opacity:0;outline:0;pointer-events:none;";

impl Service {
    pub(crate) const DESCRIPTIONS: Connect<Services> = connect;
}

struct MirrorDriver {
    services: Services,
    root: HtmlElement,
    /// Readers announce changes to a region that was already there, so toasts share this one.
    status: HtmlElement,
    shown: Rc<RefCell<Vec<(Description, HtmlElement)>>>,
    _listeners: [Listener; 2],
}

fn connect(services: &Services) -> Box<dyn Driver> {
    let (root, status) = (element(services, "div"), element(services, "div"));
    let _ = status.set_attribute("role", "status");
    cover(&status, STYLE, Rect::new(0.0, 0.0, 1.0, 1.0));
    let shown = Rc::<RefCell<Vec<(Description, HtmlElement)>>>::default();
    let listeners =
        [("click", Assist::Activate), ("focusin", Assist::Focus)].map(|(name, action)| {
            let (services, shown) = (services.clone(), shown.clone());
            Listener::new(&root, name, move |event| {
                // It is borrowed while we move the focus ourselves, which the game already knows of.
                let (Ok(shown), target) = (shown.try_borrow(), get(&event, "target")) else {
                    return;
                };
                if let Some((known, _)) =
                    shown.iter().find(|(_, element)| target.eq(AsRef::<JsValue>::as_ref(element)))
                {
                    services.send(Event::Device(DeviceEvent::Assist { id: known.id, action }));
                }
            })
        });
    services.send(Event::Device(DeviceEvent::WantsDescriptions));
    Box::new(MirrorDriver {
        services: services.clone(),
        root,
        status,
        shown,
        _listeners: listeners,
    })
}

impl MirrorDriver {
    fn show(&self, all: &[Description]) {
        let mut shown = self.shown.borrow_mut();
        shown.retain(|(known, element)| {
            let stays = all.iter().any(|wanted| wanted.id == known.id);
            if !stays {
                element.remove();
            }
            stays
        });
        let toast = all.iter().rfind(|each| each.role == "status").map_or("", |toast| &toast.label);
        if get(&self.status, "textContent") != toast {
            self.status.set_text_content(Some(toast));
        }
        // A stick is of no use to a reader, whose gestures take the touch screen.
        let wanted = all.iter().filter(|each| !matches!(each.role, "status" | "joystick"));
        for (index, wanted) in wanted.enumerate() {
            let found = shown.iter().position(|(known, _)| known.id == wanted.id);
            if found != Some(index) {
                let entry = match found {
                    Some(found) => shown.remove(found),
                    None => (Description::default(), element(&self.services, "div")),
                };
                let _ = self.root.insert_before(&entry.1, shown.get(index).map(|next| &**next.1));
                shown.insert(index, entry);
            }
            let (known, element) = &mut shown[index];
            if known != wanted {
                update(element, known, wanted);
                known.clone_from(wanted);
            }
        }
    }
}

fn update(element: &HtmlElement, known: &Description, wanted: &Description) {
    let set = |name, value: &str| drop(element.set_attribute(name, value));
    let truth = |is: bool| if is { "true" } else { "false" };
    cover(element, STYLE, wanted.rect);
    if wanted.role == "text" {
        return element.set_text_content(Some(&wanted.label));
    }
    set("role", wanted.role);
    set("aria-label", &wanted.label);
    set("aria-disabled", truth(wanted.disabled));
    // The game moves the focus itself, so Tab must not stop here a second time.
    set("tabindex", "-1");
    element.set_text_content(Some(&wanted.text));
    match wanted.percent {
        Some(percent) if wanted.role == "switch" => set("aria-checked", truth(percent > 0)),
        Some(percent) => set("aria-valuenow", &u32::from(percent).to_string()),
        None => {}
    }
    // A game that is only preloaded must not take the focus from its host.
    let document = get(element, "ownerDocument");
    if wanted.focused && !known.focused && invoke(&document, "hasFocus", &[]) == JsValue::TRUE {
        // Otherwise the browser would scroll a host's feed back to a game that the player is leaving.
        let options = Object::new();
        let _ = Reflect::set(&options, &"preventScroll".into(), &true.into());
        invoke(element, "focus", &[options.into()]);
    }
}

impl Driver for MirrorDriver {
    fn request(&mut self, request: &Request) {
        if let Request::Device(DeviceRequest::Describe(all)) = request {
            self.show(&all.borrow());
        }
    }
}

impl Drop for MirrorDriver {
    fn drop(&mut self) {
        self.root.remove();
        self.status.remove();
    }
}
