//! How Fox Trot looks and sounds.

use crate::{FoxTrot, Level, Phase};
use crescent::prelude::*;

const GOLD: Color = Color::hex(0xffd445);
const FEET: Vec2 = vec2(0.5, 1.0);

pub struct Look {
    hero: SpriteAtlas,
    things: SpriteAtlas,
    theme: Theme,
}

impl Look {
    pub fn new(cx: &mut Context) -> Result<Self> {
        cx.stage().set_size(vec2(192.0, 176.0), StageFit::Pixels);
        let art = cx.assets().atlas(asset!("art/hud.aseprite"))?;
        let slice = |name| art.nine_slice(name).map(|slice| slice.scale(3.0));
        let skin = HudSkin::default()
            .button(slice("button")?)
            .secondary_button(slice("quiet")?)
            .panel(slice("panel")?)
            .pill(slice("pill")?);
        let theme = Theme::default().typeface(Font::file(asset!("art/letters.ttf")));
        Ok(Self {
            hero: cx.assets().atlas(asset!("art/hero.aseprite"))?.anchor(FEET),
            things: cx.assets().atlas(asset!("art/things.aseprite"))?.anchor(FEET),
            theme: theme.skin(skin).radius(0.0).panel(Color::hex(0x5f4488)).dim(0.4),
        })
    }

    pub fn draw_level(&self, frame: &mut Frame, level: &Level) {
        let (bodies, time, hero) = (frame.bodies(), frame.time(), &level.hero);
        let mut canvas = frame.canvas();
        canvas.level(&level.map);
        for thing in &level.things {
            let goes_left = bodies.get(thing.body).is_some_and(|body| body.velocity.x < 0.0);
            let sprite =
                self.things.at(&thing.class, time).flip_x(goes_left && thing.class == "slime");
            canvas.sprite(sprite, bodies.feet(thing.body));
        }
        let sprite = self.hero.at(hero.state().name(), hero.state_seconds());
        canvas.sprite(sprite.flip_x(hero.faces_left()), bodies.feet(hero.body()) + Vec2::Y);
    }

    pub fn draw_hud(&self, frame: &mut Frame, game: &FoxTrot) {
        let hud = frame.hud().theme(self.theme);
        let (time, best) = (Seconds(game.seconds), game.best.map(Seconds));
        if game.phase == Phase::Title {
            let screen = hud.title_screen("Fox Trot");
            screen.hint(
                "Left thumb runs, right jumps",
                "Arrows to run, Space to jump",
                "Stick to run, A to jump",
            );
            if let Some(best) = best {
                screen.text(format_args!("Best time {best}"));
            }
            return;
        }
        let icon = |tag| self.things.at(tag, 0.0);
        let bar =
            hud.top_bar().exit_button().sprite_counter(icon("coin"), game.coins).label("Coins");
        bar.sprite_counter(icon("clock"), time).label("Time").spacer().pause_button();
        hud.controls(CharacterControls::default());
        match (game.phase, best) {
            (Phase::Paused, _) => {
                hud.pause_screen().button("Start again", "restart");
            }
            (Phase::Done, Some(best)) => {
                let screen = hud.result_screen(if best == time { "Best time!" } else { "Home!" });
                screen.stat("Time", time).stat("Best", best).stat("Coins", game.coins);
            }
            _ if game.level.seconds < 2.0 => {
                let title = game.level.map.properties().text("title").unwrap_or_default();
                hud.keyed(game.number as u32).heading(title).rise().leave();
            }
            _ => {}
        }
    }
}

/// Shows tenths, and ships no code to print a float.
#[derive(Clone, Copy, PartialEq)]
struct Seconds(f32);

impl std::fmt::Display for Seconds {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let tenths = (self.0 * 10.0) as u32;
        write!(f, "{}.{}", tenths / 10, tenths % 10)
    }
}

/// Call it in each step, since the screen can turn.
pub fn frame_level(cx: &mut Context, map: &TileLevel, hero: Body2dId) {
    cx.stage().set_background(map.background().unwrap_or(Color::BLACK));
    // A tall screen shows more sky, and enough earth to keep the thumbs off the hero.
    let spare = (cx.stage().visible().height() - 240.0).max(0.0);
    let Rect { min, max } = map.bounds();
    let limits = Rect { min: min - Vec2::Y * spare, max: max + Vec2::Y * (spare * 0.4).min(256.0) };
    cx.follow_on_stage(hero, StageFollow::from(limits).offset(vec2(0.0, -8.0)));
}

fn chips(color: Color) -> StageParticles {
    StageParticles::from(color).square(true).size(3.0).gravity(vec2(0.0, 260.0))
}

/// The hero has touched a thing.
pub fn show_touch(cx: &mut Context, class: &str, at: Vec2) {
    let (color, sound) = match class {
        "coin" => (GOLD, Sound::Coin),
        "spring" => (Color::WHITE, Sound::Whoosh),
        "flag" => (GOLD, Sound::Win),
        _ => (Color::hex(0xb86be0), Sound::Pop),
    };
    cx.stage_burst(at, chips(color));
    cx.audio().play(sound);
}

pub fn show_moves(cx: &mut Context, hero: &Platformer, is_hurt: bool) {
    let body = cx.bodies()[hero.body()];
    if hero.jumped() || hero.landed() {
        let dust = chips(Color::hex(0xfff6e4)).count(6).speed(45.0).spread(PI).seconds(0.35);
        cx.stage_burst(body.position + Vec2::Y * body.size.y / 2.0, dust);
        cx.audio().play(if hero.jumped() { Sound::Jump } else { Sound::Land });
    }
    if is_hurt {
        cx.stage_burst(body.position, chips(Color::hex(0xf5873a)).count(24).speed(150.0));
        cx.audio().play(Sound::Hit);
    }
}

/// For play scripts.
pub fn report(game: &FoxTrot, cx: &mut Context) {
    let hero = cx.bodies()[game.level.hero.body()];
    cx.report("level", game.number as u32 + 1);
    cx.report("coins", game.coins);
    cx.report("x", hero.position.x);
    cx.report("y", hero.position.y);
    cx.report("state", game.level.hero.state().name());
    cx.report("best", game.best.unwrap_or(0.0));
}
