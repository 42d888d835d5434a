//! A model's clips, unpacked once for all its copies, and how they are sampled.

use crate::math::{Quat, Vec3, Vec4};
use crate::scene::Model;
use crescent_assets::model::{Interpolation, Property};
use std::{cell::OnceCell, ops::Range, rc::Rc};

pub(super) struct Clips {
    pub clips: Vec<Clip>,
    /// Every property that some clip moves, in order of node.
    pub channels: Vec<Channel>,
    /// The channels' values at rest, one after another. A pose is a list like this one.
    pub rest: Vec<f32>,
    timelines: Vec<Vec<f32>>,
}

pub(super) struct Clip {
    pub name: Rc<str>,
    pub seconds: f32,
    /// Unpacked when first played, since a game uses few of the clips in a bought model.
    tracks: OnceCell<Vec<Track>>,
}

pub(super) struct Channel {
    pub node: usize,
    pub property: Property,
    /// Where its numbers lie in a pose.
    pub place: Range<usize>,
}

struct Track {
    channel: usize,
    timeline: usize,
    interpolation: Interpolation,
    values: Vec<f32>,
}

/// The sum of several clips' samples, each times its weight.
#[derive(Default)]
pub(super) struct Blend {
    pub pose: Vec<f32>,
    /// For each channel, how much weight has gone into it.
    pub weights: Vec<f32>,
}

/// Between which keys a time falls.
#[derive(Clone, Copy, Default)]
struct Span {
    from: usize,
    to: usize,
    /// From 0 to 1.
    t: f32,
    seconds: f32,
}

impl Clips {
    pub fn of(model: &Model) -> Rc<Self> {
        let clips = model.clips.get_or_init(|| Rc::new(Self::new(model))).clone();
        clips.downcast().unwrap_or_else(|_| Rc::new(Self::new(model)))
    }

    fn new(model: &Model) -> Self {
        const PROPERTIES: [Property; 4] =
            [Property::Position, Property::Rotation, Property::Scale, Property::Weights];
        let stored = &model.stored;
        let mut moved = vec![[false; 4]; stored.nodes.len()];
        for track in stored.clips.iter().flat_map(|clip| &clip.tracks) {
            moved[track.node as usize][track.property as usize] = true;
        }
        let mut channels = Vec::new();
        let mut rest = Vec::new();
        for (node, moved) in moved.into_iter().enumerate() {
            for property in PROPERTIES.into_iter().filter(|&property| moved[property as usize]) {
                let start = rest.len();
                rest.extend_from_slice(stored.nodes[node].rest(property));
                channels.push(Channel { node, property, place: start..rest.len() });
            }
        }
        debug_assert!(
            channels.is_sorted_by_key(|it| (it.node, it.property)),
            "`tracks` searches them"
        );
        let clips = stored.clips.iter().map(|clip| Clip {
            name: clip.name.as_str().into(),
            seconds: clip.seconds,
            tracks: OnceCell::new(),
        });
        let timelines = stored.timelines.iter().map(|times| times.unpack(1)).collect();
        Self { clips: clips.collect(), channels, rest, timelines }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| *clip.name == *name)
    }

    fn tracks(&self, model: &Model, clip: usize) -> &[Track] {
        self.clips[clip].tracks.get_or_init(|| {
            let tracks = model.stored.clips[clip].tracks.iter().map(|track| Track {
                channel: self.channels.partition_point(|channel| {
                    (channel.node, channel.property) < (track.node as usize, track.property)
                }),
                timeline: track.timeline as usize,
                interpolation: track.interpolation,
                values: track.values.unpack(model.stored.track_width(track)),
            });
            tracks.collect()
        })
    }

    /// What a clip makes of one position at `time`; zero if it leaves that alone.
    pub fn position(&self, model: &Model, clip: usize, channel: usize, time: f32) -> Vec3 {
        let track = self.tracks(model, clip).iter().find(|track| track.channel == channel);
        track.filter(|track| track.values.len() > 3).map_or(Vec3::ZERO, |track| {
            let span = Span::at(&self.timelines[track.timeline], time);
            [0, 1, 2].map(|column| track.number(span, 3, column)).into()
        })
    }

    /// Adds a clip's pose at `time` to the blend.
    pub fn sample(&self, model: &Model, clip: usize, time: f32, weight: f32, blend: &mut Blend) {
        debug_assert_eq!(
            blend.pose.len(),
            self.rest.len(),
            "a blend is cleared for these clips first"
        );
        // The tracks of a baked clip share their times, so one search serves them all.
        let mut timeline = usize::MAX;
        let mut span = Span::default();
        for track in self.tracks(model, clip) {
            let channel = &self.channels[track.channel];
            let sum = &mut blend.pose[channel.place.clone()];
            let width = channel.place.len();
            let is_constant = track.values.len() == width;
            if !is_constant && track.timeline != timeline {
                timeline = track.timeline;
                span = Span::at(&self.timelines[timeline], time);
            }
            let span = if is_constant { Span::default() } else { span };
            blend.weights[track.channel] += weight;
            if channel.property == Property::Rotation {
                add_rotation(sum, track.rotation(span), weight);
            } else {
                for (column, sum) in sum.iter_mut().enumerate() {
                    *sum += track.number(span, width, column) * weight;
                }
            }
        }
    }
}

