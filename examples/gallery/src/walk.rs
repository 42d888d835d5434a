//! A top bar, a progress bar, a pinned label and the controls for a character.

use crescent::prelude::*;

#[derive(Default)]
pub struct Walk {
    /// From −1 to 1 across the meadow, and into it.
    position: Vec2,
    /// Logical pixels above the ground, and how fast that changes.
    height: f32,
    rising: f32,
    jumps: u32,
    tiredness: f32,
}

impl Walk {
    pub fn step(&mut self, cx: &mut Context, vibrate: bool) {
        let (stick, dashing, dt) = (cx.input().stick(), cx.input().held("dash"), cx.dt());
        let speed = if dashing && self.tiredness < 1.0 { 2.4 } else { 1.0 };
        self.position = (self.position + stick * speed * dt).clamp(Vec2::NEG_ONE, Vec2::ONE);
        self.tiredness = (self.tiredness + if dashing { dt } else { -dt / 3.0 }).clamp(0.0, 1.0);
        if cx.input().pressed("jump") {
            self.rising = 420.0;
            self.jumps += 1;
            if vibrate {
                cx.haptic(Haptic::Light);
            }
        }
        self.rising -= 1400.0 * dt;
        self.height = (self.height + self.rising * dt).clamp(0.0, 150.0);
        if cx.input().pressed("hint") {
            cx.toast("Hold Dash to run");
        }
        cx.report("stick_x", stick.x);
        cx.report("stick_y", stick.y);
        cx.report("jumps", self.jumps);
        cx.report("jumping", cx.input().held("jump"));
        cx.report("dashing", dashing);
    }

    pub fn draw(&self, frame: &mut Frame, name: &str) {
        let feet = frame.screen().size * (vec2(0.5, 0.62) + self.position * vec2(0.42, -0.1));
        let body = feet - vec2(0.0, 22.0 + self.height);
        let mut canvas = frame.screen_canvas();
        canvas.ellipse(feet, vec2(20.0, 6.0), Color::BLACK.with_alpha(0.25));
        canvas.circle(body, 22.0, Color::hex(0xff6b81));
        for x in [-8.0, 8.0] {
            canvas.circle(body + vec2(x, -4.0), 6.0, Color::WHITE);
            canvas.circle(body + vec2(x, -3.0), 3.0, Color::hex(0x2c3166));
        }

        let hud = frame.hud();
        hud.pin_at(body - vec2(0.0, 26.0)).text(if name.is_empty() { "Player" } else { name });
        let bar = hud.top_bar().exit_button().counter(Icon::Star, self.jumps).label("Jumps");
        bar.counter(Icon::Favorite, 3)
            .label("Lives")
            .color(Color::hex(0xff6b81))
            .spacer()
            .pause_button();
        hud.dock(Dock::TopLeft)
            .row()
            .gap(4.0)
            .icon(Icon::Bolt)
            .progress("Stamina", 1.0 - self.tiredness);
        hud.dock(Dock::TopRight).icon_button(Icon::Lightbulb, "Hint", "hint");
        let dash = ControlButton::new("Dash", "dash")
            .icon(Icon::Bolt)
            .key(Key::ShiftLeft)
            .pad(PadButton::West);
        hud.controls(CharacterControls::default().button(dash));
    }
}
