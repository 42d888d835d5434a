//! Clips from one file, played on the bones of another.

use super::{Model, ModelCopy, NodeId, Scene};
use crate::assets::Asset;
use crate::error::{Error, Result};
use crescent_assets::Kind;
use crescent_assets::model::{self as stored, Interpolation, Numbers, Property, Track};
use std::rc::Rc;

impl Scene {
    /// Gives a model a file's clips: its copies, and those spawned later. Its own clips keep their places.
    pub(crate) fn lend_clips(&mut self, model: &Rc<Model>, file: Asset) -> Result {
        if model.lenders.contains(&file) || model.asset == file {
            return Ok(());
        }
        let bytes = self.assets.bytes_of(file, Kind::Model)?;
        let lender = stored::Model::decode(&bytes).map_err(|why| self.assets.fault(file, why))?;
        let (name, mut richer) = (self.assets.name(file), Model::clone(model));
        if lender.clips.is_empty() {
            return Err(Error::new(format!(
                "assets/{name} has no clips to add; export it with its animations"
            )));
        }
        if !append_clips(&mut richer.stored, lender, name) {
            return Err(Error::new(format!(
                "the clips in assets/{name} move no bone that assets/{} has; both must come from one rig, and `crescent inspect` lists their bones",
                self.assets.name(model.asset)
            )));
        }
        richer.clips.take();
        richer.lenders.push(file);
        let richer = Rc::new(richer);
        for known in self.models.loaded.iter_mut().filter(|known| Rc::ptr_eq(known, model)) {
            *known = richer.clone();
        }
        let copy_of = |root| self.model_copy(root).filter(|copy| Rc::ptr_eq(&copy.model, model));
        let copies: Vec<(NodeId, Vec<NodeId>)> = (self.nodes.iter())
            .filter_map(|(root, _)| Some((root, copy_of(root)?.nodes.clone())))
            .collect();
        for (root, nodes) in copies {
            let copy = Rc::new(ModelCopy { model: richer.clone(), nodes });
            self.edit_extras(root, |extras| extras.model = Some(copy));
        }
        Ok(())
    }
}

/// A bone's name without its rig's. Tools write Mixamo's as `mixamorig:Hips`, `mixamorig2_Hips` or `mixamorigHips`.
pub(crate) fn bare_name(name: &str) -> &str {
    let name = name.rsplit(':').next().unwrap_or(name);
    let is_filler = |letter: char| letter == '_' || letter.is_ascii_digit();
    name.strip_prefix("mixamorig").map_or(name, |rest| rest.trim_start_matches(is_filler))
}

/// For each of the lender's nodes, the body's of that name. Of several, one under the same parent is best.
fn match_nodes(body: &stored::Model, lender: &stored::Model) -> Vec<Option<u32>> {
    let mut by_name = crate::collections::Map::<&str, Vec<u32>>::new();
    for (index, node) in (0..).zip(&body.nodes).filter(|(_, node)| !node.name.is_empty()) {
        by_name.entry(bare_name(&node.name)).or_default().push(index);
    }
    let mut matches: Vec<Option<u32>> = Vec::new();
    for node in &lender.nodes {
        let parent = node.parent.and_then(|parent| matches[parent as usize]);
        let free = by_name.get_mut(bare_name(&node.name)).filter(|free| !free.is_empty());
        matches.push(free.map(|free| {
            let best = free.iter().position(|&own| body.nodes[own as usize].parent == parent);
            free.remove(best.unwrap_or(0))
        }));
    }
    matches
}

/// False if the clips move nothing that the body has.
fn append_clips(body: &mut stored::Model, mut lender: stored::Model, file: &str) -> bool {
    let matches = match_nodes(body, &lender);
    let (mut is_bone, mut turns) = (vec![false; matches.len()], vec![false; matches.len()]);
    for track in lender.clips.iter().flat_map(|clip| &clip.tracks) {
        is_bone[track.node as usize] = true;
        turns[track.node as usize] |= track.property == Property::Rotation;
    }
    let is_still = !is_bone.contains(&true);
    let fits =
        matches.iter().zip(&is_bone).any(|(own, moves)| own.is_some() && (*moves || is_still));

    // Import drops a track that only repeats its file's rest pose, and that pose may not be the body's.
    let first_timeline = body.timelines.len() as u32 + 1;
    let mut held = Vec::new();
    for (index, node) in lender.nodes.iter().enumerate() {
        is_bone[index] |= node.parent.is_some_and(|parent| is_bone[parent as usize] || is_still);
        let rest = node.rest(Property::Rotation);
        if let Some(own) = matches[index].filter(|_| is_bone[index] && !turns[index])
            && body.nodes[own as usize].rest(Property::Rotation) != rest
        {
            held.push(Track {
                node: own,
                property: Property::Rotation,
                interpolation: Interpolation::Step,
                timeline: first_timeline - 1,
                values: Numbers::pack_by(rest, 4, 1.0 / 8192.0),
            });
        }
    }
    body.timelines.push(Numbers::pack_by(&[0.0], 1, 1.0));
    body.timelines.append(&mut lender.timelines);

    let is_alone = lender.clips.len() == 1;
    for mut clip in std::mem::take(&mut lender.clips) {
        let is_taken = |name: &str| body.clips.iter().any(|known| known.name == name);
        let is_nameless = clip.name.contains("mixamo.com") || clip.name == "animation_0";
        if is_alone && (is_nameless || is_taken(&clip.name)) {
            let name = file.rsplit('/').next().unwrap_or(file);
            clip.name = name.rsplit_once('.').map_or(name, |(stem, _)| stem).into();
        }
        if is_taken(&clip.name) {
            continue;
        }
        clip.tracks.retain_mut(|track| {
            let width = lender.track_width(track);
            let Some(own) = matches[track.node as usize] else { return false };
            track.node = own;
            track.timeline += first_timeline;
            body.track_width(track) == width
        });
        clip.tracks.extend_from_slice(&held);
        body.clips.push(clip);
    }
    fits
}
