//! Makes the realm's news seen, heard and felt, and passes it on to a maker's rules.

use super::goods::Goods;
use super::land::{middle, world};
use super::orders::Mode;
use super::realm::{Change, Mention, News};
use super::signs::Gain;
use super::{Kingdom, KingdomEvent};
use crate::common::Cue;
use crescent::prelude::*;

pub const SELECT: Cue = Cue::new("select", Sound::Pop).tuned(1.2, 0.5);
pub const REFUSE: Cue = Cue::new("refuse", Sound::Beep).tuned(0.4, 0.5);
pub const WIN: Cue = Cue::new("win", Sound::Win);
pub const LOSE: Cue = Cue::new("lose", Sound::Lose);
const BUILD: Cue = Cue::new("build", Sound::Land).tuned(0.9, 1.2);
const UPGRADE: Cue = Cue::new("upgrade", Sound::PowerUp).tuned(1.0, 0.7);
const REMOVE: Cue = Cue::new("remove", Sound::Whoosh);
const REPAIR: Cue = Cue::new("repair", Sound::Jump).tuned(1.2, 0.5);
const DELIVER: Cue = Cue::new("deliver", Sound::Coin).tuned(1.0, 0.16);
pub const GOAL: Cue = Cue::new("goal", Sound::Win).tuned(1.35, 0.5);
const ALARM: Cue = Cue::new("alarm", Sound::PowerUp).tuned(0.35, 0.9);
const SHOOT: Cue = Cue::new("shoot", Sound::Whoosh).tuned(2.0, 0.25);
const STRIKE: Cue = Cue::new("strike", Sound::Hit).tuned(0.7, 0.35);
const FELL: Cue = Cue::new("fell", Sound::Pop).tuned(0.7, 0.7);
const WRECK: Cue = Cue::new("wreck", Sound::Explosion).tuned(0.8, 0.7);
pub const CUES: [Cue; 15] = [
    SELECT, REFUSE, WIN, LOSE, BUILD, UPGRADE, REMOVE, REPAIR, DELIVER, GOAL, ALARM, SHOOT, STRIKE,
    FELL, WRECK,
];

/// Seconds that a banner stays.
const BANNER: f32 = 2.2;

/// Large words over the map.
pub struct Banner {
    pub words: String,
    pub is_good: bool,
    pub reward: Goods,
    pub seconds: f32,
}

impl Kingdom {
    pub(super) fn tell(&mut self, cx: &mut Context, news: News) {
        let varied = VoiceOptions::default().pitch_variation(0.1);
        let raid = self.realm.war.beaten;
        match news {
            News::Changed(change, site) => self.tell_change(cx, change, site),
            News::Delivered(goods, at) => {
                self.sounds.play_with(cx, DELIVER, varied);
                self.float(goods, at);
                for (resource, amount) in goods.each() {
                    let resource = self.realm.plan.config.resources[resource].name.clone();
                    self.events.push(KingdomEvent::Delivered { resource, amount });
                }
            }
            News::Foraged(goods) => self.float(goods, self.realm.keep().plot.middle()),
            News::Shot => self.sounds.play_with(cx, SHOOT, varied),
            News::Wounded(foe) => {
                self.figures.node(foe).into_iter().for_each(|it| cx.feel().flash(it, Color::WHITE))
            }
            News::Felled { kind, at } => {
                self.sounds.play_with(cx, FELL, varied);
                cx.effects().burst(Particles::dust().count(10), world(at));
                self.float(self.realm.plan.loot[kind], at);
                let raider = self.realm.plan.config.raiders[kind].name.clone();
                self.events.push(KingdomEvent::RaiderFell { raider, position: world(at) });
            }
            News::Announced => {
                self.announce(cx, ALARM, "A sail in sight!", false, Goods::NONE);
                let is_free = self.orders.mode == Mode::Looking && cx.stage().finger().is_none();
                if let Some(raid) = self.realm.raid().filter(|_| is_free && !self.orders.by_keys) {
                    self.view.look_toward(cx, self.realm.keep().plot.middle(), middle(raid.shore));
                }
                self.events.push(KingdomEvent::RaidAnnounced { raid: raid + 1 });
            }
            News::Landed => {
                self.announce(cx, ALARM, "Raiders!", false, Goods::NONE);
                cx.feel().shake(0.3);
                cx.haptic(Haptic::Heavy);
                self.events.push(KingdomEvent::RaidLanded { raid: raid + 1 });
            }
            News::Beaten => {
                self.announce(cx, GOAL, "Raid beaten!", true, Goods::NONE);
                self.events.push(KingdomEvent::RaidBeaten { raid });
            }
            News::Reached(goal) => {
                self.announce(cx, GOAL, "Goal reached!", true, self.realm.plan.goals[goal].1);
                let over_keep = world(self.realm.keep().plot.middle()).with_y(3.0);
                cx.effects().burst(Particles::confetti().scaled(1.6).count(70), over_keep);
                self.events.push(KingdomEvent::GoalReached {
                    goal: self.realm.plan.config.goals[goal].name.clone(),
                });
            }
        }
    }