/// A rotation and its negative are the same turn, so it is added with the sign that lies nearer.
pub(super) fn add_rotation(sum: &mut [f32], rotation: Vec4, weight: f32) {
    let before = Vec4::from_slice(sum);
    let weight = if before.dot(rotation) < 0.0 { -weight } else { weight };
    (before + rotation * weight).write_to_slice(sum);
}

impl Blend {
    pub fn clear(&mut self, clips: &Clips) {
        self.pose.clear();
        self.pose.resize(clips.rest.len(), 0.0);
        self.weights.clear();
        self.weights.resize(clips.channels.len(), 0.0);
    }
}

impl Span {
    fn at(times: &[f32], time: f32) -> Self {
        let next = times.partition_point(|&key| key <= time);
        let (from, to) = (next.saturating_sub(1), next.min(times.len() - 1));
        let seconds = times[to] - times[from];
        Self {
            from,
            to,
            seconds,
            t: if seconds > 0.0 { (time - times[from]) / seconds } else { 0.0 },
        }
    }
}

impl Track {
    #[inline]
    fn number(&self, Span { from, to, t, seconds }: Span, width: usize, column: usize) -> f32 {
        let row = |row: usize| self.values[row * width + column];
        match self.interpolation {
            Interpolation::Step => row(from),
            Interpolation::Linear => row(from) + (row(to) - row(from)) * t,
            Interpolation::Cubic => {
                // A key is three rows, as in glTF: the tangent in, the value, and the tangent out.
                let (start, end) = (row(from * 3 + 1), row(to * 3 + 1));
                let (leaving, arriving) = (row(from * 3 + 2) * seconds, row(to * 3) * seconds);
                let left = 1.0 - t;
                start
                    + (end - start) * t * t * (3.0 - 2.0 * t)
                    + (leaving * left - arriving * t) * t * left
            }
        }
    }

    fn rotation(&self, span: Span) -> Vec4 {
        if self.interpolation != Interpolation::Linear {
            return Vec4::from([0, 1, 2, 3].map(|column| self.number(span, 4, column)))
                .normalize_or(Vec4::W);
        }
        let [from, to] = [span.from, span.to].map(|row| Vec4::from_slice(&self.values[row * 4..]));
        let nearness = from.dot(to);
        // Keys under 16° apart, as baked ones are, stray less than 0.01° from the arc on a straight line.
        if nearness.abs() > 0.99 {
            return from.lerp(if nearness < 0.0 { -to } else { to }, span.t);
        }
        let [from, to] = [from, to].map(|key| Quat::from_vec4(key.normalize_or(Vec4::W)));
        from.slerp(to, span.t).into()
    }
}
