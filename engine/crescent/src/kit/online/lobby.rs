use super::{GOLD, OnlineWords, QUIET};
use crate::canvas::Icon;
use crate::game::{Context, Frame};
use crate::math::Color;
use crate::net::{Room, RoomEvent, RoomOptions, RoomPlayer, RoomStatus};
use crate::ui::{Flex, Hud};
use crescent_protocol::limits;

const NAME: &str = "lobby.name";
const MATCH: &str = "lobby.match";
const CREATE: &str = "lobby.create";
const CODE: &str = "lobby.code";
const JOIN: &str = "lobby.join";
const INVITE: &str = "lobby.invite";
const START: &str = "lobby.start";
const LEAVE: &str = "lobby.leave";

options! {
    /// How a [`Lobby`] looks and what rooms it makes.
    #[derive(Clone, Debug)]
    pub struct LobbyOptions {
        /// The dialog's heading.
        title: String = "Lobby".into() => into,
        /// The rooms that it makes and finds.
        room: RoomOptions = RoomOptions::default(),
        /// The connected players without whom the host cannot start. With no backend, one is enough.
        least_players: u8 = 2,
        /// The colour of each seat's mark, to match the game's own. They repeat.
        seat_colors: &'static [Color] = &[Color::WHITE],
        /// What it says.
        words: OnlineWords = OnlineWords::default(),
    }
}

/// A dialog in which a player takes a name, makes, finds or joins a room, invites others and waits
/// for the start. It follows an invite link by itself.
///
/// ```
/// # use crescent::prelude::*;
/// struct Duel(Lobby);
///
/// impl Game for Duel {
///     fn start(_cx: &mut Context) -> Result<Self> {
///         Ok(Self(Lobby::new(LobbyOptions::default().title("Duel"))))
///     }
///
///     fn step(&mut self, cx: &mut Context) {
///         if cx.room().get("playing") != Some(true) && self.0.step(cx) {
///             cx.room().set("playing", &true);
///         }
///     }
///
///     fn draw(&self, frame: &mut Frame) {
///         if frame.room().and_then(|room| room.get("playing")) != Some(true) {
///             self.0.draw(frame);
///         }
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Lobby {
    options: LobbyOptions,
    /// As typed, which the stored name tidies.
    name: Option<String>,
    code: String,
    followed: Option<String>,
    has_backend: bool,
    invite: Option<String>,
    /// Where the platform can neither share nor copy, the player must read it off.
    shows_invite: bool,
}

impl Lobby {
    /// A lobby outside any room.
    pub fn new(options: LobbyOptions) -> Self {
        let code = String::new();
        Self {
            options,
            name: None,
            code,
            followed: None,
            has_backend: false,
            invite: None,
            shows_invite: false,
        }
    }

    /// Acts on what the player did; call it in each step while the lobby is shown. True when this
    /// player, as the host, starts the game: tell the others through the room's shared state.
    pub fn step(&mut self, cx: &mut Context) -> bool {
        self.has_backend = cx.player().has_backend();
        if let Some(name) = cx.input().text(NAME).map(str::to_owned) {
            cx.player().set_name(&name);
            self.name = Some(name);
        }
        self.name.get_or_insert_with(|| cx.player().name().to_owned());
        if let Some(code) = cx.input().text(CODE) {
            self.code = code.to_ascii_uppercase();
        }
        let [quick, create, code, join, invite, start, leave] =
            [MATCH, CREATE, CODE, JOIN, INVITE, START, LEAVE]
                .map(|action| cx.input().pressed(action));
        if cx.room().events().contains(&RoomEvent::InviteShared { copied: true }) {
            cx.toast(self.options.words.copied);
        }

        let room = cx.room();
        if self.has_backend && room.launch_code() != self.followed.as_deref() {
            self.followed = room.launch_code().map(str::to_owned);
            self.followed.iter().for_each(|code| room.join(code));
        } else if quick {
            room.quick_match(self.options.room.clone());
        } else if create {
            room.create(self.options.room.clone());
        } else if (code || join) && !self.code.is_empty() {
            room.join(&self.code);
        } else if invite {
            room.share_invite();
        } else if leave {
            room.leave();
        }
        self.shows_invite |= room.events().contains(&RoomEvent::InviteNotShared);
        if !room.is_inside() {
            self.invite = None;
            self.shows_invite = false;
        } else if self.invite.is_none() {
            self.invite = room.invite_link();
        }
        room.is_host() && (start && self.has_enough(room) || !self.has_backend)
    }

