use crate::canvas::Canvas;
use crate::host::PointerPhase;
use crate::math::{Rect, Vec2};
use crate::ui::{Ambient, Flex, Hud, Out, Part, Tick, Touch, Widget, skin};

/// The share of its speed that a flung list loses in a second, as a rate.
const FRICTION: f32 = 3.0;
/// How quickly a list that was pulled past its end comes back, as a rate.
const RETURN: f32 = 14.0;

#[derive(Default)]
struct List {
    /// Logical pixels a second.
    speed: f32,
    /// Since the last frame.
    dragged: f32,
}

impl Hud<'_> {
    /// A column that scrolls when it has less room than it needs: by finger, wheel, keys or pad.
    pub fn list(self) -> Self {
        let list = self.add::<List>("").change(&|part| {
            part.style.scrolls = true;
            part.style.align = Flex::Stretch;
            part.style.gap = 8.0;
        });
        list.enter()
    }
}

/// A list can be pulled only so far past its ends.
fn stretched(part: &Part, scroll: f32) -> f32 {
    let within = part.within(scroll);
    within + (scroll - within).clamp(-80.0, 80.0)
}

impl Widget for List {
    fn takes(&self, part: &Part, point: Vec2) -> bool {
        part.overflow() > 0.0 && part.rect.contains(point)
    }

    fn touch(&mut self, part: &mut Part, touch: Touch, _out: &mut Out) {
        match touch.event.phase {
            PointerPhase::Move => {
                let past = (part.scroll - part.within(part.scroll)).abs();
                let pull = -touch.moved.y / (1.0 + past / 20.0);
                part.scroll = stretched(part, part.scroll + pull);
                self.dragged += pull;
            }
            PointerPhase::Up => {}
            _ => (self.speed, self.dragged) = (0.0, 0.0),
        }
    }

    fn animate(&mut self, part: &mut Part, Tick { ambient, .. }: &mut Tick) {
        let (dt, within) = (ambient.dt, part.within(part.scroll));
        let ease = |rate: f32| (rate * dt).min(1.0);
        if part.held {
            if dt > 0.0 {
                self.speed += (std::mem::take(&mut self.dragged) / dt - self.speed) * ease(25.0);
            }
        } else if part.scroll == within {
            self.speed =
                if self.speed.abs() < 8.0 { 0.0 } else { self.speed * (1.0 - ease(FRICTION)) };
            part.scroll += self.speed * dt;
        } else {
            let past = (stretched(part, part.scroll) - within) * (1.0 - ease(RETURN));
            let snaps = past.abs() < 0.3 || ambient.reduced_motion || part.overflow() == 0.0;
            self.speed = 0.0;
            part.scroll = if snaps { within } else { within + past };
        }
    }

    fn paint(&self, part: &Part, canvas: &mut Canvas, ambient: &Ambient) {
        let (rect, overflow) = (part.rect, part.overflow());
        if overflow > 0.0 {
            let canvas = &mut canvas.scope().transform(part.mirror());
            let length = (rect.height() * rect.height() / (rect.height() + overflow)).max(24.0);
            let top = (rect.height() - length) * (part.scroll / overflow).clamp(0.0, 1.0);
            for (top, length, alpha) in [(0.0, rect.height(), 0.1), (top, length, 0.55)] {
                let bar = Rect::new(rect.max.x + 6.0, rect.min.y + top, 4.0, length);
                skin::rounded(
                    canvas,
                    bar,
                    ambient.theme.rounder(2.0),
                    ambient.theme.text.with_alpha(alpha).into(),
                );
            }
        }
    }
}
