use super::{AxisBinding, Binding, Devices};
use crate::collections::Spelling;
use crate::host::{DeviceSignal, Key, Name, Outbox, PointerEvent, PointerPhase, Signal};
use crate::math::Vec2;

/// This step's input. Get it with [`Context::input`](crate::Context::input).
///
/// Actions and axes are named by the HUD's buttons and controls, and by
/// [`Context::bind`](crate::Context::bind). A press shorter than a step still counts, once.
#[derive(Default)]
pub struct Input {
    actions: Buttons<Name>,
    /// One entry for each widget that holds an action down.
    holders: Vec<Name>,
    keys: Buttons<Key>,
    devices: Devices,
    bindings: Vec<(Name, Binding)>,
    axis_bindings: Vec<(Name, AxisBinding)>,
    axes: Vec<(Name, Vec2)>,
    numbers: Vec<(Name, f32)>,
    texts: Vec<(Name, String)>,
    pointer_events: Vec<PointerEvent>,
    pointers_down: Vec<PointerEvent>,
    wheel: Vec2,
    mouse_motion: Vec2,
    pointer_locked: bool,
    full_screen: bool,
    spelling: Spelling,
    /// The keys that the game has asked about.
    #[cfg(desktop)]
    asked: std::cell::RefCell<Vec<Key>>,
}

impl Input {
    /// Whether the action began in this step.
    pub fn pressed(&self, action: &str) -> bool {
        self.spelling.read(action);
        self.actions.pressed.iter().any(|name| name == action)
    }

    /// Whether the action is down, or was at any time in this step.
    pub fn held(&self, action: &str) -> bool {
        self.pressed(action) || self.actions.down.iter().any(|name| name == action)
    }

    /// Whether the action ended in this step.
    pub fn released(&self, action: &str) -> bool {
        self.spelling.read(action);
        self.actions.released.iter().any(|name| name == action)
    }

    /// The axis named `move`, which the stock controls drive.
    pub fn stick(&self) -> Vec2 {
        self.axis(self.stock("move"))
    }

    /// A stick's tilt, at most 1 long: X is right and Y is up. Zero when it is not touched.
    pub fn axis(&self, name: &str) -> Vec2 {
        self.spelling.read(name);
        let bound = self.axis_bindings.iter().filter(|(known, _)| known == name);
        let bound: Vec2 = bound.map(|(_, binding)| self.devices.axis(*binding)).sum();
        (latest(&self.axes, name).copied().unwrap_or_default() + bound).clamp_length_max(1.0)
    }

    /// Radians that the player turned the view in this step, with `CharacterControls`: X is to the
    /// right and Y is up.
    pub fn look(&self) -> Vec2 {
        latest(&self.axes, "look").copied().unwrap_or_default()
    }

    /// The wheel of `TouchControls`, from −1 (left) to 1 (right).
    pub fn steer(&self) -> f32 {
        let buttons = f32::from(self.held(self.stock("steer_right")))
            - f32::from(self.held(self.stock("steer_left")));
        (self.axis(self.stock("steer")).x + buttons).clamp(-1.0, 1.0)
    }

    /// The pedals of `TouchControls`: 1 for `gas`, −1 for `brake`, which wins, and 0 for neither.
    pub fn throttle(&self) -> f32 {
        if self.held(self.stock("brake")) { -1.0 } else { f32::from(self.held(self.stock("gas"))) }
    }

    /// The number that a widget sent with this action in this step.
    pub fn number(&self, action: &str) -> Option<f32> {
        self.spelling.read(action);
        latest(&self.numbers, action).copied()
    }

    /// The text that a widget sent with this action in this step.
    pub fn text(&self, action: &str) -> Option<&str> {
        self.spelling.read(action);
        latest(&self.texts, action).map(String::as_str)
    }

    /// Whether the key went down in this step.
    pub fn key_pressed(&self, key: Key) -> bool {
        self.note_asked(key);
        self.keys.pressed.contains(&key)
    }

    /// Whether the key is down, or was at any time in this step.
    pub fn key_held(&self, key: Key) -> bool {
        self.keys.down.contains(&key) || self.key_pressed(key)
    }

