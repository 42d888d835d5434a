//! The build menu, and the cards for placing and inspecting a building.

use super::advice::Advice;
use super::goods::Goods;
use super::hud::{DANGER, FAINT, FINE, Room};
use super::plan::Tier;
use super::realm::{Obstacle, Site};
use super::work::{Idle, Task};
use super::{Kingdom, Role, icons};
use crescent::prelude::*;

const DIMMED: Color = Color::hex(0x69729a);

fn close_button(row: Hud) {
    row.icon_button(Icon::Close, "Close", "close").shortcut(Key::Escape).shortcut(PadButton::East);
}

impl Kingdom {
    pub(super) fn draw_menu(&self, hud: Hud, room: Room) {
        let (realm, advice) = (&self.realm, self.advice.filter(|_| self.realm.is_guided()));
        let card = hud.dock(Dock::Bottom).card().padding(10.0).rise().menu();
        // As many even rows as it takes, with the close button in the last place.
        let (cells, across) =
            (realm.plan.buildable().count() as f32 + 1.0, (room.size.x - 42.0).max(70.0));
        let columns = (cells / (cells / (across / 69.0).floor()).ceil()).ceil();
        let width = (across / columns).min(92.0).floor();
        let grid =
            card.list().row().wrap().gap(0.0).align(Flex::Start).width(width * columns + 1.0);
        let cell = || grid.column().width(width).gap(1.0).padding(1.0);
        for (place, index) in realm.plan.buildable().enumerate() {
            let (kind, cell) = (&realm.plan.kinds[index], cell());
            let want = realm.want(&kind.tiers[0]);
            let is_locked = matches!(want, Some(Obstacle::KeepLevel(_)));
            let picture = if is_locked { Icon::Lock } else { icons::building(kind.look) };
            let button =
                cell.button("", "choose").with_icon(picture).label(&kind.name).value(place as f32);
            let button = button.size(26.0).padding(6.0).width(60.0).height(54.0);
            match want {
                _ if advice == Some(Advice::Build(index)) => button,
                Some(_) => button.secondary().color(DIMMED),
                None => button.secondary(),
            };
            cell.text(&kind.name).size(12.0);
            self.goods(
                cell.row().wrap().gap(3.0).justify(Flex::Center).max_width(width - 10.0),
                kind.tiers[0].cost,
                11.0,
                Some(realm.stock),
            );
        }
        close_button(cell().padding(5.0));
    }

    pub(super) fn draw_placing(&self, hud: Hud, room: Room, index: usize) {
        let (realm, kind) = (&self.realm, &self.realm.plan.kinds[index]);
        let (card, words) = self.panel(hud, room);
        words.text(&kind.name).size(19.0).with_icon(icons::building(kind.look));
        self.draw_ability(words, "", kind.role, &kind.tiers[0]);
        let obstacle = realm.build_obstacle(index, self.orders.plot(realm, index));
        match obstacle {
            Some(obstacle) => self.draw_obstacle(card, obstacle),
            None if kind.tiers[0].makes != Goods::NONE && realm.jobs >= realm.people => {
                card.text("No worker is free for it yet").size(14.0).color(self.accent);
            }
            None if self.orders.has_keys => {
                _ = card.text("Click a tile, or use arrows and Enter").size(14.0).color(FAINT)
            }
            None if kind.role == Role::Wall => {
                _ = card.text("Each tile that you tap gets one").size(14.0).color(FAINT)
            }
            None => _ = card.text("Tap another tile to move it").size(14.0).color(FAINT),
        }
        let row = card.row().gap(8.0);
        self.goods(row.row().wrap().gap(5.0).grow(), kind.tiers[0].cost, 16.0, Some(realm.stock));
        row.button("Build here", "place")
            .with_icon(Icon::Check)
            .size(18.0)
            .padding(12.0)
            .enabled(obstacle.is_none());
    }

    pub(super) fn draw_site(&self, hud: Hud, room: Room, site: &Site) {
        let (realm, kind) = (&self.realm, self.realm.kind(site));
        let (card, words) = self.panel(hud, room);
        let title = words.row().gap(5.0).wrap();
        title.text(&kind.name).size(19.0).with_icon(icons::building(kind.look));
        for level in 1..=kind.tiers.len() as u32 {
            title.text("").with_icon(Icon::Star).size(11.0).color(if level <= site.level {
                self.accent
            } else {
                DIMMED
            });
        }
        self.draw_ability(words, "", kind.role, realm.tier(site));
        self.draw_status(card, site);
        let next = kind.tiers.get(site.level as usize).filter(|_| !site.is_wrecked);
        let obstacle = realm.upgrade_obstacle(site);
        if let Some(obstacle @ Obstacle::KeepLevel(_)) = obstacle {
            self.draw_obstacle(card, obstacle);
        }
        if let Some(next) = next.filter(|_| room.size.y > 500.0) {
            self.draw_ability(card, "Next:", kind.role, next);
        }
        let row = card.row().gap(6.0).align(Flex::Start);
        let offer = |label, action, cost: Goods, is_possible: bool, key: Key, pad: PadButton| {
            let column = row.column().grow().gap(2.0).align(Flex::Stretch);
            let button = column.button(label, action).size(16.0).padding(8.0).height(48.0);
            button.enabled(is_possible).shortcut(key).shortcut(pad);
            self.goods(
                column.row().wrap().gap(4.0).justify(Flex::Center),
                cost,
                14.0,
                Some(realm.stock),
            );
            button
        };
        if let Some(next) = next {
            offer("Upgrade", "upgrade", next.cost, obstacle.is_none(), Key::KeyU, PadButton::North);
        }
        if site.health < 1.0 {
            let cost = realm.repair_cost(site);
            let is_possible = realm.shortage(cost).is_none();
            offer("Repair", "repair", cost, is_possible, Key::KeyR, PadButton::West)
                .color(Color::hex(0x3fbf68));
        }
        if kind.role != Role::Keep {
            let remove = row.justify(Flex::End).icon_button(Icon::Delete, "Remove", "remove");
            remove.color(Color::hex(0xd9493e)).shortcut(Key::Delete).shortcut(Key::KeyX);
        }
        if self.orders.has_keys && room.size.y > 500.0 {
            card.text("U upgrade · R repair · X remove · Q E others").size(12.0).color(FAINT);
        }
    }