    /// Shows the dialog, and gives the place in it where the game can add more.
    pub fn draw<'a>(&self, frame: &'a mut Frame) -> Hud<'a> {
        let (room, words) = (frame.room(), &self.options.words);
        let dialog = frame.hud().dialog(&self.options.title);
        match room.map(|room| (room, room.status())) {
            Some((room, _)) if room.is_inside() => self.draw_room(dialog, room),
            Some((_, RoomStatus::Joining)) => {
                dialog.text(words.connecting).color(QUIET).align(Flex::Center);
                dialog.button(words.leave, LEAVE).secondary();
            }
            Some((_, RoomStatus::Failed(error))) => {
                self.draw_doors(dialog);
                dialog.text(error).size(16.0).color(GOLD).align(Flex::Center);
            }
            _ => self.draw_doors(dialog),
        }
        dialog
    }

    fn has_enough(&self, room: &Room) -> bool {
        let connected = room.players().iter().filter(|player| player.connected).count();
        connected >= self.options.least_players.into()
    }

    fn draw_name(&self, dialog: Hud) {
        let name = self.name.as_deref().unwrap_or_default();
        dialog.text_field(self.options.words.name, NAME, name).max_length(limits::NAME_LENGTH);
    }

    fn draw_doors(&self, dialog: Hud) {
        let words = &self.options.words;
        self.draw_name(dialog);
        if !self.has_backend {
            dialog.button(words.play_alone, CREATE).with_icon(Icon::PlayArrow);
            return;
        }
        let by_code = dialog.row().fill().gap(8.0);
        by_code.text_field(words.code, CODE, &self.code).max_length(8).grow();
        by_code.button(words.join, JOIN).secondary().enabled(!self.code.is_empty());
        dialog.button(words.quick_match, MATCH).with_icon(Icon::Bolt);
        dialog.button(words.create, CREATE).with_icon(Icon::Group).secondary();
    }

    fn draw_room(&self, dialog: Hud, room: &Room) {
        let words = &self.options.words;
        let top = dialog.row().fill().gap(8.0);
        let code = top.column().align(Flex::Start).gap(0.0).grow();
        code.text(words.code).size(14.0).color(QUIET);
        code.heading(room.code().unwrap_or_default()).size(28.0).color(GOLD);
        if let Some(link) = &self.invite {
            top.button(words.invite, INVITE)
                .with_icon(Icon::Share)
                .secondary()
                .size(16.0)
                .padding(12.0);
            if self.shows_invite {
                dialog.text(link).size(14.0).color(QUIET);
            }
        }
        self.draw_name(dialog);
        for player in room.players() {
            self.draw_player(dialog.keyed(player.seat.into()).row().fill().gap(8.0), room, player);
        }
        let note = match room.status() {
            RoomStatus::Reconnecting => Some(words.connecting),
            _ if !self.has_enough(room) => Some(words.waiting_for_players),
            _ => (!room.is_host()).then_some(words.waiting_for_host),
        };
        if let Some(note) = note {
            dialog.text(note).size(16.0).color(QUIET).align(Flex::Center);
        }
        if room.is_host() {
            dialog.button(words.start, START).with_icon(Icon::PlayArrow).enabled(note.is_none());
        }
        dialog.button(words.leave, LEAVE).secondary();
    }

    fn draw_player(&self, row: Hud, room: &Room, player: &RoomPlayer) {
        let seat_color = self.options.seat_colors.iter().cycle().nth(player.seat.into());
        row.icon(Icon::Person).size(24.0).color(*seat_color.unwrap_or(&Color::WHITE));
        let color = match player {
            _ if !player.connected => QUIET,
            _ if room.seat() == Some(player.seat) => GOLD,
            _ => Color::WHITE,
        };
        row.verbatim(&player.name).size(18.0).color(color).grow();
        if !player.connected || player.away {
            row.icon(if player.connected { Icon::Bedtime } else { Icon::WifiOff })
                .size(20.0)
                .color(QUIET);
        }
        if room.host() == Some(player.seat) {
            row.icon(Icon::Crown).size(22.0).color(GOLD);
        }
    }
}
