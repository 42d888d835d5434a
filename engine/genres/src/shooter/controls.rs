//! Thumbs, keys, a mouse and a pad, as one set of orders.

use crescent::prelude::*;

/// What the player asks of the hero in a step. Ways are on the floor.
#[derive(Clone, Copy, Default)]
pub struct Orders {
    pub walk: Vec2,
    /// The way to shoot, while the player aims.
    pub aim: Option<Vec2>,
    /// A mouse is exact, so its aim gets no help.
    pub by_pointer: bool,
    pub dash: bool,
}

pub struct Hands {
    /// The sticks on screen would take a mouse's clicks, so they show only until something else is used.
    pub by_touch: bool,
    pub mouse: Option<Vec2>,
}

impl Hands {
    pub fn new(cx: &mut Context) -> Self {
        use Key::*;
        cx.bind_axis("walk", AxisBinding::Wasd);
        cx.bind_axis("walk", AxisBinding::Arrows);
        cx.bind_axis("walk", AxisBinding::LeftStick);
        cx.bind_axis("walk", AxisBinding::DirectionPad);
        cx.bind_axis("point", AxisBinding::Keys([KeyI, KeyJ, KeyK, KeyL]));
        cx.bind_axis("point", AxisBinding::RightStick);
        cx.bind("click", MouseButton::Left);
        cx.bind("dash", Space);
        cx.bind("dash", ShiftLeft);
        cx.bind("dash", MouseButton::Right);
        cx.bind("dash", PadButton::South);
        cx.bind("dash", PadButton::RightTrigger);
        Self { by_touch: true, mouse: None }
    }

    pub fn read(&mut self, cx: &mut Context, hero: Vec2) -> Orders {
        let input = cx.input();
        for event in input.pointer_events() {
            if event.phase == PointerPhase::Hover || input.held("click") {
                self.by_touch = false;
                self.mouse = Some(event.position).filter(|at| at.x >= 0.0);
            } else if event.phase == PointerPhase::Down {
                self.by_touch = true;
                self.mouse = None;
            }
        }
        let (walk, point) = (input.axis("walk"), input.axis("point"));
        self.by_touch &= walk == Vec2::ZERO && point == Vec2::ZERO;
        let down = vec2(1.0, -1.0);
        let tilt = (point + input.axis("aim")) * down;
        let mut orders = Orders {
            walk: ((walk + input.stick()) * down).clamp_length_max(1.0),
            aim: (tilt.length() > 0.2).then(|| tilt.normalize()),
            by_pointer: false,
            dash: input.pressed("dash"),
        };
        let clicked = self.mouse.filter(|_| input.held("click"));
        let pointer = clicked.or(input.pointers().last().map(|event| event.position));
        if let (None, Some(pointer)) = (orders.aim, pointer) {
            let spot = cx.screen_to_ray(pointer).on_ground(super::shots::HEIGHT);
            orders.aim = spot.and_then(|spot| (spot.xz() - hero).try_normalize());
            orders.by_pointer = true;
        }
        orders
    }

    pub fn declare(&self, hud: Hud, can_dash: bool) {
        if self.by_touch {
            let resting = (!can_dash).then_some(Color::hex(0x7d84a0));
            let dash = ControlButton::new("Dash", "dash").icon(Icon::Sprint).color(resting);
            let sticks = (Joystick::default().size(116.0), Joystick::aim().size(116.0));
            hud.controls((sticks.0.bindings(&[]), sticks.1.bindings(&[])).button(dash));
        }
    }

    pub fn hint(&self, aims_itself: bool) -> &'static str {
        match (self.by_touch, aims_itself) {
            (true, true) => "Left stick moves, and you fire by yourself. Dash through danger!",
            (true, false) => "Left stick moves, right stick shoots. Dash through danger!",
            (false, _) => "WASD moves. Hold the mouse or IJKL to aim. Space dashes through danger!",
        }
    }
}
