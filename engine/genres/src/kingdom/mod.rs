//! A kingdom on an island: build it up, keep its workers supplied, and beat off the raids.
//!
//! ```
//! use crescent::prelude::*;
//! use crescent_genres::art::BuildingLook;
//! use crescent_genres::kingdom::*;
//! use crescent_genres::{GenreGame, Rules};
//!
//! #[derive(Default)]
//! struct Bounty;
//!
//! impl Rules for Bounty {
//!     type Genre = Kingdom;
//!
//!     fn config(_: &mut Context) -> Result<KingdomConfig> {
//!         let wood = |amount| [("Wood".to_owned(), amount)];
//!         let keep = Building::default().name("Keep").look(BuildingLook::Keep).role(Role::Keep);
//!         let hut = Building::default().name("Hut").look(BuildingLook::LumberHut);
//!         Ok(KingdomConfig::default()
//!             .map(["TT....", "T..K..", "......"].map(String::from))
//!             .resources([Resource::default().name("Wood").icon(ResourceIcon::Wood).start(5)])
//!             .buildings([
//!                 keep.levels([BuildingLevel::default().homes(2)]),
//!                 hut.near(Feature::Woods).levels([BuildingLevel::default().cost(wood(5)).makes(wood(2))]),
//!             ])
//!             .goals([Goal::default().name("Cut 20 wood").make("Wood".to_owned()).count(20)]))
//!     }
//!
//!     fn on_event(&mut self, _: &mut Context, game: &mut Kingdom, event: KingdomEvent) {
//!         if let KingdomEvent::Built { .. } = event {
//!             game.add_stock("Wood", 1).expect("the config has wood");
//!         }
//!     }
//! }
//!
//! type MyGame = GenreGame<Bounty>;
//! ```

mod advice;
mod chains;
mod chronicle;
mod config;
mod edicts;
mod feedback;
mod figures;
mod goods;
mod hooks;
mod hud;
mod icons;
mod island;
mod land;
mod marks;
mod orders;
mod panels;
mod plan;
mod raids;
mod realm;
mod relief;
mod save;
mod signs;
mod view;
mod voyage;
mod wardrobe;
mod work;

pub use config::*;
pub use hooks::KingdomEvent;

use crate::common::check::{self, Checked};
use crate::common::{Choice, Ending, Menus, Models, Progress, Sounds};
use crate::{Genre, Phase};
use advice::Advice;
use chronicle::{Carried, Chronicle};
use crescent::STEP;
use crescent::assets::Assets;
use crescent::prelude::*;
use feedback::{Banner, CUES, LOSE, WIN};
use figures::Figures;
use goods::Goods;
use marks::Marks;
use orders::Orders;
use plan::Plan;
use realm::{News, Realm};
use save::Save;
use std::rc::Rc;
use view::View;
use wardrobe::Wardrobe;

/// Steps between saves, besides those after each change to the buildings.
const SAVE_STEPS: u64 = 5 * 60;

/// The kingdom game.
pub struct Kingdom {
    menus: Menus,
    sounds: Sounds,
    accent: Color,
    /// The first island's, and that of the one that is shown.
    home: Rc<Plan>,
    plan: Rc<Plan>,
    island: usize,
    scenery: island::Scenery,
    /// On the title screen it is only for show.
    realm: Realm,
    /// The realm's, as of the last step.
    advice: Option<Advice>,
    /// The realm's ticks in each step.
    speed: u32,
    /// Whether the player has won and is ruling on.
    has_won: bool,
    asks_to_restart: bool,
    save: Save,
    /// The part of the open kingdom that is not in the realm.
    carried: Carried,
    orders: Orders,
    view: View,
    wardrobe: Wardrobe,
    figures: Figures,
    marks: Marks,
    banner: Option<Banner>,
    gains: Vec<signs::Gain>,
    /// The name under which each resource is reported.
    stock_names: Vec<String>,
    events: Vec<KingdomEvent>,
}

impl Genre for Kingdom {
    type Config = KingdomConfig;
    type Event = KingdomEvent;

    fn check(config: &KingdomConfig, assets: &Assets) -> Checked {
        let mut plan = Plan::new(config.clone())?;
        chains::check(&plan)?;
        for (index, island) in config.islands.iter().enumerate() {
            let keys = ["map", "trees", "raids", "goals"];
            let inside = |fault| check::inside(format_args!("islands[{index}]"), &keys, fault);
            plan = Plan::new(plan.config.on_island(island)).map_err(inside)?;
            chains::check(&plan).map_err(inside)?;
        }
        let buildings = config.buildings.iter().map(|it| it.name.as_str());
        let raiders = config.raiders.iter().map(|it| it.name.as_str());
        let models: Vec<&str> = buildings.chain(raiders).chain(plan::MODELS).collect();
        Models::check(&config.models, &models, assets)?;
        Sounds::check(&config.sounds, &CUES.map(|cue| cue.name), assets)
    }

