//! Animations. Exporters bake a key for every bone on every frame, so most of the work is leaving out
//! what never changes.

use super::{Document, Part};
use crate::Result;
use crate::model::{Clip, Interpolation, Numbers, Property, Track};
use std::collections::{BTreeMap, BTreeSet};

/// What the clips of one model share.
#[derive(Default)]
struct Shared {
    /// Each timeline's index, by the bits of its times.
    timelines: BTreeMap<Vec<u32>, u32>,
    /// The properties that some clip takes away from their rest.
    moved: BTreeSet<(u32, Property)>,
}

impl<'a> Document<'a> {
    pub fn read_clips(&mut self) -> Result<()> {
        let (mut shared, mut names) = (Shared::default(), BTreeSet::new());
        for (index, animation) in self.root.get("animations").items()?.iter().enumerate() {
            let mut name = self.name_of(animation.get("name").text());
            if name.is_empty() {
                name = format!("animation_{index}");
            }
            while !names.insert(name.clone()) {
                name = format!("{name}_{index}");
            }
            let mut clip = Clip { name, ..Clip::default() };
            for channel in animation.get("channels").items()? {
                self.add_track(animation, &channel, &mut clip, &mut shared)?;
            }
            clip.tracks.sort_by_key(|track| (track.node, track.property));
            clip.tracks.dedup_by_key(|track| (track.node, track.property));
            self.model.clips.push(clip);
        }
        for clip in &mut self.model.clips {
            clip.tracks.retain(|track| shared.moved.contains(&(track.node, track.property)));
        }
        Ok(())
    }

    fn add_track(
        &mut self,
        animation: &Part<'a>,
        channel: &Part<'a>,
        clip: &mut Clip,
        shared: &mut Shared,
    ) -> Result<()> {
        let target = channel.get("target");
        let (property, widths, bits) = match target.get("path").text() {
            "translation" => (Property::Position, [3], 15),
            "rotation" => (Property::Rotation, [4], 13),
            "scale" => (Property::Scale, [3], 15),
            "weights" => (Property::Weights, [1], 12),
            _ => return Ok(()),
        };
        let (_, sampler) = channel.get("sampler").follow(&animation.get("samplers"))?;
        let (input, output) = (sampler.get("input"), sampler.get("output"));
        let times = self.table(&input, &[1])?.values;
        let Some(&end) = times.last() else { return Ok(()) };
        self.spend(times.len(), &input)?;
        if !times.is_sorted() {
            return Err(input.broken("has times that run backwards"));
        }
        clip.seconds = clip.seconds.max(end);
        let Some(index) = target.get("node").present() else { return Ok(()) };
        let (index, _) = index.follow(&self.root.get("nodes"))?;
        let Some(&node) = self.nodes.get(&index) else { return Ok(()) };
        let rest = self.model.nodes[node as usize].rest(property).to_vec();
        if rest.is_empty() {
            return Ok(());
        }
        let (mut interpolation, rows) = match sampler.get("interpolation").text() {
            "STEP" => (Interpolation::Step, 1),
            "CUBICSPLINE" => (Interpolation::Cubic, 3),
            _ => (Interpolation::Linear, 1),
        };
        let (values, width) = (self.table(&output, &widths)?.values, rest.len());
        let Some(mut values) = values.get(..times.len() * rows * width) else {
            return Err(output.broken(format!("has too few values for {} keys", times.len())));
        };
        self.spend(values.len(), &output)?;
        let mut times = &times[..];
        if rows == 1 && values.chunks(width).all(|value| is_near(value, &values[..width])) {
            times = &[0.0];
            values = &values[..width];
            interpolation = Interpolation::Step;
        }
        if values.len() > width || !is_near(values, &rest) {
            shared.moved.insert((node, property));
        }
        let key = times.iter().map(|time| time.to_bits()).collect();
        let timeline = *shared.timelines.entry(key).or_insert_with(|| {
            self.model.timelines.push(Numbers::pack(times, 1, 22));
            self.model.timelines.len() as u32 - 1
        });
        // Tangents may be far larger than the values beside them.
        let mut bits = if rows == 3 { 20 } else { bits };
        if property == Property::Position {
            bits = bits.max(position_bits(values));
        }
        let values = Numbers::pack(values, width, bits);
        clip.tracks.push(Track { node, property, interpolation, timeline, values });
        Ok(())
    }
}

/// Enough for steps of a quarter of a millimetre, or all that a float has.
fn position_bits(values: &[f32]) -> i32 {
    let farthest = values.iter().fold(1.0, |farthest, value| value.abs().max(farthest));
    (13 + (farthest as u32).ilog2() as i32).min(24)
}

/// Whether two values differ by no more than the noise of baking. Far from the origin, a millimetre is
/// still a movement.
fn is_near(a: &[f32], b: &[f32]) -> bool {
    let size = b.iter().fold(0.01, |size, value| value.abs().max(size));
    a.iter().zip(b).all(|(a, b)| (a - b).abs() <= (size * 2e-5).min(5e-4))
}
