//! Shows and reports what an embedding host does to it.

use crescent::prelude::*;

#[derive(Default)]
struct Guest {
    color: Color,
    taps: u32,
    gems: u32,
    heard: String,
    name: String,
    paused: bool,
}

impl Guest {
    fn call_host(&mut self, cx: &mut Context) {
        if cx.input().key_pressed(Key::KeyB) {
            cx.host().take_break();
        }
        if cx.input().key_pressed(Key::KeyR) {
            cx.host().show_reward("gem");
        }
        if cx.input().key_pressed(Key::KeyS) {
            cx.host().share("Zoé won", &[("level", "3 & 4")]);
        }
        if cx.input().key_pressed(Key::KeyN) {
            cx.audio().play(Sound::PowerUp);
        }
        self.gems += u32::from(cx.host().earned("gem"));
        cx.report("gems", self.gems);
        if let Some(how) = cx.host().shared() {
            cx.report("shared", format!("{how:?}"));
        }
    }
}

impl Game for Guest {
    fn start(cx: &mut Context) -> Result<Self> {
        let file = cx.assets().bytes(asset!("color.bin"))?;
        let color = match cx.shell().launch_parameter("color") {
            Some(hex) => u32::from_str_radix(&hex, 16)?,
            None => u32::from_be_bytes([0, file[0], file[1], file[2]]),
        };
        let share = cx.shell().share_link().unwrap_or_default().to_owned();
        let goodbyes: u32 = cx.saves().load("goodbyes").unwrap_or(0);
        cx.report("goodbyes", goodbyes);
        cx.bind_axis("tilt", AxisBinding::Tilt);
        cx.bind_axis("stick", AxisBinding::LeftStick);
        cx.bind("fire", PadButton::RightTrigger);
        let language = cx.shell().language().unwrap_or_default().to_owned();
        cx.report("language", language);
        cx.report("share", share);
        cx.report("can_exit", cx.shell().can_exit());
        Ok(Self { color: Color::hex(color), ..Self::default() })
    }

    fn step(&mut self, cx: &mut Context) {
        let input = cx.input();
        assert!(!input.key_pressed(Key::KeyP), "asked to");
        let taps =
            input.pointer_events().iter().filter(|event| event.phase == PointerPhase::Up).count();
        self.taps += taps as u32;
        self.paused = (self.paused || input.pressed("pause")) && !input.pressed("resume");
        if let Some(name) = input.text("name") {
            self.name = name.to_owned();
        }
        if input.key_pressed(Key::KeyQ) {
            cx.exit();
        }
        self.call_host(cx);
        if taps > 0 {
            cx.haptic(Haptic::Medium);
        }
        cx.report("tilt", cx.input().axis("tilt").x.round());
        cx.report("fire", cx.input().held("fire"));
        cx.report("stick", cx.input().axis("stick").y);
        cx.report("width", cx.screen().size.x);
        let link = cx.shell().launch_link().unwrap_or_default().to_owned();
        cx.report("link", link);
        cx.report("steps", cx.steps());
        cx.report("taps", self.taps);
        cx.report("fingers", cx.input().pointers().len());
        cx.report("name", self.name.clone());
        cx.report("paused", self.paused);
        cx.report("safe_top", cx.screen().safe_area.min.y);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.canvas().fill(self.color);
        if self.paused {
            frame.hud().pause_screen();
        } else if self.taps > 0 {
            frame.hud().top_bar().pause_button().text_field("Name", "name", &self.name);
        }
    }

    fn shell_changed(&mut self, cx: &mut Context, change: ShellChange) {
        self.heard += &format!("{change:?} ");
        cx.report("heard", self.heard.clone());
        if matches!(change, ShellChange::Closed | ShellChange::Exit) {
            let goodbyes: u32 = cx.saves().load("goodbyes").unwrap_or(0);
            cx.saves().save("goodbyes", &(goodbyes + 1));
        }
    }
}

crescent::game!(Guest);