    fn start(cx: &mut Context, config: KingdomConfig) -> Result<Self> {
        let home = Rc::new(Plan::new(config).map_err(|fault| Error::new(fault.rule))?);
        let (plan, config) = (home.clone(), &home.config);
        let theme = config.hud.over(hud::theme());
        let mut menus = Menus::new(cx, &config.title, theme);
        menus.set_board("time", ScoreStyle::Time);
        Orders::bind(cx);
        let wardrobe = Wardrobe::new(cx, plan.clone());
        let scenery = island::raise(cx, &plan, &wardrobe.models);
        if let Some(look) = config.look {
            cx.set_look(look);
        }
        // A maker's skinned model compiles its shader when it is first spawned, which must not be in play.
        for name in config.models.keys() {
            let model = wardrobe.models.spawn_swapped(
                cx,
                name,
                crate::common::Fit::Height(1.0),
                Vec3::NEG_Y * 50.0,
            );
            if let Some(model) = model {
                cx.feel().despawn_after(model, 0.5);
            }
        }
        let mut game = Self {
            menus,
            sounds: Sounds::new(cx, &config.sounds, &config.music, config.sound_seed),
            accent: theme.accent,
            home: plan.clone(),
            plan: plan.clone(),
            island: 0,
            scenery,
            advice: None,
            speed: 1,
            has_won: false,
            asks_to_restart: false,
            save: Save::load(cx),
            carried: Carried::default(),
            orders: Orders::default(),
            view: View::new(&plan.land),
            figures: Figures::new(cx),
            marks: Marks::new(cx, wardrobe.models.material),
            wardrobe,
            banner: None,
            gains: Vec::new(),
            stock_names: config
                .resources
                .iter()
                .map(|it| format!("stock.{}", it.name.replace(' ', "_")))
                .collect(),
            events: Vec::new(),
            realm: Realm::new(plan, 0),
        };
        game.show_title(cx);
        game.present(cx);
        Ok(game)
    }

    fn step(&mut self, cx: &mut Context) {
        let was_playing = self.menus.is_playing();
        self.follow_menus(cx);
        match self.menus.phase() {
            Phase::Playing if was_playing => self.play(cx),
            Phase::Paused if was_playing => self.store(cx),
            Phase::Title => {
                self.realm.work();
                self.realm.ticks = self.realm.ticks.saturating_add(1);
                self.view.sway(cx.wave_time());
            }
            Phase::Won if cx.steps().is_multiple_of(30) => self.celebrate(cx),
            _ => {}
        }
        self.present(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        if self.menus.is_playing() {
            self.draw_signs(frame);
        }
        self.draw_hud(frame);
    }

    fn shell_changed(&mut self, cx: &mut Context, change: ShellChange) {
        if change != ShellChange::Active && self.menus.is_playing() {
            self.store(cx);
        }
        self.menus.shell_changed(cx, change);
    }

    fn menu_phase(&self) -> Phase {
        self.menus.phase()
    }

    fn events(&mut self) -> &mut Vec<KingdomEvent> {
        &mut self.events
    }
}

impl Kingdom {
    fn follow_menus(&mut self, cx: &mut Context) {
        let is_open = self.menus.phase() != Phase::Title;
        if self.save.take_in(cx, is_open) && !is_open {
            self.show_title(cx);
        }
        match self.menus.step(cx) {
            Some(Choice::Play | Choice::Daily) => self.begin(cx),
            Some(Choice::Restart) if self.menus.phase() != Phase::Lost => {
                self.asks_to_restart = true
            }
            Some(Choice::Restart) => self.start_again(cx),
            Some(Choice::Next) if self.next_island().is_some() => self.sail_on(cx),
            Some(Choice::Next | Choice::SecondChance) => self.menus.begin(cx),
            Some(Choice::Quit) => self.show_title(cx),
            None if self.has_won && cx.input().pressed("sail") => self.sail_on(cx),
            None if cx.input().pressed("start-again") => match self.next_island() {
                None if self.has_won => self.sail_on(cx),
                _ => self.start_again(cx),
            },
            None if !is_open && cx.input().pressed("other-kingdom") => {
                self.save.swap(cx);
                self.show_title(cx);
            }
            None if cx.input().pressed("new") => self.asks_to_restart = true,
            None => self.asks_to_restart &= !cx.input().pressed("keep"),
        }
    }

    /// Takes up the saved kingdom, or with none a new one.
    fn open(&mut self, cx: &mut Context) {
        let name =
            self.save.kingdom.as_ref().map_or(&self.save.island, |saved| &saved.island).clone();
        self.show_island(cx, self.island_named(&name));
        self.realm = Realm::new(self.plan.clone(), self.realm.next_id);
        self.carried = match &self.save.kingdom {
            Some(saved) => saved.restore(&mut self.realm, cx.random()),
            None => Carried::on(&name),
        };
        self.save.island = name;
        self.speed = 1;
        self.banner = None;
        self.asks_to_restart = false;
        self.has_won = self.realm.goal().is_none();
        self.orders.reset(self.realm.keep().plot.corner);
        self.view.cut_to(cx, self.realm.keep().plot.middle() + vec2(0.2, 0.5));
    }

    fn show_title(&mut self, cx: &mut Context) {
        self.open(cx);
        self.realm.war = raids::War::new(&self.realm.plan);
        if self.save.kingdom.is_none() {
            self.realm.flourish();
        }
        self.menus.leave(cx);
    }

