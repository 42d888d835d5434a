//! Turns taps, clicks and keys into orders for the realm.

use super::advice::Advice;
use super::feedback::{REFUSE, SELECT};
use super::land::{Plot, middle, tile_at};
use super::realm::Realm;
use super::{Kingdom, Role};
use crescent::math::{IVec2, ivec2};
use crescent::prelude::*;

/// Steps before a held direction repeats, and between repeats.
const REPEAT: [u32; 2] = [14, 5];
pub const TOP_SPEED: u32 = 3;
const DIGITS: [Key; 9] = {
    use Key::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Looking,
    /// In the build menu, perhaps for the tile under the cursor.
    Choosing { here: bool },
    /// A kind, at the cursor.
    Placing(usize),
    /// A site's id.
    Inspecting(u32),
}

#[derive(Default)]
pub struct Orders {
    pub mode: Mode,
    pub cursor: IVec2,
    /// Whether the cursor was last moved by keys or a pad, and so is shown.
    pub by_keys: bool,
    /// Whether a mouse or keys have been used, so that naming keys is of use.
    pub has_keys: bool,
    hover: Option<Vec2>,
    /// The direction that is held, and for how many steps.
    held: (IVec2, u32),
}

impl Mode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Looking => "looking",
            Self::Choosing { .. } => "choosing",
            Self::Placing(_) => "placing",
            Self::Inspecting(_) => "inspecting",
        }
    }
}

impl Orders {
    pub fn bind(cx: &mut Context) {
        use AxisBinding::*;
        [Wasd, Arrows, DirectionPad, LeftStick].into_iter().for_each(|it| cx.bind_axis("move", it));
        let actions = [
            ("use", Key::Enter, PadButton::South),
            ("use", Key::Space, PadButton::South),
            ("zoom-in", Key::Equal, PadButton::RightTrigger),
            ("zoom-out", Key::Minus, PadButton::LeftTrigger),
            ("speed", Key::KeyF, PadButton::RightStick),
            ("next-site", Key::KeyE, PadButton::RightShoulder),
            ("last-site", Key::KeyQ, PadButton::LeftShoulder),
            ("advise", Key::KeyG, PadButton::LeftStick),
        ];
        for (action, key, button) in actions {
            cx.bind(action, key);
            cx.bind(action, button);
        }
        cx.bind("build", Key::KeyB);
        cx.stage();
    }

    pub fn reset(&mut self, cursor: IVec2) {
        *self = Self { cursor, has_keys: self.has_keys, ..Self::default() };
    }

    pub fn selected(&self, realm: &Realm) -> Option<usize> {
        match self.mode {
            Mode::Inspecting(id) => realm.site_with(id),
            _ => None,
        }
    }

    pub fn plot(&self, realm: &Realm, kind: usize) -> Plot {
        Plot { corner: self.cursor, size: realm.plan.kinds[kind].size }
    }

    /// The tile by which the cursor moves in this step.
    fn nudge(&mut self, tilt: Vec2) -> IVec2 {
        let lean = |tilt: f32| i32::from(tilt > 0.4) - i32::from(tilt < -0.4);
        let way = ivec2(lean(tilt.x), -lean(tilt.y));
        let (before, steps) = self.held;
        self.held = (way, if way == before { steps.saturating_add(1) } else { 0 });
        match self.held.1 {
            // Only along an axis that is new, so that letting go of one of two keys moves nothing.
            0 => IVec2::select(way.cmpeq(before), IVec2::ZERO, way),
            steps if steps >= REPEAT[0] && (steps - REPEAT[0]).is_multiple_of(REPEAT[1]) => way,
            _ => IVec2::ZERO,
        }
    }
}

impl Kingdom {
    pub(super) fn obey(&mut self, cx: &mut Context) {
        self.view.steer(cx);
        self.follow_buttons(cx);
        self.follow_keys(cx);
        self.follow_pointer(cx);
        if let Some(site) = self.orders.selected(&self.realm) {
            let pressed = |action| cx.input().pressed(action);
            let is_done = match () {
                () if pressed("upgrade") => self.realm.upgrade(site),
                () if pressed("repair") => self.realm.repair(site),
                () if pressed("remove") => self.realm.remove(site),
                () => true,
            };
            if !is_done {
                self.sounds.play(cx, REFUSE);
            }
        }
        if matches!(self.orders.mode, Mode::Inspecting(id) if self.realm.site_with(id).is_none()) {
            self.orders.mode = Mode::Looking;
        }
    }

    fn follow_buttons(&mut self, cx: &mut Context) {
        let input = cx.input();
        if input.pressed("speed") {
            self.speed = self.speed % TOP_SPEED + 1;
        }
        match self.orders.mode {
            _ if input.pressed("close") => self.orders.mode = Mode::Looking,
            Mode::Choosing { .. } if input.pressed("build") => self.orders.mode = Mode::Looking,
            _ if input.pressed("build") => self.orders.mode = Mode::Choosing { here: false },
            _ => {}
        }
        let typed = DIGITS.iter().position(|&key| input.key_pressed(key));
        let chosen = typed.or(input.number("choose").map(|place| place as usize));
        let advice = (input.pressed("advise") && self.realm.is_guided())
            .then(|| self.realm.advice())
            .flatten();
        match (chosen.and_then(|place| self.realm.plan.buildable().nth(place)), advice) {
            (Some(kind), _) | (_, Some(Advice::Build(kind))) => self.choose(cx, kind),
            (_, Some(Advice::Upgrade(site))) => self.inspect(cx, site),
            _ if cx.input().pressed("place") => self.place(cx),
            _ => {}
        }
    }

