use crate::host::{DeviceSignal, Key, MouseButton, PadButton, PointerEvent, PointerPhase, Signal};
use crate::math::{Vec2, vec2};

/// Something that can hold an action down. Keys, mouse buttons and pad buttons convert to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Binding {
    /// A key, by its position.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A button on any connected gamepad.
    Pad(PadButton),
}

impl From<Key> for Binding {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Binding {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Binding {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}

impl Binding {
    /// The button that this signal presses (true) or releases.
    pub(crate) fn changed_by(signal: &Signal) -> Option<(Self, bool)> {
        Some(match *signal {
            Signal::Key { key, down } => (key.into(), down),
            Signal::Device(DeviceSignal::PadButton { button, down }) => (button.into(), down),
            Signal::Device(DeviceSignal::MouseButton { button, down }) => (button.into(), down),
            Signal::Pointer(PointerEvent { id: PointerEvent::MOUSE, phase, .. }) => match phase {
                PointerPhase::Down => (MouseButton::Left.into(), true),
                PointerPhase::Up | PointerPhase::Cancel => (MouseButton::Left.into(), false),
                _ => return None,
            },
            _ => return None,
        })
    }
}

/// Something that can tilt an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AxisBinding {
    /// The keys in the places of W, A, S and D.
    Wasd,
    /// The arrow keys.
    Arrows,
    /// Four keys: up, left, down and right.
    Keys([Key; 4]),
    /// A gamepad's direction pad.
    DirectionPad,
    /// A gamepad's left stick.
    LeftStick,
    /// A gamepad's right stick.
    RightStick,
    /// Tipping the phone from the way that it was held when this was bound; 30° is all the way.
    Tilt,
}

impl AxisBinding {
    /// Up, left, down and right, where it is made of keys.
    pub(crate) fn keys(self) -> Option<[Key; 4]> {
        use Key::*;
        match self {
            Self::Wasd => Some([KeyW, KeyA, KeyS, KeyD]),
            Self::Arrows => Some([ArrowUp, ArrowLeft, ArrowDown, ArrowRight]),
            Self::Keys(keys) => Some(keys),
            _ => None,
        }
    }
}

/// What is held and tilted now.
#[derive(Default)]
pub(crate) struct Devices {
    held: Vec<Binding>,
    sticks: [Vec2; 2],
    gravity: Vec2,
    /// How far back the phone leaned at its first reading. Nobody holds one flat.
    pub rest_lean: Option<f32>,
}

impl Devices {
    pub fn apply(&mut self, signal: &Signal) {
        if let Some((binding, down)) = Binding::changed_by(signal) {
            self.held.retain(|held| *held != binding);
            self.held.extend(down.then_some(binding));
        }
        match *signal {
            Signal::Device(DeviceSignal::PadSticks(sticks)) => self.sticks = sticks,
            Signal::Device(DeviceSignal::Tilt(gravity)) => {
                self.gravity = gravity;
                self.rest_lean.get_or_insert(gravity.y);
            }
            Signal::ReleaseAll => {
                self.held.clear();
                self.sticks = [Vec2::ZERO; 2];
                self.rest_lean = None;
            }
            _ => {}
        }
    }

    /// What would bring fresh devices to where these are, but for the mouse.
    pub fn held_signals(&self) -> Vec<Signal> {
        let press = |binding: &Binding| match *binding {
            Binding::Key(key) => Some(Signal::Key { key, down: true }),
            Binding::Pad(button) => {
                Some(Signal::Device(DeviceSignal::PadButton { button, down: true }))
            }
            Binding::Mouse(_) => None,
        };
        let sticks = Signal::Device(DeviceSignal::PadSticks(self.sticks));
        self.held.iter().filter_map(press).chain([sticks]).collect()
    }

    pub fn holds(&self, binding: impl Into<Binding>) -> bool {
        self.held.contains(&binding.into())
    }

    /// Each part runs from −1 to 1, so a diagonal of keys is longer than 1.
    pub fn axis(&self, binding: AxisBinding) -> Vec2 {
        use PadButton::*;
        let four = match binding {
            AxisBinding::LeftStick => return self.sticks[0],
            AxisBinding::RightStick => return self.sticks[1],
            AxisBinding::Tilt => {
                let tip = self.rest_lean.map_or(Vec2::ZERO, |rest| self.gravity - vec2(0.0, rest));
                return (tip * 2.0).clamp(Vec2::NEG_ONE, Vec2::ONE);
            }
            _ => match binding.keys() {
                Some(keys) => keys.map(Binding::Key),
                None => [Up, Left, Down, Right].map(Binding::Pad),
            },
        };
        let [up, left, down, right] = four.map(|binding| f32::from(self.holds(binding)));
        vec2(right - left, up - down)
    }
}
