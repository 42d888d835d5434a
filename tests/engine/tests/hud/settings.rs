//! The stock settings screen, and the countdown on resuming.

use crescent::prelude::*;
use crescent::{Definition, Origin, Playtest, PlaytestOptions, PlaytestStorage};
use crescent_tests::{assert_replays, fixture, game, game_folder};

struct Toy {
    settings: SettingsScreen,
    pause: PauseMenu,
}

impl Game for Toy {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.scene();
        let settings = SettingsScreen::new(cx, SettingsOptions::default());
        Ok(Self { settings, pause: PauseMenu::default() })
    }

    fn step(&mut self, cx: &mut Context) {
        self.settings.step(cx);
        let waits = self.pause.step(cx);
        cx.report("waits", u32::from(waits));
        cx.report("time", cx.time());
        cx.report("language", cx.language().tag());
    }

    fn shell_changed(&mut self, cx: &mut Context, change: ShellChange) {
        self.pause.shell_changed(cx, change);
    }

    fn draw(&self, frame: &mut Frame) {
        let hud = frame.hud();
        hud.top_bar().pause_button();
        if self.settings.draw(hud).is_none()
            && let Some(screen) = self.pause.draw(hud)
        {
            self.settings.button(screen);
        }
    }
}

fn tap(game: &mut Playtest, labels: &[&str]) {
    for label in labels {
        game.tap(label).unwrap();
        game.wait(30);
    }
}

fn shows(game: &Playtest, label: &str) -> bool {
    game.hud().iter().any(|element| element.label == label)
}

fn loudness(game: &mut Playtest, bus: Bus) -> f32 {
    game.wait(40);
    game.heard();
    game.context(|cx| cx.audio().play_with(Sound::Beep, VoiceOptions::default().bus(bus)));
    game.wait(6);
    game.heard().iter().fold(0.0, |most, frame| frame[0].max(most))
}

#[test]
fn what_the_player_chooses_applies_at_once_replays_and_outlasts_the_run() {
    let folder = game_folder("", &[("languages/de.po", b""), ("languages/ja.po", b"")]);
    let folder = folder.path().to_str().unwrap().to_owned().leak();
    let definition = Definition::new::<Toy>(Origin { folder, has_backend: false, sources: 0 });
    let options = PlaytestOptions::default().listen(true).storage(PlaytestStorage::default());
    let mut toy = Playtest::with(definition, options.clone()).unwrap();
    toy.wait(2);
    tap(&mut toy, &["Pause", "Settings", "High", "Medium", "English"]);
    assert!(shows(&toy, "Einstellungen") && shows(&toy, "Niedrig"));
    tap(&mut toy, &["Deutsch", "日本語"]);
    assert!(shows(&toy, "Settings"));
    tap(&mut toy, &["English"]);
    let slider = toy.hud().into_iter().find(|element| element.label == "Musik").unwrap().rect;
    let middle = vec2(slider.min.x + slider.width() * 0.69, slider.center().y);
    toy.touch(0, PointerPhase::Down, middle);
    toy.touch(0, PointerPhase::Up, middle);
    toy.wait(2);
    tap(&mut toy, &["Close"]);
    assert!(shows(&toy, "Einstellungen") && toy.number("waits") == 1.0);
    assert_replays(definition, &toy, "settings");
    toy.close();
    drop(toy);

    let mut toy = Playtest::with(definition, options).unwrap();
    toy.wait(3);
    assert_eq!(toy.text("language"), "de");
    assert_eq!(toy.context(|cx| cx.scene().quality()), GraphicsQuality::Low);
    let ratio = loudness(&mut toy, Bus::MUSIC) / loudness(&mut toy, Bus::EFFECTS);
    assert!((ratio - 0.25).abs() < 0.01, "{ratio}");
    assert_eq!(toy.warnings(), [""; 0]);
}

#[test]
fn settings_of_format_1_open_and_damaged_ones_give_the_defaults() {
    let folder = game_folder("", &[("languages/de.po", b"")]);
    let start = |storage: PlaytestStorage| {
        let options = PlaytestOptions::default().folder(folder.path().to_owned()).storage(storage);
        let mut toy = Playtest::with(game::<Toy>(), options).unwrap();
        toy.wait(3);
        toy
    };
    let choices =
        |mut toy: Playtest| (toy.text("language"), toy.context(|cx| cx.scene().quality()));
    let stored = fixture("settings-1", |folder| {
        let mut toy = start(PlaytestStorage::in_folder(folder));
        tap(&mut toy, &["Pause", "Settings", "High", "English"]);
        toy.close();
    });
    let opened = choices(start(PlaytestStorage::in_folder(stored.path())));
    assert_eq!(opened, ("de".into(), GraphicsQuality::Medium));
    for bytes in [&b"\x01"[..], b"\x09\0\0\x01de", b"\x01\xff\xff\xff\xff"] {
        let storage = PlaytestStorage::new();
        storage.set("settings", bytes);
        assert_eq!(choices(start(storage)), ("en".into(), GraphicsQuality::High));
    }
}

#[test]
fn the_world_waits_through_a_countdown_that_can_itself_be_paused() {
    let mut toy = crescent_tests::play::<Toy>();
    toy.wait(5);
    toy.set_active(false);
    toy.set_active(true);
    toy.wait(30);
    let paused_at = toy.number("time");
    tap(&mut toy, &["Resume"]);
    assert!(shows(&toy, "3"));
    toy.wait(60);
    assert!(shows(&toy, "1"));
    tap(&mut toy, &["Pause", "Resume"]);
    toy.wait(70);
    assert_eq!((toy.number("waits"), toy.number("time")), (1.0, paused_at));
    toy.wait(15);
    assert!(toy.number("waits") == 0.0 && toy.number("time") > paused_at);
}
