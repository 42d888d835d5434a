//! Every part of the HUD kit, a page at a time. A launch link's `scene` opens a page by name.

mod backdrop;
mod drive;
mod menus;
mod walk;
mod world;

use crescent::prelude::*;
use drive::Drive;
use menus::{Settings, Shop};
use walk::Walk;
use world::World;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Title,
    Menu,
    Walk,
    Drive,
    World,
    Settings,
    Shop,
    Result,
}

/// The menu's buttons. Each one's action is also its page's name.
const PAGES: [(Page, &str, &str, Icon); 6] = [
    (Page::Walk, "Walk", "walk", Icon::DirectionsRun),
    (Page::Drive, "Drive", "drive", Icon::Speed),
    (Page::World, "World", "world", Icon::Public),
    (Page::Settings, "Settings", "settings", Icon::Settings),
    (Page::Shop, "Shop", "shop", Icon::ShoppingCart),
    (Page::Result, "Result", "result", Icon::Trophy),
];

struct Gallery {
    page: Page,
    paused: bool,
    walk: Walk,
    drive: Drive,
    world: World,
    settings: Settings,
    shop: Shop,
}

impl Game for Gallery {
    fn start(cx: &mut Context) -> Result<Self> {
        let mut gallery = Self {
            page: Page::Title,
            paused: false,
            walk: Walk::default(),
            drive: Drive::default(),
            world: World::default(),
            settings: Settings::default(),
            shop: Shop::default(),
        };
        match cx.shell().launch_parameter("scene").as_deref() {
            Some("menu") => gallery.open(cx, Page::Menu),
            Some(scene) => {
                let named = PAGES.iter().find(|(_, _, name, _)| *name == scene);
                gallery.open(cx, named.map_or(Page::Title, |(page, ..)| *page));
            }
            None => {}
        }
        Ok(gallery)
    }

    fn step(&mut self, cx: &mut Context) {
        let input = cx.input();
        self.paused = (self.paused || input.pressed("pause")) && !input.pressed("resume");
        let chosen = PAGES.iter().find(|(_, _, action, _)| input.pressed(action));
        if let Some((page, ..)) = chosen {
            self.open(cx, *page);
        } else if input.pressed("play") || input.pressed("menu") {
            self.open(cx, Page::Menu);
        } else if input.pressed("restart") {
            self.open(cx, Page::Walk);
        }
        match self.page {
            _ if self.paused => {}
            Page::Walk => self.walk.step(cx, self.settings.vibrate),
            Page::Drive => self.drive.step(cx),
            Page::World => self.world.step(cx),
            Page::Settings => self.settings.step(cx),
            Page::Shop => self.shop.step(cx),
            Page::Title | Page::Menu | Page::Result => {}
        }
        cx.report("paused", self.paused);
        cx.report("locked", cx.input().is_pointer_locked());
    }

    fn draw(&self, frame: &mut Frame) {
        if self.page != Page::World {
            backdrop::draw(frame, self.page == Page::Drive, self.drive.distance);
        }
        match self.page {
            Page::Title => {
                let title = frame.hud().title_screen("HUD Gallery");
                title.text("Every widget, screen and control").button("Settings", "settings");
            }
            Page::Menu => {
                let menu = frame.hud().dialog("Gallery");
                for pair in PAGES.chunks(2) {
                    let row = menu.row();
                    for (_, label, action, icon) in pair {
                        row.button(label, action).with_icon(*icon).secondary().width(100.0).grow();
                    }
                }
            }
            Page::Walk => self.walk.draw(frame, &self.settings.name),
            Page::Drive => self.drive.draw(frame),
            Page::World => self.world.draw(frame.hud()),
            Page::Settings => self.settings.draw(frame.hud()),
            Page::Shop => self.shop.draw(frame.hud()),
            Page::Result => {
                let result = frame.hud().result_screen("You win!").stars(2, 3);
                result.stat("Score", "12,480").stat("Time", "1:07").button("Menu", "menu");
            }
        }
        if self.paused {
            frame.hud().pause_screen().button("Menu", "menu");
        }
    }
}

impl Gallery {
    fn open(&mut self, cx: &mut Context, page: Page) {
        self.page = page;
        self.paused = false;
        self.drive = Drive::default();
        cx.set_pointer_lock(page == Page::World);
        cx.clear_level();
        if page == Page::World {
            self.world = World::build(cx);
        }
        let name = PAGES.iter().find(|(known, ..)| *known == page);
        cx.report("page", name.map_or("menu", |(_, _, name, _)| *name));
    }
}

crescent::game!(Gallery);
