use super::Audio;
use super::level::Level;
use crate::math::move_towards;

/// Seconds for a duck to fall from 1 to 0, and to come back.
const DUCK_FALL: f32 = 0.1;
const DUCK_RISE: f32 = 0.6;

const MOST_BUSES: usize = 64;

/// A group of voices with one volume. Each bus feeds its parent, up to [`Bus::MASTER`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bus(u8);

impl Bus {
    /// Everything.
    pub const MASTER: Self = Self(0);
    /// Where [`Audio::play_music`] plays.
    pub const MUSIC: Self = Self(1);
    /// The world's sounds, and where voices play by default.
    pub const EFFECTS: Self = Self(2);
    /// Buttons and menus.
    pub const INTERFACE: Self = Self(3);

    pub(super) fn is_stock(self) -> bool {
        usize::from(self.0) < STOCK_BUSES
    }
}

pub(super) const STOCK_BUSES: usize = 4;

#[derive(Clone)]
pub(super) struct Strip {
    parent: Option<Bus>,
    volume: Level,
    muted: bool,
    /// The factor that ducking applies now.
    ducked: f32,
    /// A level and the seconds left at it.
    timed_duck: (f32, f32),
    /// Each bus that lowers this one while it plays, and to what level.
    ducks_under: Vec<(Bus, f32)>,
}

impl Strip {
    fn under(parent: Option<Bus>) -> Self {
        Self {
            parent,
            volume: Level::new(1.0),
            muted: false,
            ducked: 1.0,
            timed_duck: (1.0, 0.0),
            ducks_under: Vec::new(),
        }
    }
}

pub(super) fn stock_strips() -> Vec<Strip> {
    (0..STOCK_BUSES).map(|index| Strip::under((index > 0).then_some(Bus::MASTER))).collect()
}

impl Audio {
    /// Adds a bus of the game's own, such as one for speech. There can be 64 in all.
    pub fn add_bus(&mut self, parent: Bus) -> Bus {
        if self.buses.len() == MOST_BUSES {
            self.outbox.warn("Audio::add_bus: there are 64 buses already; add each once, in start");
            return parent;
        }
        let parent = self.strip(parent).map_or(Bus::MASTER, |_| parent);
        self.buses.push(Strip::under(Some(parent)));
        Bus(self.buses.len() as u8 - 1)
    }

    /// Sets a bus's volume: an amplitude from 0 to 4, and 1 at first.
    pub fn set_bus_volume(&mut self, bus: Bus, volume: f32) {
        self.edit_strip(bus, &[volume], "set_bus_volume", |strip| strip.volume.fade(volume, 0.0));
    }

    /// Takes a bus to a volume over some seconds.
    pub fn fade_bus(&mut self, bus: Bus, volume: f32, seconds: f32) {
        self.edit_strip(bus, &[volume, seconds], "fade_bus", |strip| {
            strip.volume.fade(volume, seconds);
        });
    }

    /// The volume that a bus has, or is fading to. Muting and ducking play no part.
    pub fn bus_volume(&self, bus: Bus) -> f32 {
        self.strip(bus).map_or(1.0, |strip| strip.volume.goal)
    }

    /// Silences a bus, or lets it be heard again at the volume it had. Its voices play on unheard.
    pub fn set_muted(&mut self, bus: Bus, muted: bool) {
        self.edit_strip(bus, &[], "set_muted", |strip| strip.muted = muted);
    }

    /// Whether the bus itself is muted.
    pub fn is_muted(&self, bus: Bus) -> bool {
        self.strip(bus).is_some_and(|strip| strip.muted)
    }

    /// Lowers a bus to `level` times its volume for some seconds, then lets it swell back.
    pub fn duck(&mut self, bus: Bus, level: f32, seconds: f32) {
        self.edit_strip(bus, &[level, seconds], "duck", |strip| {
            strip.timed_duck = (level, seconds)
        });
    }

    /// From now on, lowers `bus` to `level` times its volume whenever anything plays on `louder`.
    /// A level of 1 ends the rule.
    pub fn duck_under(&mut self, bus: Bus, louder: Bus, level: f32) {
        self.edit_strip(bus, &[level], "duck_under", |strip| {
            strip.ducks_under.retain(|(known, _)| *known != louder);
            strip.ducks_under.push((louder, level));
        });
    }

    /// What a bus and all above it do to a voice's amplitude.
    pub(super) fn bus_gain(&self, bus: Bus) -> f32 {
        let gain = |strip: &Strip| if strip.muted { 0.0 } else { strip.volume.now * strip.ducked };
        let chosen = self.chosen_volumes[usize::from(self.route(bus).all(|bus| bus != Bus::MUSIC))];
        chosen * self.route(bus).filter_map(|bus| self.strip(bus)).map(gain).product::<f32>()
    }

    /// Music and the interface belong to the game as a whole; every other bus to the level's world.
    pub(super) fn is_of_the_world(&self, bus: Bus) -> bool {
        !self.route(bus).any(|bus| bus == Bus::MUSIC || bus == Bus::INTERFACE)
    }

    pub(super) fn advance_buses(&mut self, dt: f32) {
        for index in 0..self.buses.len() {
            let strip = &self.buses[index];
            let (level, seconds) = strip.timed_duck;
            let lowered = strip.ducks_under.iter().filter(|(louder, _)| self.is_busy(*louder));
            let goal = lowered
                .fold(if seconds > 0.0 { level } else { 1.0 }, |goal, (_, level)| goal.min(*level));
            let strip = &mut self.buses[index];
            let pace = dt / if goal < strip.ducked { DUCK_FALL } else { DUCK_RISE };
            strip.ducked = move_towards(strip.ducked, goal.clamp(0.0, 1.0), pace);
            strip.timed_duck.1 -= dt;
            strip.volume.advance(dt);
        }
    }

    fn is_busy(&self, bus: Bus) -> bool {
        let mut playing = self.voices.iter().filter(|voice| voice.is_playing());
        playing.any(|voice| self.route(voice.bus).any(|above| above == bus))
    }

    /// The bus, then its parent, and so on up.
    fn route(&self, bus: Bus) -> impl Iterator<Item = Bus> {
        std::iter::successors(Some(bus), |bus| self.strip(*bus)?.parent)
    }

    fn strip(&self, bus: Bus) -> Option<&Strip> {
        self.buses.get(usize::from(bus.0))
    }

    fn edit_strip(&mut self, bus: Bus, numbers: &[f32], call: &str, edit: impl FnOnce(&mut Strip)) {
        if self.accepts(numbers, call) && !(self.is_lent && bus.is_stock()) {
            self.buses.get_mut(usize::from(bus.0)).map(edit);
        }
    }
}
