//! The HUD around play: stock, goal, raid warning and buttons, and this genre's part of the menus.

use super::goods::Goods;
use super::orders::Mode;
use super::plan::Aim;
use super::{Kingdom, Phase};
use crate::common::Menus;
use crescent::prelude::*;

pub const DANGER: Color = Color::hex(0xff6b5a);
pub const FINE: Color = Color::hex(0x8cf0a0);
pub const FAINT: Color = Color::hex(0xd5dcf5);

pub fn theme() -> Theme {
    Theme::default().panel(Color::hex(0x33406e)).radius(13.0).margin(10.0)
}

/// How much room the HUD has.
#[derive(Clone, Copy)]
pub struct Room {
    pub size: Vec2,
    pub is_wide: bool,
    /// Whether the goal must make way for a panel.
    pub is_tight: bool,
}

impl Kingdom {
    pub(super) fn draw_hud(&self, frame: &mut Frame) {
        let size = frame.screen().safe_area.size();
        let room = Room {
            size,
            is_wide: size.x > size.y * 1.2 && size.x > 640.0,
            is_tight: size.y < 700.0,
        };
        let play = if self.save.kingdom.is_some() { "Continue" } else { "Play" };
        let hud = self.menus.hud(frame).words(HudWords::default().play(play));
        if let Some(offer) = self.realm.edicts_on_offer().filter(|_| self.menus.is_playing()) {
            self.draw_edicts(hud, room, offer);
        } else if self.menus.is_playing() {
            self.draw_stock(hud, room);
            let has_room = match self.orders.mode {
                Mode::Looking => true,
                Mode::Choosing { .. } => !room.is_tight,
                _ => room.is_wide || !room.is_tight,
            };
            if has_room {
                self.draw_goal(hud.dock(Dock::TopLeft).gap(6.0), room);
            }
            match (self.orders.mode, self.orders.selected(&self.realm)) {
                (Mode::Choosing { .. }, _) => self.draw_menu(hud, room),
                (Mode::Placing(kind), _) => self.draw_placing(hud, room, kind),
                (_, Some(site)) => self.draw_site(hud, room, &self.realm.sites[site]),
                _ => self.draw_buttons(hud, room),
            }
        }
        if self.asks_to_restart {
            let dialog = hud.dialog("New kingdom?");
            dialog.text("The one that you have built will be gone.").align(Flex::Center);
            dialog
                .button("Keep mine", "keep")
                .shortcut(Key::Escape)
                .button("Start again", "start-again");
        } else {
            self.menus.draw(hud, |screen| self.draw_screen(screen));
        }
    }

    fn draw_screen(&self, screen: Hud) {
        let (realm, seconds) = (&self.realm, self.realm.ticks / 60);
        if self.menus.phase() != Phase::Title {
            screen.stat("Time", format_args!("{}:{:02}", seconds / 60, seconds % 60));
            screen.stat("Goals", format_args!("{}/{}", realm.goals_reached(), realm.reached.len()));
            if realm.raid().is_some() {
                screen.stat("Raids beaten", realm.war.beaten);
            }
            return;
        }
        Menus::part_title(screen);
        if self.save.kingdom.is_some() {
            screen.button("New kingdom", "new").with_icon(Icon::Castle);
        }
        if self.save.other.is_some() {
            screen.button("Other kingdom", "other-kingdom").with_icon(Icon::Castle);
        }
    }

    fn draw_stock(&self, hud: Hud, room: Room) {
        let (realm, bar) = (&self.realm, hud.top_bar().align(Flex::Start));
        let card = bar.exit_button().card().padding(11.0).justify(Flex::Center);
        let (row, size) = (
            card.row().wrap().gap(5.0),
            if room.size.min_element() > 600.0 {
                20.0
            } else if room.size.x < 360.0 {
                15.0
            } else {
                17.0
            },
        );
        for (resource, &amount) in realm.plan.config.resources.iter().zip(&realm.stock.0) {
            // A set width, so that the bar holds still while the numbers change.
            let cell =
                row.text(amount).size(size).width(size * if amount < 1000 { 3.5 } else { 4.8 });
            cell.with_icon(resource.icon.icon()).color(resource.color).label(&resource.name);
        }
        let color = if realm.jobs > realm.people { DANGER } else { Color::hex(0x8fd0ff) };
        let workers = row.text(format_args!("{}/{}", realm.jobs, realm.people)).size(size);
        workers.with_icon(Icon::Group).color(color).label("Workers");
        if room.is_wide {
            bar.spacer();
        } else {
            card.grow();
        }
        bar.pause_button();
    }

