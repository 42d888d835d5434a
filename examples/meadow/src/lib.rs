//! A rabbit gathers wisps in a meadow: grass, particles and a flock that a compute shader flies.

mod flock;
mod land;
mod rabbit;
mod weather;

use crescent::prelude::*;
use {flock::Flock, land::Land, rabbit::Rabbit, weather::Weather};

/// Each wisp's X and Z.
const WISPS: [Vec2; 5] =
    [vec2(-0.9, -4.5), vec2(-7.0, -17.0), vec2(8.0, -13.0), vec2(12.0, 3.0), vec2(-11.0, 2.0)];

struct Meadow {
    land: Land,
    rabbit: Rabbit,
    flock: Flock,
    weather: Weather,
    /// Those that are left.
    wisps: Vec<(Vec3, EmitterId)>,
}

impl Game for Meadow {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.set_post_effects(PostEffects::default().bloom(0.7).vignette(0.2));
        cx.audio().play_tune(Mood::Calm);
        let (weather, land) = (Weather::start(cx), Land::spawn(cx));
        let (rabbit, flock) = (Rabbit::spawn(cx, &land), Flock::spawn(cx));
        let camera = FollowCamera::new(rabbit.feet).distance(6.5).pitch(0.14);
        cx.set_camera_rig(camera.offset(Vec3::Y * 1.5).lag(0.14));
        let mut meadow = Self { land, rabbit, flock, weather, wisps: Vec::new() };
        meadow.scatter_wisps(cx);
        meadow.follow_rabbit(cx);
        Ok(meadow)
    }

    fn step(&mut self, cx: &mut Context) {
        if cx.input().pressed("weather") {
            self.weather.change(cx);
        }
        if cx.input().pressed("restart") && self.wisps.is_empty() {
            self.scatter_wisps(cx);
        }
        cx.turn_camera(cx.input().look() * Vec2::X);
        self.rabbit.step(cx, &self.land);
        self.weather.step(cx);
        self.land.flicker(cx);
        let place = self.follow_rabbit(cx);
        self.gather(cx, place);
        cx.audio().set_music_intensity(1.0 - self.wisps.len() as f32 / WISPS.len() as f32);
        cx.report("wisps", self.wisps.len() as u32);
        cx.report("weather", weather::NAMES[self.weather.kind]);
    }

    fn draw(&self, frame: &mut Frame) {
        let hud = frame.hud();
        let found = WISPS.len() - self.wisps.len();
        hud.top_bar()
            .exit_button()
            .counter(Icon::Star, format_args!("{found}/{}", WISPS.len()))
            .spacer()
            .button(weather::NAMES[self.weather.next()], "weather")
            .secondary();
        if self.wisps.is_empty() {
            hud.dock(Dock::Top).button("More wisps", "restart");
        }
        hud.controls(CharacterControls::default().look(true));
    }
}

impl Meadow {
    /// Keeps the birds in the sky ahead, and gives the rabbit's place.
    fn follow_rabbit(&self, cx: &mut Context) -> Vec3 {
        let place = cx.scene().position(self.rabbit.feet);
        self.flock.wheel_around(cx, place + vec3(0.0, 11.5, -46.0));
        place
    }

    fn scatter_wisps(&mut self, cx: &mut Context) {
        let glow = Particles::default().rate(14.0).speed(0.0..0.15).size([0.7, 0.4]).glow(2.6);
        let glow = glow.color([0.0, 0.7, 0.0].map(|alpha| Color::hex(0x8fe6ff).with_alpha(alpha)));
        let twinkles = Particles::sparkle().scaled(0.55).tinted(Color::hex(0xc8f4ff));
        let wisp = glow.additive(0.5).prewarm(true).layers(vec![twinkles.prewarm(true)]);
        for place in WISPS.map(|place| self.land.at(place) + Vec3::Y * 1.15) {
            self.wisps.push((place, cx.effects().emit(wisp.clone(), place)));
        }
    }

    fn gather(&mut self, cx: &mut Context, rabbit: Vec3) {
        let Some(found) = self.wisps.iter().position(|(place, _)| place.distance(rabbit) < 1.7)
        else {
            return;
        };
        let (place, emitter) = self.wisps.remove(found);
        cx.effects().stop(emitter);
        cx.effects().burst(Particles::sparkle().count(40).scaled(1.4), place);
        let pitch = 1.5 - 0.125 * self.wisps.len() as f32;
        cx.audio().play_with(Sound::Coin, VoiceOptions::default().pitch(pitch));
        if self.wisps.is_empty() {
            cx.effects().burst(Particles::confetti().count(400), rabbit);
            cx.audio().play(Sound::Win);
        }
    }
}

crescent::game!(Meadow);
