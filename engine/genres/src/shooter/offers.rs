//! The choice of upgrades between waves, each with a picture of what it does.

use super::{Shooter, Upgrade, UpgradeEffect};
use crescent::prelude::*;

const KEYS: [Key; 3] = [Key::Digit1, Key::Digit2, Key::Digit3];
const NIGHT: Color = Color::hex(0x17143a);

/// One thing in a picture, from the left.
#[derive(Clone, Copy)]
enum Figure {
    Hero,
    Enemy,
    /// This many, one above the other.
    Shots(u32),
    /// In the upgrade's colour, at this size.
    Sign(Icon, f32),
}

impl Shooter {
    pub(super) fn draw_offers(&self, hud: Hud, is_wide: bool) {
        let dialog = hud.dialog("Power up!");
        let list =
            if is_wide { dialog.width(660.0).row().align(Flex::Start) } else { dialog.column() };
        let list = list.gap(12.0).fill();
        for (place, (&kind, key)) in self.round.schedule.offers.iter().zip(KEYS).enumerate() {
            let upgrade = &self.config.upgrades[kind];
            let (figures, color) = picture(upgrade.effect);
            let offer = list.column().gap(4.0);
            let offer = if is_wide { offer.width(196.0).grow() } else { offer.fill() };
            let frame = offer.card().color(NIGHT.lerp(color, 0.22)).fill();
            let frame = frame.padding(if is_wide { 22.0 } else { 6.0 });
            self.draw_picture(frame.row().gap(2.0).justify(Flex::Center), figures, color);
            let button =
                offer.keyed(place as u32).button(&upgrade.name, "upgrade").value(place as f32);
            button.color(color).shortcut(key).fill();
            match &upgrade.description {
                Some(words) => offer.text(words),
                None => describe(offer, upgrade),
            }
            .size(15.0)
            .align(Flex::Center);
        }
    }

    fn draw_picture(&self, row: Hud, figures: &[Figure], color: Color) {
        let suit = self.config.hero.color.lerp(Color::WHITE, 0.35);
        for figure in figures {
            match *figure {
                Figure::Hero => _ = row.icon(Icon::SportsMartialArts).size(42.0).color(suit),
                Figure::Enemy => {
                    _ = row.icon(Icon::BugReport).size(30.0).color(Color::hex(0x8be36b))
                }
                Figure::Sign(icon, size) => _ = row.icon(icon).size(size).color(color),
                Figure::Shots(count) => {
                    let column = row.column().gap(3.0).padding(2.0);
                    (0..count).for_each(|_| _ = column.icon(Icon::Circle).size(10.0).color(color));
                }
            }
        }
    }
}

fn picture(effect: UpgradeEffect) -> (&'static [Figure], Color) {
    use Figure::*;
    const ON: Figure = Sign(Icon::KeyboardDoubleArrowRight, 22.0);
    const SHOT: Figure = Shots(1);
    let [attack, trick, body, magic] = [0xff8a3d, 0x4cc3ff, 0x5fdc7c, 0xc58bff].map(Color::hex);
    match effect {
        UpgradeEffect::Damage => (&[Hero, SHOT, Sign(Icon::Explosion, 42.0), Enemy], attack),
        UpgradeEffect::Rate => (&[Hero, SHOT, SHOT, SHOT, SHOT, Enemy], Color::hex(0xffc22e)),
        UpgradeEffect::Count => (&[Hero, SHOT, Shots(2), Shots(3), Enemy], attack),
        UpgradeEffect::Pierce => (&[Hero, Enemy, ON, Enemy, ON], trick),
        UpgradeEffect::Bounces => (&[Hero, SHOT, Sign(Icon::TrendingDown, 42.0), Enemy], trick),
        UpgradeEffect::Homing => {
            (&[Hero, Sign(Icon::Redo, 40.0), Sign(Icon::Target, 24.0), Enemy], magic)
        }
        UpgradeEffect::Speed => (&[Enemy, Sign(Icon::Air, 38.0), Hero], body),
        UpgradeEffect::Health => {
            const HEART: Figure = Sign(Icon::Favorite, 22.0);
            (&[Hero, HEART, HEART, Sign(Icon::Favorite, 38.0)], Color::hex(0xff7b96))
        }
        UpgradeEffect::Dash => (&[Sign(Icon::Timer, 30.0), ON, ON, Hero], body),
        UpgradeEffect::Ram => (&[ON, Hero, Sign(Icon::Explosion, 34.0), Enemy], magic),
        UpgradeEffect::Magnet => {
            const GEM: Figure = Sign(Icon::Diamond, 24.0);
            (&[GEM, ON, Hero, Sign(Icon::KeyboardDoubleArrowLeft, 22.0), GEM], trick)
        }
    }
}

fn describe<'a>(hud: Hud<'a>, upgrade: &Upgrade) -> Hud<'a> {
    let n = upgrade.amount;
    match upgrade.effect {
        UpgradeEffect::Damage => hud.text(tr!(hud, "Damage +{n}%", n = n)),
        UpgradeEffect::Rate => hud.text(tr!(hud, "Fire rate +{n}%", n = n)),
        UpgradeEffect::Count => hud.text(tr!(hud, "Shots +{n}", n = n)),
        UpgradeEffect::Pierce => hud.text(tr!(hud, "Shots pierce {n} more", n = n)),
        UpgradeEffect::Bounces => hud.text(tr!(hud, "Bounces +{n}", n = n)),
        UpgradeEffect::Homing => hud.text(tr!(hud, "Shots home in at {n}° a second", n = n)),
        UpgradeEffect::Speed => hud.text(tr!(hud, "Speed +{n}%", n = n)),
        UpgradeEffect::Health => hud.text(tr!(hud, "Hearts +{n}, and all filled", n = n)),
        UpgradeEffect::Dash => hud.text(tr!(hud, "Dash recharge +{n}%", n = n)),
        UpgradeEffect::Ram => hud.text(tr!(hud, "Dashes deal {n} damage", n = n)),
        UpgradeEffect::Magnet => hud.text(tr!(hud, "Pickup reach +{n} m", n = n)),
    }
}
