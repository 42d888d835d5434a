use super::contacts::Contacts;
use super::index::Index;
use super::motion::Moving;
use super::solids::{Obstacle, Probe, Solids};
use super::sweep::swept_area;
use super::{Body2d, Body2dId, Contact2d, Touching2d};
use crate::collections::{Digest, Handle, Slots};
use crate::host::Outbox;
use crate::math::{Rect, Vec2, vec2};
use crate::physics::BodyKind;
use std::ops;

pub(super) struct Entry {
    pub body: Body2d,
    /// Where the last step found it.
    pub last: Vec2,
    /// Where the last step left it. If it is elsewhere, the game has moved it since.
    settled: Vec2,
    pub touching: Touching2d,
}

/// The 2D bodies; see [`Context::bodies`](crate::Context::bodies). They move after each `Game::step`, so the next one
/// reads what they met.
///
/// Index it by a [`Body2dId`] to read or change a body. A removed body's id finds a spare one, with a warning.
pub struct Bodies2d {
    pub(super) entries: Slots<Body2dId, Entry>,
    gravity: Vec2,
    pub(super) solids: Solids,
    pub(super) contacts: Contacts,
    /// Each body with the area that it crossed in the last step, in the order of `index`.
    pub(super) everyone: Vec<(Body2dId, Body2d, Rect)>,
    pub(super) index: Index,
    /// Room to work in, so that a step allocates nothing.
    pub(super) pairs: Vec<[Body2dId; 2]>,
    /// Whether `solids` and `index` are behind the bodies.
    solids_are_stale: bool,
    index_is_stale: bool,
    /// The body that the game may be changing, as it was.
    lent: Option<(Body2dId, Body2d)>,
    /// What a removed body's id indexes, in place of a panic.
    spare: Body2d,
    pub(super) outbox: Outbox,
}

impl Bodies2d {
    pub(crate) fn new(outbox: Outbox) -> Self {
        Self {
            entries: Slots::default(),
            gravity: vec2(0.0, 900.0),
            solids: Solids::default(),
            contacts: Contacts::default(),
            everyone: Vec::new(),
            index: Index::default(),
            pairs: Vec::new(),
            solids_are_stale: true,
            index_is_stale: true,
            lent: None,
            spare: Body2d::default(),
            outbox,
        }
    }

    /// Adds a body. A dynamic one that is put inside something solid moves to a free place nearby.
    pub fn add(&mut self, body: Body2d) -> Body2dId {
        self.changed();
        self.entries.insert(Entry {
            body,
            last: body.position,
            settled: body.position,
            touching: Touching2d::default(),
        })
    }

    /// Removes a body, if it is still there.
    pub fn remove(&mut self, id: Body2dId) {
        self.changed();
        self.entries.remove(id);
    }

    /// A body, unless it has been removed.
    pub fn get(&self, id: Body2dId) -> Option<&Body2d> {
        self.entries.get(id).map(|entry| &entry.body)
    }

    /// Every body.
    pub fn iter(&self) -> impl Iterator<Item = (Body2dId, &Body2d)> {
        self.entries.iter().map(|(id, entry)| (id, &entry.body))
    }

    /// Stage units a second that bodies gain each second. It starts at 900 downward; a game seen from above wants none.
    pub fn set_gravity(&mut self, gravity: Vec2) {
        match Body2d::default().velocity(gravity).is_sane() {
            true => self.gravity = gravity,
            false => self.outbox.warn("2D gravity must be finite, so it stays as it was"),
        }
    }

    /// What [`Bodies2d::set_gravity`] has set.
    pub fn gravity(&self) -> Vec2 {
        self.gravity
    }

    /// The sides on which a body was stopped in the last step.
    pub fn touching(&self, id: Body2dId) -> Touching2d {
        self.entries.get(id).map(|entry| entry.touching).unwrap_or_default()
    }

    /// The bodies that this one met in the last step.
    pub fn contacts(&self, id: Body2dId) -> &[Contact2d] {
        self.contacts.of(&self.contacts.now, id)
    }

    /// How this body met that one in the last step, if it did.
    pub fn contact(&self, id: Body2dId, other: Body2dId) -> Option<Contact2d> {
        self.contacts(id).iter().copied().find(|contact| contact.other == other)
    }

    /// The bodies that this one parted from in the last step.
    pub fn partings(&self, id: Body2dId) -> &[Contact2d] {
        self.contacts.of(&self.contacts.ended, id)
    }

    pub(super) fn changed(&mut self) {
        self.solids_are_stale = true;
        self.index_is_stale = true;
    }

    /// Brings what queries search up to date.
    pub(super) fn catch_up(&mut self) {
        self.catch_up_solids();
        if self.index_is_stale {
            self.index_everyone();
        }
    }

    /// Steering a body moves nothing, so a crowd that each casts a ray and then turns shares one index.
    fn take_back(&mut self) {
        if let Some((id, was)) = self.lent.take()
            && self.get(id).is_some_and(|now| now.velocity(was.velocity).drops(was.drops) != was)
        {
            self.changed();
        }
    }

    pub(super) fn catch_up_solids(&mut self) {
        self.take_back();
        if self.solids_are_stale {
            self.gather_solids();
        }
    }

    fn gather_solids(&mut self) {
        let solid = self
            .entries
            .iter()
            .filter(|(_, Entry { body, .. })| !body.is_dynamic() && !body.sensor && body.is_sane());
        self.solids
            .set_bodies(solid.map(|(id, entry)| Obstacle::new(id, entry.body, entry.motion())));
        self.solids_are_stale = false;
    }