    /// Names a new island, or pays out for the time that the player was away.
    pub(super) fn greet(&mut self, cx: &mut Context) {
        if self.save.kingdom.is_none() && self.island > 0 {
            self.announce(cx, GOAL, &self.save.island.clone(), true, Goods::NONE);
        } else if let (Some(_), Some(left_at)) = (&self.save.kingdom, self.save.left_at) {
            let gained =
                self.realm.work_unwatched(cx.date().unix_seconds().saturating_sub(left_at));
            if gained != Goods::NONE {
                self.announce(cx, GOAL, "Welcome back!", true, gained);
                self.banner.iter_mut().for_each(|banner| banner.seconds *= 2.5);
            }
        }
    }

    pub(super) fn celebrate(&self, cx: &mut Context) {
        let place =
            cx.random().pick(&self.realm.sites).map_or(Vec2::ZERO, |site| site.plot.middle());
        cx.effects().burst(Particles::confetti().scaled(1.6).count(70), world(place).with_y(2.0));
    }

    fn tell_change(&mut self, cx: &mut Context, change: Change, site: Mention) {
        let (at, size) = (world(site.plot.middle()), site.plot.size as f32);
        let node = self.figures.node(site.id).unwrap_or_default();
        if change == Change::Struck {
            self.sounds.play_with(cx, STRIKE, VoiceOptions::default().pitch_variation(0.15));
            cx.feel().flash(node, Color::hex(0xff5040).with_alpha(0.35));
            return cx.feel().squash(node, 0.06);
        }
        let (building, tile) = (self.realm.plan.kinds[site.kind].name.clone(), site.plot.corner);
        let (cue, event) = match change {
            Change::Built => (BUILD, KingdomEvent::Built { building, tile }),
            Change::Upgraded => {
                (UPGRADE, KingdomEvent::Upgraded { building, tile, level: site.level })
            }
            Change::Removed => (REMOVE, KingdomEvent::Removed { building, tile }),
            Change::Repaired => (REPAIR, KingdomEvent::Repaired { building, tile }),
            Change::Wrecked | Change::Struck => (WRECK, KingdomEvent::Wrecked { building, tile }),
        };
        self.sounds.play(cx, cue);
        self.events.push(event);
        cx.effects().burst(Particles::dust().scaled(1.0 + size).count(26), at);
        match change {
            Change::Wrecked => {
                cx.effects().burst(Particles::explosion().scaled(0.5 * size), at + Vec3::Y * 0.5);
                cx.feel().shake(0.3 * size);
            }
            Change::Removed => {}
            _ => {
                cx.scene().teleport(node, Transform::at(at).scale(vec3(0.7, 0.1, 0.7)));
                cx.feel().scale_to(node, Vec3::ONE, TweenOptions::from(0.8).ease(Ease::OutElastic));
                cx.effects().burst(Particles::sparkle().scaled(1.0 + size), at + Vec3::Y * size);
                cx.haptic(Haptic::Light);
            }
        }
    }

    fn announce(&mut self, cx: &mut Context, cue: Cue, words: &str, is_good: bool, reward: Goods) {
        self.sounds.play(cx, cue);
        self.banner = Some(Banner { words: words.into(), is_good, reward, seconds: BANNER });
    }

    fn float(&mut self, goods: Goods, at: Vec2) {
        for (resource, amount) in goods.each() {
            // One that would cover another waits its turn.
            let near = self.gains.iter().filter(|gain| gain.at.distance(at) < 1.0);
            let age = near.map(|gain| gain.age - 0.35).fold(0.0, f32::min);
            self.gains.extend((age > -1.0).then_some(Gain { resource, amount, at, age }));
        }
    }
}