    fn begin(&mut self, cx: &mut Context) {
        self.open(cx);
        self.menus.begin(cx);
        self.greet(cx);
        self.events.push(KingdomEvent::Started { is_new: self.save.kingdom.is_none() });
    }

    fn start_again(&mut self, cx: &mut Context) {
        self.save.kingdom = None;
        self.begin(cx);
    }

    fn play(&mut self, cx: &mut Context) {
        if self.realm.edicts_on_offer().is_some() {
            if let Some(place) = cx.input().number("edict") {
                self.realm.proclaim(place as usize);
                self.sounds.play(cx, feedback::GOAL);
            }
            return;
        }
        self.obey(cx);
        (0..self.speed).for_each(|_| self.realm.tick(cx.random()));
        if self.realm.has_fallen() {
            self.conclude(cx, false);
        } else if self.realm.goal().is_none() && !self.has_won {
            self.conclude(cx, true);
        }
    }

    fn conclude(&mut self, cx: &mut Context, won: bool) {
        if !self.menus.is_playing() {
            return;
        }
        let ending = Ending {
            won,
            heading: if won { "Long may you reign!" } else { "The kingdom has fallen" }.into(),
            score: (won && !self.has_won).then(|| f64::from(self.realm.ticks) / 60.0),
            next: won.then(|| self.next_island().map_or("Rule on", |_| "Next island")),
            delay: 2.0,
            ..Ending::default()
        };
        self.has_won |= won;
        self.menus.finish(cx, ending);
        self.sounds.play(cx, if won { WIN } else { LOSE });
        self.orders.reset(self.realm.keep().plot.corner);
        self.view.glide_to(self.realm.keep().plot.middle());
        self.store(cx);
        self.events.push(KingdomEvent::Ended { won });
    }

    fn store(&mut self, cx: &mut Context) {
        let stands = self.menus.phase() != Phase::Lost && !self.realm.has_fallen();
        self.save.kingdom = stands.then(|| Chronicle::of(&self.realm, &self.carried));
        self.save.left_at = Some(cx.date().unix_seconds());
        self.save.edition = self.save.edition.saturating_add(1);
        self.save.save(cx);
    }

    /// Brings the scene, the sounds, the save and the reports up to date with the realm.
    fn present(&mut self, cx: &mut Context) {
        self.view.step(cx);
        self.figures.show(cx, &self.realm, &mut self.wardrobe);
        self.marks.show(cx, &self.realm, &self.orders, &mut self.wardrobe);
        let is_altered = std::mem::take(&mut self.realm.is_altered);
        if self.menus.is_playing() && (is_altered || cx.steps().is_multiple_of(SAVE_STEPS)) {
            self.store(cx);
        }
        self.banner.take_if(|banner| {
            banner.seconds -= STEP;
            banner.seconds <= 0.0
        });
        self.gains.retain_mut(|gain| {
            gain.age += STEP;
            gain.age < 1.0
        });
        let mut news = std::mem::take(&mut self.realm.news);
        for news in news.drain(..) {
            // Behind the title, workers go on only for show.
            if self.menus.is_playing() || !matches!(news, News::Delivered(..)) {
                self.tell(cx, news);
            }
        }
        self.realm.news = news;
        self.advice = self.realm.advice();
        self.report(cx);
    }

    fn report(&self, cx: &mut Context) {
        let realm = &self.realm;
        let (mut idle, mut wrecked, mut carrying) = (0, 0, 0);
        for site in &realm.sites {
            idle += usize::from(realm.idle(site).is_some());
            wrecked += usize::from(site.is_wrecked);
            carrying += usize::from(site.worker.as_ref().is_some_and(|it| it.load != Goods::NONE));
        }
        let counts = [
            ("goals", realm.goals_reached()),
            ("buildings", realm.sites.len()),
            ("levels", realm.sites.iter().map(|site| site.level as usize).sum()),
            ("idle", idle),
            ("wrecked", wrecked),
            ("carrying", carrying),
            ("people", realm.people as usize),
            ("raids", realm.war.beaten as usize),
            ("raiders", realm.war.foes.len()),
            ("keep_level", realm.keep().level as usize),
            ("speed", self.speed as usize),
            ("island", self.island + 1),
            ("edicts", realm.edicts.len()),
        ];
        counts.into_iter().for_each(|(name, count)| cx.report(name, count));
        self.stock_names
            .iter()
            .zip(realm.stock.0)
            .for_each(|(name, amount)| cx.report(name, amount));
        cx.report("keep_health", realm.keep().health);
        cx.report("time", realm.seconds());
        cx.report("raid_due", realm.war.due);
        let (kind, site) = match self.advice {
            Some(Advice::Build(kind)) => (realm.plan.kinds[kind].name.as_str(), 0),
            Some(Advice::Upgrade(site)) => ("", site + 1),
            None => ("", 0),
        };
        cx.report("to_build", kind);
        cx.report("to_upgrade", site);
        cx.report("mode", self.orders.mode.name());
    }
}
