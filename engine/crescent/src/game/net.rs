use super::Piece;
use super::{Context, Frame};
use crate::host::{Event, NetSignal, Signal};
use crate::net::{Leaderboards, Link, LocalPlayer, Room, Saves, queue_signal};

impl<'a> Frame<'a> {
    /// The room as the last step left it, once the game has used [`Context::room`].
    pub fn room(&self) -> Option<&'a Room> {
        self.cx.pieces.get()
    }
}

impl Context {
    /// Values that outlast a run of the game. They can be loaded in `start`.
    pub fn saves(&mut self) -> &mut Saves {
        self.piece(install_saves)
    }

    /// Best scores, of this player and of everyone.
    pub fn leaderboards(&mut self) -> &mut Leaderboards {
        self.piece(install_leaderboards);
        let (boards, player) =
            self.pieces.pair::<Leaderboards, LocalPlayer>().expect("both are installed");
        boards.rename(player.name());
        boards
    }

    /// The players who play together with this one.
    pub fn room(&mut self) -> &mut Room {
        self.piece(install_room);
        let (room, player) = self.pieces.pair::<Room, LocalPlayer>().expect("both are installed");
        room.rename(player.name());
        room
    }

    /// The player on this device, as others see them.
    pub fn player(&mut self) -> &mut LocalPlayer {
        self.piece(|cx| LocalPlayer::new(link(cx), &cx.launch))
    }
}

pub(super) fn link(cx: &mut Context) -> Link {
    let install = |cx: &mut Context| {
        cx.hooks.event.set(Piece::Link, |cx, event, signals| {
            if let Event::Net(signal) = event {
                if let NetSignal::StoreFailed(reason) = signal {
                    cx.outbox.warn(&["saves will not last: ", reason].concat());
                }
                queue_signal(signals, signal);
            }
        });
        Link::new(&cx.launch, cx.outbox.clone())
    };
    cx.piece(install).clone()
}

fn install_saves(cx: &mut Context) -> Saves {
    cx.hooks.signal.set(Piece::Saves, |cx, signal| {
        if let (Signal::Net(signal), step) = (signal, cx.lifetime_steps()) {
            cx.saves().receive(signal, step);
        }
    });
    cx.hooks.commit.set(Piece::Saves, |cx| {
        let (step, active) = (cx.lifetime_steps(), cx.shell.active);
        cx.saves().commit(step, active);
    });
    Saves::new(link(cx), &cx.launch)
}

fn install_leaderboards(cx: &mut Context) -> Leaderboards {
    cx.hooks.signal.set(Piece::Leaderboards, |cx, signal| {
        if let Signal::Net(signal) = signal {
            cx.leaderboards().receive(signal);
        }
    });
    cx.hooks.begin_step.set(Piece::Leaderboards, |cx| {
        let (step, now) = (cx.lifetime_steps(), cx.date().unix_seconds());
        cx.leaderboards().set_clock(step, now);
    });
    cx.hooks.commit.set(Piece::Leaderboards, |cx| {
        let active = cx.shell.active;
        cx.leaderboards().commit(active);
    });
    let name = cx.player().name().to_owned();
    let mut boards = Leaderboards::new(link(cx), &cx.launch, &name);
    boards.set_clock(cx.lifetime_steps(), cx.date().unix_seconds());
    boards
}

fn install_room(cx: &mut Context) -> Room {
    cx.hooks.signal.set(Piece::Room, |cx, signal| match (signal, cx.pieces.get_mut::<Room>()) {
        (Signal::Net(signal), Some(room)) => room.receive(signal),
        (Signal::LaunchLink(_), Some(room)) => room.follow_link(&cx.shell),
        _ => {}
    });
    cx.hooks.begin_step.set(Piece::Room, |cx| cx.room().begin_step());
    cx.hooks.commit.set(Piece::Room, |cx| {
        let active = cx.shell.active;
        cx.room().commit(active);
    });
    let name = cx.player().name().to_owned();
    Room::new(link(cx), &cx.shell, &name, cx.launch.seed)
}
