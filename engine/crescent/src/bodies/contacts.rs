use super::Body2dId;
use crate::math::Vec2;

/// Two bodies that met in the last step, seen from one of them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact2d {
    /// The one that it is seen from.
    pub body: Body2dId,
    /// The one that it met.
    pub other: Body2dId,
    /// From `other` toward `body`. Its Y is below 0 when `body` came down on it.
    pub normal: Vec2,
    /// Whether they had not met in the step before.
    pub began: bool,
}

impl Contact2d {
    fn pair(&self) -> (Body2dId, Body2dId) {
        (self.body, self.other)
    }
}

/// The lists of contacts hold each from both sides, in order of their pairs.
#[derive(Default)]
pub(super) struct Contacts {
    pub now: Vec<Contact2d>,
    before: Vec<Contact2d>,
    pub ended: Vec<Contact2d>,
    /// What this step has found so far: each pair, with the place of its normal in `normals`.
    found: Vec<((Body2dId, Body2dId), u32)>,
    normals: Vec<Vec2>,
    /// No time passed in the last step, so `now` is no news.
    pub are_old: bool,
}

impl Contacts {
    pub fn add(&mut self, body: Body2dId, other: Body2dId, normal: Vec2) {
        debug_assert!(body != other, "a body does not meet itself");
        let place = self.normals.len() as u32;
        self.found.extend([((body, other), place), ((other, body), place + 1)]);
        self.normals.extend([normal, -normal]);
    }

    pub fn end_step(&mut self) {
        std::mem::swap(&mut self.now, &mut self.before);
        // A pair that met twice keeps its first normal, since places rise through the step.
        self.found.sort_unstable();
        self.found.dedup_by_key(|(pair, _)| *pair);
        let contact = |((body, other), place): ((_, _), u32)| Contact2d {
            body,
            other,
            normal: self.normals[place as usize],
            began: true,
        };
        self.now.clear();
        self.now.extend(self.found.drain(..).map(contact));
        self.normals.clear();
        self.are_old = false;
        self.ended.clear();
        // Both lists are in order, so one pass tells new contacts from lasting and ended ones.
        debug_assert!(self.before.is_sorted_by_key(Contact2d::pair));
        let mut now = self.now.iter_mut().peekable();
        for old in &self.before {
            while now.next_if(|new| new.pair() < old.pair()).is_some() {}
            match now.next_if(|new| new.pair() == old.pair()) {
                Some(lasting) => lasting.began = false,
                None => self.ended.push(Contact2d { began: false, ..*old }),
            }
        }
    }

    /// The part of one of its lists that is seen from a body.
    pub fn of<'a>(&self, list: &'a [Contact2d], body: Body2dId) -> &'a [Contact2d] {
        let list = if self.are_old {
            &[]
        } else {
            &list[list.partition_point(|contact| contact.body < body)..]
        };
        &list[..list.partition_point(|contact| contact.body == body)]
    }
}
