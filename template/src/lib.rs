//! The starter game: run and jump around the islands, dodge the crabs, and collect every star.

mod art;
mod hero;
mod level;
mod maps;

use crescent::prelude::*;
use hero::Hero;
use level::Level;
use maps::MAPS;

/// The best seconds for each level that has been won.
type Bests = Map<usize, f32>;

struct StarIslands {
    hero: Hero,
    level: Level,
    /// The level's place in `MAPS`.
    number: usize,
    score: usize,
    /// Seconds that this round has taken.
    seconds: f32,
    bests: Bests,
    pause: PauseMenu,
    settings: SettingsScreen,
}

impl Game for StarIslands {
    fn start(cx: &mut Context) -> Result<Self> {
        let bests: Bests = cx.saves().load("bests").unwrap_or_default();
        let number = bests.len() % MAPS.len();
        let level = Level::build(cx, &MAPS[number]);
        let hero = Hero::spawn(cx)?;
        cx.log(format_args!("{} stars to find", level.map.stars.len()));
        cx.audio().play_tune(Mood::Happy);
        cx.set_camera_rig(
            FollowCamera::new(hero.node()).distance(10.5).pitch(0.3).offset(vec3(0.0, 2.1, 0.0)),
        );
        let settings = SettingsScreen::new(cx, SettingsOptions::default().name(false));
        let pause = PauseMenu::default();
        Ok(Self { hero, level, number, score: 0, seconds: 0.0, bests, pause, settings })
    }

    /// Sixty times a second of game time. All rules live here.
    fn step(&mut self, cx: &mut Context) {
        self.follow_buttons(cx);
        self.settings.step(cx);
        if !self.pause.step(cx) {
            self.play(cx);
        }
        // Another window or device may have saved its own bests.
        if let Some(theirs) = cx.saves().conflict::<Bests>("bests") {
            theirs.into_iter().for_each(|(number, seconds)| self.note_time(number, seconds));
            cx.saves().resolve("bests", &self.bests);
        }

        // Play scripts can `expect` these.
        cx.report("level", self.number + 1);
        cx.report("score", self.score);
        cx.report("won", self.has_won());
        let star = self.level.next_star(cx.scene()).unwrap_or_default();
        cx.report("star_x", star.x);
        cx.report("star_z", star.z);
    }

    /// A player who is called away comes back to the pause screen.
    fn shell_changed(&mut self, cx: &mut Context, change: ShellChange) {
        if self.score > 0 && !self.has_won() {
            self.pause.shell_changed(cx, change);
        }
    }

    /// Once for each displayed frame. `&self`: drawing cannot change the game.
    fn draw(&self, frame: &mut Frame) {
        // The HUD looks its words up in `assets/languages`.
        let hud = frame.hud();
        let stars = format_args!("{} / {}", self.score, self.level.map.stars.len());
        let bar = hud.top_bar().exit_button().counter(Icon::Star, stars).spacer();
        let whole = self.seconds as u32;
        bar.counter(Icon::Timer, format_args!("{}:{:02}", whole / 60, whole % 60));
        if self.has_won() {
            return self.draw_result(hud);
        }
        bar.pause_button();
        hud.controls(CharacterControls::default());
        if self.score == 0 {
            hud.text("Collect every star");
        }
        if self.settings.draw(hud).is_none()
            && let Some(screen) = self.pause.draw(hud)
        {
            self.settings.button(screen.button("Restart", "restart").with_icon(Icon::Replay));
        }
    }
}

impl StarIslands {
    fn has_won(&self) -> bool {
        self.score == self.level.map.stars.len()
    }

    fn follow_buttons(&mut self, cx: &mut Context) {
        let goes_on = cx.input().pressed("next");
        if goes_on || cx.input().pressed("restart") {
            self.number = (self.number + usize::from(goes_on)) % MAPS.len();
            self.level.remove(cx.scene());
            self.level = Level::build(cx, &MAPS[self.number]);
            self.hero.go_home(cx);
            self.pause.dismiss(cx);
            self.score = 0;
            self.seconds = 0.0;
            // A portal may show an ad here.
            cx.host().take_break();
        }
        if cx.input().pressed("share") {
            let words = tr!(cx, "I found every star in {seconds} s", seconds = self.seconds as u32);
            cx.host().share(words, &[]);
        }
        if cx.host().shared() == Some(Sharing::Copied) {
            cx.toast("Link copied");
        }
    }

    fn play(&mut self, cx: &mut Context) {
        self.level.animate(cx, self.seconds);
        self.hero.step(cx, &self.level);
        for contact in cx.physics().contacts_of(self.hero.node()) {
            if self.level.springs.contains(&contact.other) {
                self.hero.bounce(cx);
                cx.feel().squash(contact.other, 0.4);
            } else if let Some(place) = self.level.take_star(cx, contact.other) {
                self.collect(cx, place);
            }
        }
        if !self.has_won() {
            self.seconds += cx.dt();
        }
        cx.host().set_playing(!self.has_won());
    }

    fn collect(&mut self, cx: &mut Context, place: Vec3) {
        self.score += 1;
        cx.log(format_args!("{} stars to find", self.level.map.stars.len() - self.score));
        cx.score_text("+1", place);
        cx.audio().play(if self.has_won() { Sound::Win } else { Sound::Coin });
        cx.haptic(Haptic::Light);
        cx.host().send_score("stars", self.score as f64);
        if self.has_won() {
            self.note_time(self.number, self.seconds);
            cx.saves().save("bests", &self.bests);
        }
    }

    fn note_time(&mut self, number: usize, seconds: f32) {
        let best = self.bests.entry(number).or_insert(seconds);
        *best = best.min(seconds);
    }

    fn draw_result(&self, hud: Hud) {
        let (best, time) = (self.bests[&self.number], ScoreStyle::Time);
        let screen = hud.dialog("You win!");
        screen.stat("Time", time.write(self.seconds.into()));
        screen.stat("Best time", time.write(best.into()));
        let next = if self.number + 1 < MAPS.len() { "Next level" } else { "First level" };
        screen.button(next, "next").with_icon(Icon::PlayArrow);
        screen.button("Play again", "restart").with_icon(Icon::Replay).share_button();
    }
}

crescent::game!(StarIslands);