    fn draw_goal(&self, dock: Hud, room: Room) {
        let realm = &self.realm;
        let width = match room.is_wide {
            true if room.size.y < 500.0 => 250.0,
            true => 330.0,
            false => 420.0,
        };
        if let Some(index) = realm.goal() {
            let (goal, aim) = (&realm.plan.config.goals[index], realm.plan.goals[index].0);
            let card = dock.keyed(index as u32 + 1).card().padding(11.0).width(width).rise();
            let row = card.row().gap(8.0);
            let words = row.column().grow().gap(2.0).align(Flex::Stretch);
            words.text(&goal.name).size(16.0).with_icon(Icon::Flag).align(Flex::Start);
            if !goal.hint.is_empty() {
                words.text(&goal.hint).size(13.0).color(FAINT).align(Flex::Start);
            }
            let (done, wanted) = realm.progress(aim);
            if wanted > 1 && !matches!(aim, Aim::Raids(_)) {
                let bar = words.row().gap(6.0);
                bar.progress("Goal", done as f32 / wanted as f32).size(13.0).width(60.0).grow();
                bar.text(format_args!("{done}/{wanted}")).size(13.0);
            }
            if self.advice.is_some() && realm.is_guided() {
                row.icon_button(Icon::ArrowForward, "Show me", "advise")
                    .color(Color::hex(0x3fbf68));
            }
        } else if self.next_island().is_some() {
            dock.button("Next island", "sail").with_icon(Icon::Sailing).size(18.0);
        }
        self.draw_raid(dock);
    }

    fn draw_raid(&self, dock: Hud) {
        let (war, Some(raid)) = (&self.realm.war, self.realm.raid()) else { return };
        let due = war.due.ceil() as u32;
        if !war.is_announced {
            let time = format_args!("{}:{:02}", due / 60, due % 60);
            dock.text(tr!(dock, "Raid in {time}", time = time)).size(14.0).with_icon(Icon::Sailing);
            return;
        }
        let card = dock.card().padding(11.0).color(Color::hex(0xc0352c)).land();
        let language = dock.language();
        match war.is_ashore {
            true => card.text(tr!(
                dock,
                "Raiders left: {count}",
                count = war.foes.len() + war.aboard.len()
            )),
            false => card.text(tr!(
                dock,
                "Raid of {count} from the {side} in {seconds}",
                count = self.realm.raid_size(),
                side = language.text(raid.side.name()),
                seconds = due
            )),
        }
        .size(15.0)
        .with_icon(Icon::Swords);
    }

    fn draw_buttons(&self, hud: Hud, room: Room) {
        if let Some(banner) = &self.banner {
            let place = hud.dock(Dock::Bottom).keyed(banner.words.len() as u32).column().gap(0.0);
            let color = if banner.is_good { self.accent } else { DANGER };
            place.land().heading(&banner.words).color(color);
            self.goods(
                place.row().wrap().justify(Flex::Center).gap(8.0),
                banner.reward,
                20.0,
                None,
            );
        } else if self.orders.has_keys {
            self.menus.hint(hud.dock(Dock::Bottom), "B builds, arrows move, Enter picks");
        } else {
            self.menus.hint(hud.dock(Dock::Bottom), "Tap Build, and drag to look around");
        }
        let bar = hud.bottom_bar().gap(6.0);
        bar.icon_button(Icon::ZoomOut, "Zoom out", "zoom-out").icon_button(
            Icon::ZoomIn,
            "Zoom in",
            "zoom-in",
        );
        if room.is_wide {
            bar.spacer();
        }
        let icons = [Icon::PlayArrow, Icon::FastForward, Icon::Bolt];
        let speed = bar.icon_button(icons[self.speed as usize - 1], "Speed", "speed");
        if self.speed > 1 {
            speed.color(Color::hex(0x3fbf68));
        }
        let build =
            bar.button("Build", "build").with_icon(Icon::Hardware).shortcut(PadButton::North);
        if room.is_wide {
            build.width(170.0)
        } else {
            build.grow().max_width(260.0)
        };
    }

    /// Adds each amount with its icon to a row. What `stock` has too little of is red.
    pub(super) fn goods(&self, row: Hud, goods: Goods, size: f32, stock: Option<Goods>) {
        for (index, amount) in goods.each() {
            let resource = &self.realm.plan.config.resources[index];
            let is_short = stock.is_some_and(|stock| stock.0[index] < amount);
            let cell = row.text(amount).size(size).with_icon(resource.icon.icon());
            cell.color(if is_short { DANGER } else { resource.color }).label(&resource.name);
        }
    }
}