    fn follow_keys(&mut self, cx: &mut Context) {
        let way = self.orders.nudge(cx.input().stick());
        if matches!(self.orders.mode, Mode::Choosing { .. }) {
            return;
        }
        let (last, sites) = (self.realm.plan.land.size - 1, self.realm.sites.len());
        if way != IVec2::ZERO {
            if !self.orders.by_keys && self.orders.mode == Mode::Looking {
                self.orders.cursor = tile_at(self.view.focus);
            }
            self.orders.cursor = (self.orders.cursor + way).max(IVec2::ZERO).min(last);
            self.orders.by_keys = true;
            self.orders.has_keys = true;
            self.view.glide_to(middle(self.orders.cursor));
            if matches!(self.orders.mode, Mode::Inspecting(_)) {
                self.orders.mode = Mode::Looking;
            }
        }
        for (action, onward) in [("next-site", 1), ("last-site", sites - 1)] {
            if cx.input().pressed(action) {
                self.inspect(
                    cx,
                    self.orders.selected(&self.realm).map_or(0, |site| (site + onward) % sites),
                );
                self.orders.by_keys = true;
                self.orders.has_keys = true;
            }
        }
        if cx.input().pressed("use") {
            self.orders.has_keys = true;
            match (self.orders.mode, self.realm.site_at(self.orders.cursor)) {
                (Mode::Placing(_), _) => self.place(cx),
                (Mode::Inspecting(_), _) => self.orders.mode = Mode::Looking,
                (_, Some(site)) if self.orders.by_keys => self.inspect(cx, site),
                _ => self.orders.mode = Mode::Choosing { here: self.orders.by_keys },
            }
        }
    }

    /// A building being placed follows the mouse. A finger moves it with one tap and builds it with another.
    fn follow_pointer(&mut self, cx: &mut Context) {
        let (hover, tap) = (cx.stage().hover().filter(|point| point.x >= 0.0), cx.stage().tap());
        let has_moved = std::mem::replace(&mut self.orders.hover, hover) != hover;
        self.orders.has_keys |= hover.is_some();
        let Some(point) = tap.or(hover.filter(|_| has_moved)) else { return };
        let Some(place) = self.view.place_under(cx, point, 0.0) else { return };
        self.orders.by_keys = false;
        match self.orders.mode {
            Mode::Placing(kind) => {
                let was_there =
                    tap.is_some() && self.orders.plot(&self.realm, kind).holds(tile_at(place));
                let kind = &self.realm.plan.kinds[kind];
                if !was_there {
                    let corner = Plot::around(place, kind.size).corner;
                    self.orders.cursor = corner.max(IVec2::ZERO).min(self.realm.plan.land.size - 1);
                }
                match tap {
                    Some(_) if was_there || kind.role == Role::Wall => self.place(cx),
                    Some(_) => self.sounds.play(cx, SELECT),
                    None => {}
                }
            }
            _ if tap.is_none() => {}
            _ => match self.site_under(cx, point) {
                Some(site) => self.inspect(cx, site),
                None => self.orders.mode = Mode::Looking,
            },
        }
    }

    /// Follows the line of sight down, so that a tap on a roof finds its building.
    fn site_under(&self, cx: &Context, point: Vec2) -> Option<usize> {
        (0..8_u8).rev().map(|step| f32::from(step) * 0.4).find_map(|height| {
            let site = self.realm.site_at(tile_at(self.view.place_under(cx, point, height)?))?;
            (height <= self.figures.height(self.realm.sites[site].id) * 0.5).then_some(site)
        })
    }

    fn inspect(&mut self, cx: &mut Context, site: usize) {
        let site = &self.realm.sites[site];
        self.orders.mode = Mode::Inspecting(site.id);
        self.orders.cursor = site.plot.corner;
        self.view.reveal(cx, site.plot.middle());
        if let Some(node) = self.figures.node(site.id) {
            cx.feel().squash(node, 0.12);
        }
        self.sounds.play(cx, SELECT);
    }

    fn choose(&mut self, cx: &mut Context, kind: usize) {
        let fits = self.realm.misfit(kind, self.orders.plot(&self.realm, kind)).is_none();
        let stays = fits && self.orders.mode == Mode::Choosing { here: true };
        if let Some(plot) = self.realm.suggest(kind).filter(|_| !stays) {
            self.orders.cursor = plot.corner;
        }
        self.orders.mode = Mode::Placing(kind);
        self.view.reveal(cx, self.orders.plot(&self.realm, kind).middle());
    }

    fn place(&mut self, cx: &mut Context) {
        let Mode::Placing(kind) = self.orders.mode else { return };
        if !self.realm.build(kind, self.orders.plot(&self.realm, kind)) {
            return self.sounds.play(cx, REFUSE);
        }
        self.menus.retire_hint(cx);
        if self.realm.plan.kinds[kind].role != Role::Wall {
            self.orders.mode = Mode::Looking;
        } else if !self.orders.by_keys && cx.input().pressed("place") {
            self.choose(cx, kind);
        }
    }
}
