//! Invites to a room, which a backend's transport is asked to share, and only the host can.

use crate::host::Sharing;
use crate::platform::backend::{Arrival, HttpRequest, Transport};
use std::{cell::RefCell, rc::Rc};

/// Clones share it.
#[derive(Clone, Default)]
pub(super) struct Invites(Rc<RefCell<Pending>>);

#[derive(Default)]
struct Pending {
    can_share: bool,
    links: Vec<String>,
}

impl Invites {
    pub fn set_can_share(&self, can_share: bool) {
        self.0.borrow_mut().can_share = can_share;
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.borrow_mut().links)
    }

    /// The same transport, except that what it is asked to share comes here.
    pub fn divert(&self, transport: Box<dyn Transport>) -> Box<dyn Transport> {
        Box::new(Diverted { transport, invites: self.clone(), unanswered: 0 })
    }
}

struct Diverted {
    transport: Box<dyn Transport>,
    invites: Invites,
    unanswered: u32,
}

impl Transport for Diverted {
    fn fetch(&mut self, id: u32, request: HttpRequest) {
        self.transport.fetch(id, request);
    }

    fn open(&mut self, url: &str) {
        self.transport.open(url);
    }

    fn send(&mut self, text: &str) {
        self.transport.send(text);
    }

    fn close(&mut self) {
        self.transport.close();
    }

    fn now(&self) -> f64 {
        self.transport.now()
    }

    fn share(&mut self, link: &str) {
        let mut pending = self.invites.0.borrow_mut();
        if pending.can_share {
            pending.links.push(link.into());
            self.unanswered += 1;
        } else {
            self.transport.share(link);
        }
    }

    fn take(&mut self) -> Option<Arrival> {
        if self.unanswered == 0 {
            return self.transport.take();
        }
        self.unanswered -= 1;
        Some(Arrival::Shared(Sharing::Offered))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invite_reaches_only_a_host_that_can_share() {
        let invites = Invites::default();
        let mut transport = invites.divert(crate::platform::native::transport());
        transport.share("https://example.com/?room=A");
        assert!(matches!(transport.take(), Some(Arrival::Shared(Sharing::Impossible))));
        invites.set_can_share(true);
        transport.share("https://example.com/?room=B");
        assert!(matches!(transport.take(), Some(Arrival::Shared(Sharing::Offered))));
        assert!(transport.take().is_none());
        assert_eq!(invites.take(), ["https://example.com/?room=B"]);
    }
}
