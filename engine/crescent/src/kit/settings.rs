//! The screen of settings that most games need.

use crate::assets::GroupState;
use crate::audio::Sound;
use crate::canvas::Icon;
use crate::game::Context;
use crate::host::{Key, NetRequest, Request};
use crate::scene::{GraphicsQuality, Scene};
use crate::ui::{Flex, Hud};
use crescent_protocol::limits;

/// What is stored under it is four bytes (the format, the two volumes in percent and the quality),
/// and then the chosen language's tag.
const KEY: &str = "settings";
const FORMAT: u8 = 1;

const OPEN: &str = "settings";
const CLOSE: &str = "settings.close";
const VOLUMES: [(&str, &str); 2] = [("Music", "settings.music"), ("Sound", "settings.sound")];
const LANGUAGE: &str = "settings.language";
const QUALITY: &str = "settings.quality";
const NAME: &str = "settings.name";

const QUALITIES: [(GraphicsQuality, &str); 3] = [
    (GraphicsQuality::High, "High"),
    (GraphicsQuality::Medium, "Medium"),
    (GraphicsQuality::Low, "Low"),
];

/// Each language's name for itself, after its tag. Any other is shown by its tag.
const LANGUAGES: &str = "ar العربية,de Deutsch,en English,es Español,fr Français,hi हिन्दी,id Indonesia,it Italiano,ja 日本語,ko 한국어,nl Nederlands,pl Polski,pt Português,ru Русский,th ไทย,tr Türkçe,uk Українська,vi Tiếng Việt,zh 中文";

options! {
    /// Which rows a [`SettingsScreen`] has.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct SettingsOptions {
        /// The volume of [`Bus::MUSIC`](crate::audio::Bus::MUSIC).
        music: bool = true,
        /// The volume of everything else.
        sound: bool = true,
        /// The language, in a game that has several.
        language: bool = true,
        /// The [`GraphicsQuality`], in a game that has a 3D scene.
        quality: bool = true,
        /// The player's name, for leaderboards and rooms.
        name: bool = true,
    }
}

/// A dialog for the volumes, the language, the quality and the player's name. It applies what the
/// player chooses, and keeps it on this device. Any button that sends `settings` opens it.
///
/// ```
/// # use crescent::prelude::*;
/// struct Title(SettingsScreen);
///
/// impl Game for Title {
///     fn start(cx: &mut Context) -> Result<Self> {
///         Ok(Self(SettingsScreen::new(cx, SettingsOptions::default())))
///     }
///
///     fn step(&mut self, cx: &mut Context) {
///         self.0.step(cx);
///     }
///
///     fn draw(&self, frame: &mut Frame) {
///         let hud = frame.hud();
///         if self.0.draw(hud).is_none() {
///             self.0.button(hud.title_screen("Hop"));
///         }
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct SettingsScreen {
    options: SettingsOptions,
    is_open: bool,
    /// Music's and sound's, in percent.
    volumes: [u8; 2],
    /// A place in [`QUALITIES`].
    quality: usize,
    has_scene: bool,
    /// Empty until the player chooses one.
    language: String,
    /// Whether its table is on its way.
    is_loading: bool,
    has_languages: bool,
    /// A pointer, so that a game with no such row carries no text entry.
    name_row: Option<fn(Hud, &str)>,
    /// As typed, which the stored name tidies.
    name: String,
}

impl SettingsScreen {
    /// Applies what the player chose last time. Call it in `start`.
    #[inline(always)]
    pub fn new(cx: &mut Context, options: SettingsOptions) -> Self {
        Self::with_rows(cx, options, options.name.then_some(name_row))
    }

    fn with_rows(
        cx: &mut Context,
        options: SettingsOptions,
        name_row: Option<fn(Hud, &str)>,
    ) -> Self {
        let (volumes, quality, tag) = match cx.launch.stored.get(KEY).map(Vec::as_slice) {
            Some(&[FORMAT, music, sound, quality, ref tag @ ..]) => ([music, sound], quality, tag),
            _ => ([100; 2], 0, &[][..]),
        };
        let language = cx.assets.languages().find(|known| known.as_bytes() == tag);
        let mut screen = Self {
            options,
            is_open: false,
            volumes: volumes.map(|volume| volume.min(100)),
            quality: usize::from(quality) % QUALITIES.len(),
            has_scene: false,
            language: language.unwrap_or_default().into(),
            is_loading: false,
            has_languages: cx.assets.languages().nth(1).is_some(),
            name_row,
            name: String::new(),
        };
        screen.load_language(cx);
        screen.apply(cx);
        screen
    }