    /// Whether the key came up in this step.
    pub fn key_released(&self, key: Key) -> bool {
        self.note_asked(key);
        self.keys.released.contains(&key)
    }

    /// What the pointers that no HUD element or control took did in this step, in order.
    pub fn pointer_events(&self) -> &[PointerEvent] {
        &self.pointer_events
    }

    /// The latest event of each such pointer that is still down, oldest pointer first.
    pub fn pointers(&self) -> &[PointerEvent] {
        &self.pointers_down
    }

    /// How far the wheel turned in this step, in logical pixels. Positive Y scrolls down.
    pub fn wheel(&self) -> Vec2 {
        self.wheel
    }

    /// Logical pixels that the mouse moved in this step while it was locked. Y is down.
    pub fn mouse_motion(&self) -> Vec2 {
        self.mouse_motion
    }

    /// Whether the mouse is locked to the game. The player can always free it.
    pub fn is_pointer_locked(&self) -> bool {
        self.pointer_locked
    }

    /// Whether the game has the whole display because it asked for it.
    pub fn is_full_screen(&self) -> bool {
        self.full_screen
    }

    /// Notes that a widget or a control can send this action or axis. No step can tell.
    pub(crate) fn offer(&self, name: &str) {
        self.spelling.give(name);
    }

    pub(crate) fn warn_of_slips(&mut self, outbox: &Outbox) {
        self.spelling.find_slips(|read, given| {
            outbox.warn(&format!(
                "the game reads the input \"{read}\", and a control or binding sends \"{given}\"; if they are one, spell them alike"
            ));
        });
    }

    /// For a tool that plays: a key for each wanted action, with those that the game asks about by name, and
    /// for each wanted axis its keys for right, up, left and down.
    #[cfg(desktop)]
    pub(crate) fn useful_keys(
        &self,
        is_wanted: impl Fn(&str) -> bool,
    ) -> (Vec<Key>, Vec<[Key; 4]>) {
        let (mut keys, mut crosses) = (self.asked.borrow().clone(), Vec::new());
        let mut served = Vec::new();
        for (action, binding) in &self.bindings {
            if let Binding::Key(key) = binding
                && is_wanted(action)
                && !served.contains(&action)
            {
                served.push(action);
                keys.extend((!keys.contains(key)).then_some(key));
            }
        }
        for (axis, binding) in &self.axis_bindings {
            if let Some([up, left, down, right]) = binding.keys()
                && is_wanted(axis)
                && !served.contains(&axis)
            {
                served.push(axis);
                crosses.push([right, up, left, down]);
            }
        }
        (keys, crosses)
    }

    #[cfg(desktop)]
    fn note_asked(&self, key: Key) {
        let mut asked = self.asked.borrow_mut();
        if !asked.contains(&key) {
            asked.push(key);
        }
    }

    #[cfg(not(desktop))]
    fn note_asked(&self, _: Key) {}

