//! Game controllers, read once a frame.

use crate::math::vec2;
use crate::platform::embed::PadState;
use objc2_game_controller::{GCController, GCControllerDirectionPad, GCExtendedGamepad};

/// As many as iOS connects.
pub(super) const MOST_PADS: usize = 4;

/// The places with no controller are at rest.
pub(super) fn read_pads() -> [PadState; MOST_PADS] {
    let mut states = [PadState::default(); MOST_PADS];
    // SAFETY: plain properties.
    let controllers = unsafe { GCController::controllers() };
    // SAFETY: likewise.
    let pads = controllers.iter().filter_map(|controller| unsafe { controller.extendedGamepad() });
    for (state, pad) in states.iter_mut().zip(pads) {
        *state = read_pad(&pad);
    }
    states
}

fn read_pad(pad: &GCExtendedGamepad) -> PadState {
    // SAFETY: plain properties.
    unsafe {
        let arrows = pad.dpad();
        let in_order = [
            Some(pad.buttonA()),
            Some(pad.buttonB()),
            Some(pad.buttonX()),
            Some(pad.buttonY()),
            Some(pad.leftShoulder()),
            Some(pad.rightShoulder()),
            Some(pad.leftTrigger()),
            Some(pad.rightTrigger()),
            pad.buttonOptions(),
            Some(pad.buttonMenu()),
            pad.leftThumbstickButton(),
            pad.rightThumbstickButton(),
            Some(arrows.up()),
            Some(arrows.down()),
            Some(arrows.left()),
            Some(arrows.right()),
        ];
        let held = in_order.map(|button| button.is_some_and(|button| button.isPressed()));
        let buttons = (0..).zip(held).map(|(bit, held)| u32::from(held) << bit).sum();
        let tilt =
            |stick: &GCControllerDirectionPad| vec2(stick.xAxis().value(), stick.yAxis().value());
        (buttons, [tilt(&pad.leftThumbstick()), tilt(&pad.rightThumbstick())])
    }
}