    pub(super) fn index_everyone(&mut self) {
        let sane = self.entries.iter().filter(|(_, entry)| entry.body.is_sane());
        self.everyone.clear();
        self.everyone.extend(sane.map(|(id, it)| {
            (id, it.body, swept_area(it.body.form(), it.body.position, -it.motion()))
        }));
        self.index.fill(self.everyone.iter().map(|&(_, _, area)| area));
        self.index_is_stale = false;
    }

    pub(super) fn shove(&mut self, id: Body2dId, motion: Vec2) -> Vec2 {
        let Some(Entry { body, touching, settled, .. }) = self.entries.get_mut(id) else {
            return Vec2::ZERO;
        };
        let solids = &self.solids;
        let contacts = &mut self.contacts;
        let probe = Probe::of(body);
        let moved = Moving { solids, contacts, id, body, touching, probe }.shove(motion);
        *settled = body.position;
        moved
    }

    pub(crate) fn step(&mut self, dt: f32) {
        for (_, entry) in self.entries.iter_mut() {
            entry.begin_step(dt, &self.outbox);
        }
        // The game's step goes on in a pause, and must not see one contact again and again.
        if dt == 0.0 {
            self.contacts.are_old = true;
            return;
        }
        self.gather_solids();
        for (id, Entry { body, touching, settled, .. }) in
            self.entries.iter_mut().filter(|(_, it)| it.body.is_dynamic())
        {
            let solids = &self.solids;
            let contacts = &mut self.contacts;
            let probe = Probe::of(body);
            Moving { solids, contacts, id, body, touching, probe }.step(self.gravity, dt);
            *settled = body.position;
        }
        self.meet_in_pairs(self.gravity, dt);
        self.contacts.end_step();
        self.index_is_stale = true;
    }

    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.solids = Solids::default();
        self.contacts = Contacts::default();
        self.changed();
    }

    pub(crate) fn digest(&self, digest: &mut Digest) {
        for (id, Entry { body, .. }) in self.entries.iter() {
            digest.word(id.bits());
            digest.floats(&[body.position.x, body.position.y, body.velocity.x, body.velocity.y]);
        }
    }

    fn warn_of_removed(&self) {
        self.outbox.warn("a 2D body is used after it was removed; drop its id, or ask with `get`");
    }

    /// Where a body was before the last step, and where it is.
    pub(crate) fn trail(&self, id: Body2dId) -> Option<[Vec2; 2]> {
        let entry = self.entries.get(id)?;
        Some([
            if entry.is_settled() { entry.last } else { entry.body.position },
            entry.body.position,
        ])
    }
}

impl Entry {
    fn is_settled(&self) -> bool {
        self.settled == self.body.position
    }

    fn motion(&self) -> Vec2 {
        if self.is_settled() { self.body.position - self.last } else { Vec2::ZERO }
    }

    #[inline]
    fn begin_step(&mut self, dt: f32, outbox: &Outbox) {
        if !self.body.is_sane() {
            outbox.warn("a 2D body has a number that is NaN or over ten million, so it is fixed where it was and meets nothing");
            let none = crate::physics::CollisionLayers::NONE;
            let stopped = Body2d::default().kind(BodyKind::Fixed).layers(none).collides_with(none);
            self.body =
                Some(stopped.position(self.last)).filter(Body2d::is_sane).unwrap_or(stopped);
        }
        debug_assert!(self.body.is_sane());
        // The game has put it somewhere else, away from what it stood on.
        if !self.is_settled() {
            self.touching = Touching2d::default();
        }
        self.last = self.body.position;
        if self.body.kind == BodyKind::Kinematic {
            self.body.position += self.body.velocity * dt;
        }
        self.settled = self.body.position;
    }
}

impl ops::Index<Body2dId> for Bodies2d {
    type Output = Body2d;

    fn index(&self, id: Body2dId) -> &Body2d {
        self.get(id).unwrap_or_else(|| {
            self.warn_of_removed();
            &self.spare
        })
    }
}

impl ops::IndexMut<Body2dId> for Bodies2d {
    fn index_mut(&mut self, id: Body2dId) -> &mut Body2d {
        self.take_back();
        match self.get(id) {
            Some(&body) => self.lent = Some((id, body)),
            None => self.warn_of_removed(),
        }
        self.entries.get_mut(id).map_or(&mut self.spare, |entry| &mut entry.body)
    }
}

/// The bodies as a frame shows them, between the last two steps; see [`Frame::bodies`](crate::Frame::bodies).
#[derive(Clone, Copy)]
pub struct DrawnBodies<'a> {
    pub(crate) bodies: Option<&'a Bodies2d>,
    pub(crate) blend: f32,
}

impl<'a> DrawnBodies<'a> {
    /// A body as the last step left it, unless it has been removed.
    pub fn get(self, id: Body2dId) -> Option<&'a Body2d> {
        self.bodies?.get(id)
    }

    /// Where to draw a body's middle. A removed one is far out of sight.
    pub fn position(self, id: Body2dId) -> Vec2 {
        let trail = self.bodies.and_then(|bodies| bodies.trail(id));
        trail.map_or(Vec2::splat(-1e9), |[last, now]| last.lerp(now, self.blend))
    }

    /// Where to draw the middle of a body's bottom edge, for a sprite that is anchored at its feet.
    pub fn feet(self, id: Body2dId) -> Vec2 {
        self.position(id) + vec2(0.0, self.rect(id).height() / 2.0)
    }

    /// The rectangle to draw a body in.
    pub fn rect(self, id: Body2dId) -> Rect {
        Rect::centered(
            self.position(id),
            self.get(id).map_or(Vec2::ZERO, |body| body.form().half * 2.0),
        )
    }
}