    /// One of the engine's own names, which is spelt right whether or not its control is on screen.
    fn stock(&self, name: &'static str) -> &'static str {
        self.offer(name);
        name
    }

    pub(crate) fn bind(&mut self, action: &str, binding: Binding) {
        self.offer(action);
        if !self.bindings.iter().any(|known| known.0 == action && known.1 == binding) {
            self.bindings.push((action.to_owned().into(), binding));
        }
    }

    pub(crate) fn bind_axis(&mut self, axis: &str, binding: AxisBinding) {
        self.offer(axis);
        if !self.axis_bindings.iter().any(|known| known.0 == axis && known.1 == binding) {
            self.axis_bindings.push((axis.to_owned().into(), binding));
            self.devices.rest_lean.take_if(|_| binding == AxisBinding::Tilt);
        }
    }

    pub(crate) fn unbind(&mut self, name: &str) {
        self.spelling.read(name);
        self.bindings.retain(|(known, _)| known != name);
        self.axis_bindings.retain(|(known, _)| known != name);
        let name = name.to_owned().into();
        self.actions.set(&name, self.is_down(&name));
    }

    /// What would bring a fresh input to where this one is, but for the HUD and the pointers.
    pub(crate) fn held_signals(&self) -> Vec<Signal> {
        let mut signals = self.devices.held_signals();
        let states = [
            DeviceSignal::PointerLocked(self.pointer_locked),
            DeviceSignal::FullScreen(self.full_screen),
        ];
        signals.extend(states.map(Signal::Device));
        signals
    }

    /// Forgets what lasts for one step only.
    pub(crate) fn end_step(&mut self) {
        self.actions.end_step();
        self.keys.end_step();
        self.numbers.clear();
        self.texts.clear();
        self.pointer_events.clear();
        self.wheel = Vec2::ZERO;
        self.mouse_motion = Vec2::ZERO;
    }

    pub(crate) fn apply(&mut self, signal: &Signal) {
        self.devices.apply(signal);
        if let Some((changed, _)) = Binding::changed_by(signal) {
            for (action, _) in self.bindings.iter().filter(|(_, binding)| *binding == changed) {
                self.actions.set(action, self.is_down(action));
            }
        }
        match signal {
            Signal::Action { name, down } => {
                if *down {
                    self.holders.push(name.clone());
                } else if let Some(index) = self.holders.iter().position(|held| held == name) {
                    self.holders.remove(index);
                }
                self.actions.set(name, self.is_down(name));
            }
            Signal::Key { key, down } => self.keys.set(key, *down),
            Signal::Axis { name, value } => {
                self.offer(name);
                self.axes.retain(|(known, _)| known != name);
                self.axes.push((name.clone(), *value));
            }
            Signal::Number { name, value } => self.numbers.push((name.clone(), *value)),
            Signal::Text { name, value } => self.texts.push((name.clone(), value.clone())),
            Signal::Pointer(event) => self.track(*event),
            Signal::Wheel { delta, .. } => self.wheel += *delta,
            Signal::Device(DeviceSignal::MouseMotion(motion)) => self.mouse_motion += *motion,
            Signal::Device(DeviceSignal::PointerLocked(locked)) => self.pointer_locked = *locked,
            Signal::Device(DeviceSignal::FullScreen(full)) => self.full_screen = *full,
            Signal::ReleaseAll => {
                self.holders.clear();
                self.actions.release_all();
                self.keys.release_all();
                self.axes.clear();
                let cancel = |event: PointerEvent| {
                    PointerEvent::new(event.id, PointerPhase::Cancel, event.position)
                };
                self.pointer_events.extend(self.pointers_down.drain(..).map(cancel));
            }
            _ => {}
        }
    }

    fn is_down(&self, action: &Name) -> bool {
        let bound =
            |(known, binding): &(Name, Binding)| known == action && self.devices.holds(*binding);
        self.holders.contains(action) || self.bindings.iter().any(bound)
    }

    fn track(&mut self, event: PointerEvent) {
        let index = self.pointers_down.iter().position(|down| down.id == event.id);
        match (event.phase, index) {
            (PointerPhase::Hover, None) => {}
            (PointerPhase::Down, None) => self.pointers_down.push(event),
            (PointerPhase::Move, Some(index)) => self.pointers_down[index] = event,
            (PointerPhase::Up | PointerPhase::Cancel, Some(index)) => {
                self.pointers_down.remove(index);
            }
            // The rest of a touch that was cancelled, or that began somewhere else.
            _ => return,
        }
        self.pointer_events.push(event);
    }
}

fn latest<'a, T>(values: &'a [(Name, T)], name: &str) -> Option<&'a T> {
    values.iter().rfind(|(known, _)| known == name).map(|(_, value)| value)
}

struct Buttons<T> {
    down: Vec<T>,
    pressed: Vec<T>,
    released: Vec<T>,
}

impl<T> Default for Buttons<T> {
    fn default() -> Self {
        Self { down: Vec::new(), pressed: Vec::new(), released: Vec::new() }
    }
}

impl<T: Clone + PartialEq> Buttons<T> {
    fn set(&mut self, button: &T, down: bool) {
        match (self.down.iter().position(|known| known == button), down) {
            (None, true) => {
                self.down.push(button.clone());
                self.pressed.push(button.clone());
            }
            (Some(index), false) => self.released.push(self.down.remove(index)),
            _ => {}
        }
    }

    fn release_all(&mut self) {
        self.released.append(&mut self.down);
    }

    fn end_step(&mut self) {
        self.pressed.clear();
        self.released.clear();
    }
}
