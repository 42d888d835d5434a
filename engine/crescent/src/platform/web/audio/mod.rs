//! Sound in a browser, mixed by Web Audio nodes off the main thread.

mod output;
mod tape;
mod voice;

use super::services::Services;
use crate::audio::Audio;
use crate::host::{AudioEvent, AudioRequest, ClipData, ClipKey, Event, Request};
use crate::platform::driver::Driver;
use crate::platform::on_demand::Connect;
use output::Output;
use std::{cell::RefCell, rc::Rc};
use tape::Tape;
use voice::Voice;
use wasm_bindgen::{JsCast, closure::Closure};

/// The events in which a browser lets sound begin.
const GESTURES: [&str; 5] = ["pointerdown", "pointerup", "touchend", "click", "keydown"];

/// Seconds after which a one-shot that is still waiting for the output is dropped.
const STALE: f64 = 0.3;

/// Seconds that the audio clock may stand still before something is done about it.
const STALL: f64 = 1.0;

/// Seconds that an inactive game keeps the device, so that its voices die away.
const GRACE: f64 = 0.1;

/// The most seconds that one frame counts for, so that a long frame is no sign of trouble.
const LONGEST_FRAME: f64 = 0.1;

struct AudioDriver {
    player: Rc<RefCell<Player>>,
    on_gesture: Closure<dyn Fn()>,
}

struct Player {
    services: Services,
    clips: Vec<(ClipKey, Clip)>,
    voices: Vec<Voice>,
    output: Option<Output>,
    active: bool,
    /// Seconds since the audio clock moved or, while inactive, since the game left the screen.
    idle: f64,
    /// The player has touched the page since the audio clock last moved.
    touched: bool,
    /// Milliseconds at the last poll.
    polled: f64,
}

enum Clip {
    Kept(Rc<Tape>),
    /// Each voice of music has a tape of its own, which follows its place.
    Streamed(ClipData),
}

impl Audio {
    /// What the mixer sends in `Request::Connect`.
    pub(crate) const DRIVER: Connect<Services> =
        |services| Box::new(AudioDriver::new(services.clone()));
}

impl AudioDriver {
    fn new(services: Services) -> Self {
        let player = Rc::new(RefCell::new(Player {
            services,
            clips: Vec::new(),
            voices: Vec::new(),
            output: None,
            active: false,
            idle: 0.0,
            touched: false,
            polled: 0.0,
        }));
        let touched = player.clone();
        let on_gesture = Closure::<dyn Fn()>::new(move || {
            if let Ok(mut player) = touched.try_borrow_mut() {
                player.touched = true;
                player.wake();
            }
        });
        let driver = Self { player, on_gesture };
        driver.listen(true);
        driver
    }

    fn listen(&self, listen: bool) {
        let Some(window) = web_sys::window() else { return };
        let callback = self.on_gesture.as_ref().unchecked_ref();
        for name in GESTURES {
            let _ = if listen {
                window.add_event_listener_with_callback_and_bool(name, callback, true)
            } else {
                window.remove_event_listener_with_callback_and_bool(name, callback, true)
            };
        }
    }
}

impl Drop for AudioDriver {
    fn drop(&mut self) {
        self.listen(false);
    }
}

impl Driver for AudioDriver {
    fn request(&mut self, request: &Request) {
        if let Request::Audio(request) = request {
            self.player.borrow_mut().request(request);
        }
    }

    fn poll(&mut self, events: &mut Vec<Event>) {
        let player = &mut *self.player.borrow_mut();
        let now = js_sys::Date::now();
        let dt = (now - std::mem::replace(&mut player.polled, now)) / 1000.0;
        player.tend(dt.clamp(0.0, LONGEST_FRAME));
        // A short sound's voice may have been dropped, unheard, by the time that its clip fails.
        let kept = player.clips.iter().filter_map(|(key, clip)| match clip {
            Clip::Kept(tape) => tape.is_wanted.get().then_some((key, tape)),
            Clip::Streamed(_) => None,
        });
        for (clip, tape) in player.voices.iter().map(|voice| (&voice.clip, &voice.tape)).chain(kept)
        {
            if let Some(cause) = tape.failure.take() {
                events.push(Event::Audio(AudioEvent::Failed { clip: *clip, cause }));
            }
        }
    }
}

impl Player {
    fn request(&mut self, request: &AudioRequest) {
        let time = self.output.as_ref().map_or(0.0, |output| output.context.current_time());
        match *request {
            AudioRequest::Load(key, ref data) => self.clips.push((
                key,
                match data {
                    ClipData::Stream(_) => Clip::Streamed(data.clone()),
                    _ => Clip::Kept(Tape::load(data, &self.services)),
                },
            )),
            AudioRequest::Unload(key) => self.clips.retain(|(known, _)| *known != key),
            AudioRequest::Start { voice, clip: key, looped, mix, .. } => {
                let Some((_, clip)) = self.clips.iter().find(|(known, _)| *known == key) else {
                    return;
                };
                let tape = match clip {
                    Clip::Kept(tape) => tape.clone(),
                    Clip::Streamed(data) => Tape::load(data, &self.services),
                };
                tape.is_wanted.set(true);
                let mut voice = Voice::new(voice, key, tape, looped, mix);
                voice.fleeting &= matches!(clip, Clip::Kept(_));
                self.voices.push(voice);
                if self.output.is_none() {
                    self.wake();
                }
            }
            AudioRequest::Mix(key, mix) => {
                if let Some(voice) = self.voices.iter_mut().find(|voice| voice.key == key) {
                    voice.set_mix(mix, time);
                }
            }
            AudioRequest::Stop(key) => {
                if let Some(index) = self.voices.iter().position(|voice| voice.key == key) {
                    self.voices.swap_remove(index).hush(time);
                }
            }
            AudioRequest::Active(active) => {
                self.active = active;
                self.idle = 0.0;
                self.voices.iter_mut().for_each(|voice| voice.hush(time));
                if self.output.is_some() || !self.voices.is_empty() {
                    self.wake();
                }
            }
        }
    }

    /// Opens or resumes the output of an active game.
    fn wake(&mut self) {
        if self.active {
            if self.output.is_none() {
                self.output = Output::open().ok();
            }
            self.output.iter().for_each(|output| output.run(true));
        }
    }

    fn tend(&mut self, dt: f64) {
        let Some(output) = &mut self.output else { return };
        let (running, time) = (output.is_running(), output.context.current_time());
        let moved = std::mem::replace(&mut output.time, time) != time;
        self.idle += dt;
        if !self.active {
            if running && self.idle >= GRACE {
                output.run(false);
            }
            return;
        }
        if running && moved {
            self.idle = 0.0;
            self.touched = false;
        }
        if running {
            self.voices.iter_mut().for_each(|voice| drop(voice.sound(output)));
        } else {
            self.voices.retain_mut(|voice| {
                voice.hush(time);
                voice.waited += dt;
                !voice.fleeting || voice.waited < STALE
            });
        }
        if self.idle >= STALL {
            // Safari can call a context running while its clock stands, or refuse one even after a gesture.
            let closed = output.context.state() == web_sys::AudioContextState::Closed;
            if running || closed || self.touched {
                self.voices.iter_mut().for_each(|voice| voice.hush(time));
                self.output = None;
            } else if time == 0.0 {
                // It has never run, and only a gesture will change that.
                return self.idle = 0.0;
            }
            self.idle = 0.0;
            self.touched = false;
            self.wake();
        }
    }
}