    /// A card with a close button, and the place beside that button.
    fn panel<'a>(&self, hud: Hud<'a>, room: Room) -> (Hud<'a>, Hud<'a>) {
        let dock = hud.dock(if room.is_wide { Dock::BottomRight } else { Dock::Bottom });
        let card = dock
            .card()
            .padding(12.0)
            .gap(6.0)
            .width(if room.is_wide { 300.0 } else { 370.0 })
            .rise();
        let head = card.row().gap(6.0).align(Flex::Start);
        let words = head.column().grow().gap(2.0).align(Flex::Start);
        close_button(head);
        (card, words)
    }

    fn draw_ability(&self, words: Hud, lead: &str, role: Role, tier: &Tier) {
        let row = words.row().wrap().gap(4.0);
        let say = |words: &dyn std::fmt::Display| _ = row.text(words).size(14.0).color(FAINT);
        if !lead.is_empty() {
            row.text(lead).size(14.0).color(self.accent);
        }
        if tier.takes != Goods::NONE {
            say(&"Turns");
            self.goods(row, tier.takes, 14.0, None);
        }
        if tier.makes != Goods::NONE {
            say(if tier.takes == Goods::NONE { &"Makes" } else { &"into" });
            self.goods(row, tier.makes, 14.0, None);
        }
        if tier.homes > 0 {
            say(&tr!(row, "Houses {count}.", count = tier.homes));
        }
        if tier.damage > 0.0 {
            say(&tr!(row, "Shoots for {damage}.", damage = tier.damage.ceil() as u32));
        }
        match role {
            Role::Wall => say(&tr!(row, "Stands {damage} damage.", damage = tier.health as u32)),
            Role::Store => say(&"Workers deliver here."),
            _ => {}
        }
    }

    fn draw_status(&self, card: Hud, site: &Site) {
        let (resources, language) = (&self.realm.plan.config.resources, card.language());
        let has_job = self.realm.tier(site).makes != Goods::NONE;
        let task = site.worker.as_ref().filter(|_| has_job).map(|worker| worker.task);
        let (line, color) = match (self.realm.idle(site), task) {
            (Some(Idle::Wrecked), _) => (card.text("Wrecked: repair it"), DANGER),
            (Some(Idle::NoWorker), _) => (card.text("No worker: build more homes"), DANGER),
            (Some(Idle::Lacks(it)), _) => (
                card.text(tr!(
                    card,
                    "Waiting for {goods}",
                    goods = language.text(&resources[it].name)
                )),
                self.accent,
            ),
            (_, Some(Task::Work(_))) => (card.text("Working"), FINE),
            (_, Some(Task::Deliver)) => (card.text("Delivering"), FINE),
            (_, Some(_)) => (card.text("On the way to work"), FINE),
            _ if site.health < 1.0 => (card.text("Damaged"), self.accent),
            _ => return,
        };
        line.size(14.0).color(color);
    }

    fn draw_obstacle(&self, card: Hud, obstacle: Obstacle) {
        let (plan, language) = (&self.realm.plan, card.language());
        match obstacle {
            Obstacle::CutOff => card.text("Workers cannot walk there"),
            Obstacle::NotBeside(feature) => card.text(tr!(
                card,
                "It must stand beside {feature}",
                feature = language.text(feature.name())
            )),
            Obstacle::Full => card.text("The kingdom can hold no more"),
            Obstacle::KeepLevel(level) => {
                let keep = language.text(&plan.kinds[plan.keep].name);
                card.text(tr!(card, "Needs {keep} level {level}", keep = keep, level = level))
            }
            Obstacle::Short(it, more) => {
                let goods = language.text(&plan.config.resources[it].name);
                card.text(tr!(card, "Needs {count} more {goods}", count = more, goods = goods))
            }
            _ => card.text("It needs open ground"),
        }
        .size(14.0)
        .color(DANGER);
    }
}
