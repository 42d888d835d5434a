//! Putting another world in the place of a running game's.

use super::{Instance, Status};
use crate::audio::Audio;
use crate::error::Result;
use crate::game::session::Session;
use crate::game::{Context, Piece};
use crate::host::{Date, Launch, NetRequest, Request, RoomRequest};
use crate::net::runs::RunState;
use crate::net::{Account, Leaderboards, Link, LocalPlayer, Room, Saves};
use crate::scene::Viewpoint;
use std::any::Any;

impl Instance {
    pub fn world(&mut self) -> Option<&mut Context> {
        self.session.as_mut().map(|session| &mut session.cx)
    }

    /// The HUD and the 2D layer stay, since they are declared anew in each frame.
    pub(in crate::game) fn replace_world(&mut self, make: impl FnOnce(Session) -> Result<Session>) {
        let Some(mut old) = self.session.take() else { return };
        #[cfg(draws)]
        self.view.passes.append(&mut old.cx.passes);
        crate::game::toasts::forget(&mut self.view, &mut old.cx);
        match make(old) {
            Ok(session) => self.session = Some(session),
            Err(error) => {
                self.outbox.send(Request::Failed(error.to_string()));
                self.status = Status::Failed(error);
            }
        }
        self.viewpoint = Viewpoint::new(self.view.witness.clone());
        self.view.stage_shake = Default::default();
        #[cfg(draws)]
        {
            self.renderer.iter_mut().for_each(crate::render::Renderer::forget_world);
            // Every world asks for its passes again.
            for kind in std::mem::take(&mut self.view.passes) {
                if self.view.passes.iter().all(|kept| kept.layer != kind.layer) {
                    self.view.passes.push(kind);
                }
            }
        }
    }

    /// Empties the device's storage, and starts the game as it would for a new player.
    pub(in crate::game) fn start_as_newcomer(&mut self) {
        // What the last step saved or sent must not bring the old player back.
        self.outbox.retain(|request| {
            !matches!(request, Request::Net(NetRequest::Call(_) | NetRequest::Store { .. }))
        });
        self.outbox.send(Request::Net(NetRequest::Room(RoomRequest::Leave)));
        self.outbox.send(Request::Net(NetRequest::Wipe));
        self.replace_world(|Session { start, mut cx, .. }| {
            cx.launch.stored.clear();
            let (seed, date) = (cx.random().bits(), cx.date());
            Session::start(start, cx.empty_world(seed, date))
        });
    }
}

impl Context {
    /// A world for a run, which has all that belongs to the player and not to the game.
    pub(in crate::game) fn successor(mut self, seed: u64, date: Date) -> Self {
        let mut cx = self.empty_world(seed, date);
        cx.take_piece::<Link>(&mut self, Piece::Link);
        cx.take_piece::<LocalPlayer>(&mut self, Piece::Link);
        cx.take_piece::<Saves>(&mut self, Piece::Saves);
        cx.take_piece::<Leaderboards>(&mut self, Piece::Leaderboards);
        cx.take_piece::<Room>(&mut self, Piece::Room);
        cx.take_piece::<RunState>(&mut self, Piece::Runs);
        cx.take_piece::<Account>(&mut self, Piece::Account);
        cx
    }

    /// It takes this one's host and mixer.
    fn empty_world(&mut self, seed: u64, date: Date) -> Self {
        let (active, launch_link) = (self.shell.active, self.shell.launch_link.clone());
        let stored = std::mem::take(&mut self.launch.stored);
        let launch = Launch { seed, date, active, launch_link, stored, ..self.launch.clone() };
        let mut cx = Self::new(launch, self.assets.share(), self.outbox.clone());
        cx.earlier_steps = self.lifetime_steps();
        cx.sources = self.sources;
        std::mem::swap(&mut cx.host, &mut self.host);
        cx.take_piece::<Audio>(self, Piece::Audio);
        if let Some(audio) = cx.pieces.get_mut::<Audio>() {
            audio.hand_over();
        }
        cx
    }

    /// Moves a piece here with its hooks, if the other world has it.
    pub(in crate::game) fn take_piece<T: Any>(&mut self, other: &mut Self, name: Piece) {
        if let Some(piece) = other.pieces.take::<T>() {
            self.pieces.insert(piece);
            self.hooks.copy(name, &other.hooks);
        }
    }
}
