//! The stock sets of controls.

use super::look::Look;
use super::{ControlButton, Controls, Joystick};
use crate::canvas::Icon;
use crate::host::{Key, PadButton};
use crate::input::AxisBinding;
use crate::math::{Color, Rect, vec2};
use crate::ui::Hud;
use crate::ui::internals::{Depth, Place};

options! {
    /// For a character on foot: a stick, a jump button, and a drag that turns the view.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct CharacterControls {
        /// Read it with [`Input::stick`](crate::input::Input::stick).
        stick: Joystick = Joystick::default(),
        /// The main button. The default sends `jump`, on Space and a pad's bottom button.
        jump: Option<ControlButton> = Some(
            ControlButton::new("Jump", "jump")
                .icon(Icon::KeyboardDoubleArrowUp)
                .key(Key::Space)
                .pad(PadButton::South),
        ) => into,
        /// Whether other drags, a locked mouse, a pad's right stick and Q, E, R and F turn the view.
        /// Read it with [`Input::look`](crate::input::Input::look).
        look: bool = false,
        /// Multiplies how far the view turns.
        look_speed: f32 = 1.0,
    }
}

impl Controls for CharacterControls {
    fn declare(self, hud: Hud) {
        if self.look {
            let look = hud.add_layer::<Look>("", Place::Fixed(Rect::default()), Depth::Backdrop);
            look.with(|look: &mut Look| look.speed = self.look_speed);
        }
        self.stick.declare(hud);
        if let Some(jump) = self.jump {
            jump.declare(hud);
        }
    }
}

options! {
    /// For a vehicle: steering under the left thumb and pedals under the right. Read them with
    /// [`Input::steer`](crate::input::Input::steer) and [`Input::throttle`](crate::input::Input::throttle).
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct TouchControls {
        /// Whether the thumb steers with a stick, by degrees, in place of two buttons.
        analog: bool = false,
        /// The default sends `gas`, on W, the up arrow and a pad's right trigger.
        gas: Option<ControlButton> = Some(
            keyed("Gas", "gas", [Key::KeyW, Key::ArrowUp], PadButton::RightTrigger)
                .color(Color::hex(0x4fdc7c)),
        ) => into,
        /// The default sends `brake`, on S, the down arrow and a pad's left trigger.
        brake: Option<ControlButton> = Some(
            keyed("Brake", "brake", [Key::KeyS, Key::ArrowDown], PadButton::LeftTrigger)
                .color(Color::hex(0xe8453c)),
        ) => into,
        /// The button that steers left, on A and the left arrow.
        left: ControlButton = keyed("Left", "steer_left", [Key::KeyA, Key::ArrowLeft], PadButton::Left)
            .icon(Icon::ChevronLeft),
        /// The button that steers right, on D and the right arrow.
        right: ControlButton =
            keyed("Right", "steer_right", [Key::KeyD, Key::ArrowRight], PadButton::Right)
                .icon(Icon::ChevronRight),
    }
}

fn keyed(
    label: &'static str,
    action: &'static str,
    keys: [Key; 2],
    pad: PadButton,
) -> ControlButton {
    ControlButton::new(label, action).key(keys[0]).second_key(keys[1]).pad(pad)
}

impl Controls for TouchControls {
    fn declare(self, hud: Hud) {
        let stick = Joystick::default().axis("steer").label("Steer");
        if self.analog {
            stick.horizontal(true).declare(hud);
        } else {
            for (button, x) in [(self.left, 38.0), (self.right, 124.0)] {
                button.declare_at(hud, hud.thumb_place(false, vec2(x, 38.0), 76.0), false);
            }
            // With no base to touch, this one only listens to the pad.
            stick
                .bindings(&[AxisBinding::LeftStick])
                .declare_in(hud, Place::Fixed(Rect::default()));
        }
        [self.gas, self.brake].into_iter().flatten().for_each(|pedal| pedal.declare(hud));
    }
}