    /// Whether the dialog is showing.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Acts on what the player did; call it in every step.
    pub fn step(&mut self, cx: &mut Context) {
        if cx.input().pressed(OPEN) {
            self.is_open = true;
            if self.options.name {
                self.name = cx.player().name().into();
            }
        }
        if self.is_open {
            let before = self.record();
            self.read_input(cx);
            let bytes = self.record();
            if bytes != before {
                // For a screen that is made later in this run.
                cx.launch.stored.insert(KEY.into(), bytes.clone());
                let store = NetRequest::Store { key: KEY.into(), bytes, guarded: false };
                cx.outbox.send(Request::Net(store));
            }
        }
        self.apply(cx);
    }

    /// Adds a button that opens the dialog.
    pub fn button<'a>(&self, place: Hud<'a>) -> Hud<'a> {
        place.button("Settings", OPEN).with_icon(Icon::Settings).secondary()
    }

    /// Shows the dialog if it is open, and then gives the place in it where the game can add more.
    /// Draw no other screen meanwhile.
    pub fn draw<'a>(&self, hud: Hud<'a>) -> Option<Hud<'a>> {
        if !self.is_open {
            return None;
        }
        let (options, dialog) = (self.options, hud.dialog("Settings"));
        for (index, (label, action)) in VOLUMES.into_iter().enumerate() {
            if [options.music, options.sound][index] {
                dialog.slider(label, action, f32::from(self.volumes[index]) / 100.0).step(0.1);
            }
        }
        let choice = |label: &str, value: &str, action: &str| {
            let row = dialog.row().fill().gap(8.0);
            row.text(label).align(Flex::Start).grow();
            row.button(value, action).secondary().size(18.0).padding(12.0).width(150.0);
        };
        if options.language && self.has_languages {
            let shown = hud.language();
            choice("Language", own_name(self.chosen_or(shown.tag())), LANGUAGE);
        }
        if options.quality && self.has_scene {
            choice("Quality", QUALITIES[self.quality].1, QUALITY);
        }
        if let Some(row) = self.name_row {
            row(dialog, &self.name);
        }
        dialog.button("Close", CLOSE).with_icon(Icon::Check).shortcut(Key::Escape);
        Some(dialog)
    }

    fn read_input(&mut self, cx: &mut Context) {
        for (index, (_, action)) in VOLUMES.into_iter().enumerate() {
            if let Some(volume) = cx.input().number(action) {
                self.volumes[index] = (volume.clamp(0.0, 1.0) * 100.0 + 0.5) as u8;
                if index == 1 {
                    cx.audio().play(Sound::Pop);
                }
            }
        }
        if cx.input().pressed(QUALITY) {
            self.quality = (self.quality + 1) % QUALITIES.len();
        }
        if cx.input().pressed(LANGUAGE) {
            let shown = cx.language();
            let current = self.chosen_or(shown.tag());
            let next = cx.assets.languages().skip_while(|tag| *tag != current).nth(1);
            self.language = next.unwrap_or(&cx.assets.catalog().language).into();
            self.load_language(cx);
        }
        if let Some(name) = cx.input().text(NAME) {
            self.name = name.into();
            cx.player().set_name(&self.name);
        }
        self.is_open = !cx.input().pressed(CLOSE);
    }

    fn chosen_or<'a>(&'a self, shown: &'a str) -> &'a str {
        if self.language.is_empty() { shown } else { &self.language }
    }

    fn load_language(&mut self, cx: &mut Context) {
        self.is_loading = !self.language.is_empty() && self.language != cx.language().tag();
        if self.is_loading {
            cx.assets.load_language(&self.language);
        }
    }

    fn apply(&mut self, cx: &mut Context) {
        // Ears hear a slider's middle as half when the amplitude is about a quarter.
        let amplitude = |percent: u8| f32::from(percent) * f32::from(percent) / 10_000.0;
        cx.audio().choose_volumes(self.volumes.map(amplitude));
        // `cx.scene()` would link the 3D renderer into a 2D game.
        if let Some(scene) = cx.pieces.get_mut::<Scene>() {
            self.has_scene = true;
            if self.options.quality {
                scene.set_quality(QUALITIES[self.quality].0);
            }
        }
        if self.is_loading {
            let state = cx.assets.show_language(&self.language);
            self.is_loading = state == GroupState::Loading;
            if let GroupState::Failed(error) = state {
                cx.outbox.warn(&error.to_string());
            }
        }
    }

    fn record(&self) -> Vec<u8> {
        let [music, sound] = self.volumes;
        [&[FORMAT, music, sound, self.quality as u8], self.language.as_bytes()].concat()
    }
}

fn name_row(dialog: Hud, name: &str) {
    dialog.text_field("Your name", NAME, name).max_length(limits::NAME_LENGTH);
}

fn own_name(tag: &str) -> &str {
    let mut names = LANGUAGES.split(',');
    names.find_map(|entry| entry.strip_prefix(tag)?.strip_prefix(' ')).unwrap_or(tag)
}
