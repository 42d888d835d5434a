//! A pause menu and a settings screen, ready-made. The volumes, language,
//! quality and name apply at once, and are kept on the device.

use crescent::prelude::*;
use crescent_genres::art;

pub struct Menus {
    settings: SettingsScreen,
    pause: PauseMenu,
    balloon: NodeId,
}

impl Game for Menus {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.audio().play_tune(Mood::Calm);
        let scene = cx.scene();
        scene.set_sky(Sky::day());
        let eye = vec3(0.0, 5.0, 24.0);
        scene.set_camera(Camera::looking_at(eye, Vec3::Y * 6.0));
        let balloon = art::balloon(Color::hex(0xf0524a));
        let balloon = scene.add_mesh(balloon);
        let white = scene.add_material(Color::WHITE);
        let balloon = scene.spawn(balloon, white, Vec3::ZERO);

        let settings = SettingsScreen::new(cx, SettingsOptions::default());
        Ok(Self { settings, pause: PauseMenu::default(), balloon })
    }

    fn step(&mut self, cx: &mut Context) {
        self.settings.step(cx);
        if self.pause.step(cx) {
            return;
        }
        let turn = Quat::from_rotation_y(cx.time() * 0.5);
        cx.scene().set_rotation(self.balloon, turn);
    }

    fn draw(&self, frame: &mut Frame) {
        let hud = frame.hud();
        hud.top_bar().spacer().pause_button();
        hud.dock(Dock::Bottom)
            .button("Settings", "settings")
            .with_icon(Icon::Settings);
        if self.settings.draw(hud).is_none()
            && let Some(screen) = self.pause.draw(hud)
        {
            self.settings.button(screen);
        }
    }

    /// A player who is called away comes back to the pause menu.
    fn shell_changed(&mut self, cx: &mut Context, change: ShellChange) {
        self.pause.shell_changed(cx, change);
    }
}

crescent::game!(Menus);
