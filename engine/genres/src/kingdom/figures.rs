//! Keeps the scene's nodes in step with the realm's buildings, people, arrows and ship.

use super::goods::Goods;
use super::island::SEA_LEVEL;
use super::land::{TILE, middle, world};
use super::raids::{FLIGHT, SWING};
use super::realm::{Realm, Site};
use super::wardrobe::{Puppet, Wardrobe};
use super::work::Task;
use crate::art::BuildingLook;
use crate::common::Models;
use crescent::math::{IVec2, ivec2};
use crescent::prelude::*;

/// A wall draws its joins toward these. The other four are its neighbours' to draw.
const JOINS: [IVec2; 4] = [ivec2(1, 0), ivec2(0, 1), ivec2(1, 1), ivec2(-1, 1)];
/// Tiles a second at which a ship comes in, and how far from the shore it stops.
const SAILING: f32 = 0.35;
const MOORING: f32 = 1.9;

pub struct Figures {
    buildings: Map<u32, Figure>,
    foes: Map<u32, Actor>,
    arrows: Vec<NodeId>,
    ship: Option<NodeId>,
}

struct Figure {
    root: NodeId,
    /// What it was made for: its level, whether it is wrecked, and its joins.
    shape: (u32, bool, [bool; 4]),
    /// Metres.
    height: f32,
    sails: Option<NodeId>,
    smoke: Option<EmitterId>,
    worker: Option<(Actor, NodeId)>,
}

struct Actor {
    puppet: Puppet,
    pose: Option<Pose>,
    heading: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Pose {
    Stand,
    Walk,
    Toil,
}

impl Actor {
    fn new(puppet: Puppet) -> Self {
        Self { puppet, pose: None, heading: 0.0 }
    }

    /// `beat` counts strides or blows.
    fn act(&mut self, cx: &mut Context, at: Vec2, facing: Vec2, pose: Pose, beat: f32) {
        let Puppet { root, body } = self.puppet;
        let before = self.pose.replace(pose);
        if before != Some(pose) {
            let clips = [&["idle"][..], &["walk", "run"], &["attack", "interact", "idle"]];
            Models::play_clip(cx, body, clips[pose as usize]);
        }
        let (sway, blow) = (math::sin(beat * math::PI), beat.fract());
        let (hop, lean) = match pose {
            Pose::Stand => (0.0, Quat::IDENTITY),
            Pose::Walk => (sway.abs() * 0.13, Quat::from_rotation_z(sway * 0.13)),
            Pose::Toil if blow < 0.8 => (0.0, Quat::from_rotation_x(blow - 0.5)),
            Pose::Toil => (0.05, Quat::from_rotation_x(0.3 - (blow - 0.8) * 4.0)),
        };
        self.heading += math::wrap_angle(math::atan2(-facing.x, -facing.y) - self.heading) * 0.25;
        let place = Transform::at(world(at).with_y(hop))
            .rotation(Quat::from_rotation_y(self.heading) * lean);
        match before {
            Some(_) => cx.scene().set_transform(root, place),
            None => cx.scene().teleport(root, place),
        }
    }
}

/// Where the ship of the raid that has been announced is.
pub fn ship_place(realm: &Realm) -> Option<Vec2> {
    let raid = realm.raid().filter(|_| realm.war.is_announced)?;
    Some(middle(raid.shore) + raid.side.outward().as_vec2() * (MOORING + realm.war.due * SAILING))
}

fn smoke() -> Particles {
    Particles::smoke().scaled(0.3).rate(4.0).palette([Color::WHITE])
}

impl Figures {
    pub fn new(cx: &mut Context) -> Self {
        cx.effects().set_wind(vec3(0.8, 0.0, -0.3));
        Self { buildings: Map::new(), foes: Map::new(), arrows: Vec::new(), ship: None }
    }

    /// A building's or a raider's.
    pub fn node(&self, id: u32) -> Option<NodeId> {
        self.buildings.get(&id).map(|it| it.root).or_else(|| Some(self.foes.get(&id)?.puppet.root))
    }

    /// Of a building, in metres.
    pub fn height(&self, id: u32) -> f32 {
        self.buildings.get(&id).map_or(1.0, |figure| figure.height)
    }

    pub fn show(&mut self, cx: &mut Context, realm: &Realm, wardrobe: &mut Wardrobe) {
        if realm.is_altered {
            self.buildings.retain(|&id, figure| {
                let stays = realm.site_with(id).is_some();
                if !stays {
                    cx.scene().despawn(figure.root);
                    figure.dismiss(cx);
                }
                stays
            });
            realm.sites.iter().for_each(|site| self.rebuild(cx, realm, site, wardrobe));
        }
        for site in &realm.sites {
            if let Some(figure) = self.buildings.get_mut(&site.id) {
                figure.animate(cx, realm, site);
            }
        }
        self.show_foes(cx, realm, wardrobe);
        self.show_arrows(cx, realm, wardrobe);
        self.show_ship(cx, realm, wardrobe);
    }

    fn rebuild(&mut self, cx: &mut Context, realm: &Realm, site: &Site, wardrobe: &mut Wardrobe) {
        let shape = (site.level, site.is_wrecked, joins(realm, site));
        let mut figure = match self.buildings.remove(&site.id) {
            Some(figure) if figure.shape == shape => figure,
            Some(old) => {
                cx.scene().despawn(old.root);
                Figure { worker: old.worker, ..Figure::new(cx, realm, site, wardrobe) }
            }
            None => Figure::new(cx, realm, site, wardrobe),
        };
        if site.worker.is_none() {
            figure.dismiss(cx);
        } else if figure.worker.is_none() {
            let (puppet, load) = wardrobe.worker(cx, site.kind);
            figure.worker = Some((Actor::new(puppet), load));
        }
        self.buildings.insert(site.id, figure);
    }

    fn show_foes(&mut self, cx: &mut Context, realm: &Realm, wardrobe: &mut Wardrobe) {
        self.foes.retain(|&id, actor| {
            let lives = realm.war.foes.iter().any(|foe| foe.id == id);
            if !lives {
                let (root, fall) = (actor.puppet.root, Quat::from_rotation_x(1.5));
                cx.feel().turn_to(root, Quat::from_rotation_y(actor.heading) * fall, 0.2);
                cx.feel().scale_to(
                    root,
                    Vec3::splat(0.01),
                    TweenOptions::from(0.5).ease(Ease::InBack),
                );
                cx.feel().despawn_after(root, 0.5);
            }
            lives
        });
        for foe in &realm.war.foes {
            let actor = self
                .foes
                .entry(foe.id)
                .or_insert_with(|| Actor::new(wardrobe.raider(cx, foe.kind)));
            let walk = (Pose::Walk, realm.seconds() * 3.5 + (foe.id % 7) as f32 * 0.3);
            let (pose, beat) = foe.swing.map_or(walk, |swing| (Pose::Toil, swing / SWING));
            actor.act(cx, foe.at, foe.facing, pose, beat);
        }
    }

    fn show_arrows(&mut self, cx: &mut Context, realm: &Realm, wardrobe: &mut Wardrobe) {
        while self.arrows.len() < realm.war.arrows.len() {
            self.arrows.push(wardrobe.arrow(cx));
        }
        for (index, &node) in self.arrows.iter().enumerate() {
            cx.scene().set_visible(node, index < realm.war.arrows.len());
            let Some(arrow) = realm.war.arrows.get(index) else { continue };
            let from = world(arrow.from).with_y(self.height(arrow.site) * 0.65);
            let arc = |share: f32| {
                from.lerp(world(arrow.to).with_y(0.6), share)
                    + Vec3::Y * share * (1.0 - share) * 3.0
            };
            let share = arrow.age / FLIGHT;
            cx.scene().teleport(node, Transform::at(arc(share)).looking_at(arc(share + 0.05)));
        }
    }

    fn show_ship(&mut self, cx: &mut Context, realm: &Realm, wardrobe: &mut Wardrobe) {
        let (Some(place), Some(raid)) = (ship_place(realm), realm.raid()) else {
            if let Some(ship) = self.ship.take() {
                let sunk = cx.scene().position(ship) - Vec3::Y * 4.5;
                cx.feel().move_to(ship, sunk, TweenOptions::from(2.0).ease(Ease::In));
                cx.feel().despawn_after(ship, 2.0);
            }
            return;
        };
        let at = Transform::at(world(place)).looking_at(world(middle(raid.shore)));
        let roll = Quat::from_rotation_z(math::sin(realm.seconds() * 1.6) * 0.06);
        let at = Transform::at(at.position.with_y(SEA_LEVEL)).rotation(at.rotation * roll);
        match self.ship {
            Some(ship) => cx.scene().set_transform(ship, at),
            None => {
                let ship = *self.ship.insert(wardrobe.ship(cx));
                cx.scene().teleport(ship, at);
            }
        }
    }
}

/// A wall joins diagonally only where no corner piece does it.
fn joins(realm: &Realm, site: &Site) -> [bool; 4] {
    let is_wall = |way: IVec2| {
        let other = realm.site_at(site.plot.corner + way).map(|index| &realm.sites[index]);
        other.is_some_and(|other| realm.kind(other).look == BuildingLook::Wall && !other.is_wrecked)
    };
    let is_stock =
        is_wall(IVec2::ZERO) && !realm.plan.config.models.contains_key(&realm.kind(site).name);
    JOINS.map(|way| {
        let has_corner =
            || way.x * way.y != 0 && (is_wall(way.with_x(0)) || is_wall(way.with_y(0)));
        is_stock && site.plot.size == 1 && is_wall(way) && !has_corner()
    })
}

impl Figure {
    fn new(cx: &mut Context, realm: &Realm, site: &Site, wardrobe: &mut Wardrobe) -> Self {
        let (root, sails) = match site.is_wrecked {
            true => (wardrobe.rubble(cx, site.plot.size), None),
            false => wardrobe.building(cx, site.kind, site.level),
        };
        let joins = joins(realm, site);
        for (way, _) in JOINS.iter().zip(joins).filter(|(_, joined)| *joined) {
            wardrobe.span(cx, root, site.level, world(way.as_vec2()));
        }
        let height = cx.scene().bounds(root).map_or(1.0, |(_, high)| high.y);
        cx.scene().teleport(root, world(site.plot.middle()));
        let chimney = vec3(0.22, 0.0, -0.1) * TILE * site.plot.size as f32 + Vec3::Y * height;
        let fumes = match realm.kind(site).look {
            _ if site.is_wrecked => {
                Some((Particles::smoke().scaled(0.55).rate(6.0), Vec3::Y * 0.4))
            }
            BuildingLook::House | BuildingLook::Bakery | BuildingLook::Forge => {
                Some((smoke(), chimney))
            }
            _ => None,
        };
        let smoke = fumes.map(|(particles, at)| cx.effects().emit(particles, at));
        if let Some(smoke) = smoke {
            cx.effects().attach(smoke, root);
        }
        Self {
            root,
            shape: (site.level, site.is_wrecked, joins),
            height,
            sails,
            smoke,
            worker: None,
        }
    }

    fn dismiss(&mut self, cx: &mut Context) {
        if let Some((actor, _)) = self.worker.take() {
            cx.scene().despawn(actor.puppet.root);
        }
    }

    fn animate(&mut self, cx: &mut Context, realm: &Realm, site: &Site) {
        if let Some(smoke) = self.smoke {
            cx.effects()
                .set_emission(smoke, f32::from(site.is_wrecked || realm.idle(site).is_none()));
        }
        let (Some(worker), Some((actor, load))) = (&site.worker, &mut self.worker) else { return };
        let has_job = realm.tier(site).makes != Goods::NONE;
        let (pose, beat) = match worker.task {
            Task::Fetch | Task::Deliver => {
                (Pose::Walk, realm.seconds() * 4.5 + (site.id % 7) as f32 * 0.3)
            }
            Task::Work(seconds) if has_job => (Pose::Toil, seconds * 1.6),
            _ => (Pose::Stand, 0.0),
        };
        // Each keeps to a side of the road, so that those who wait at one door can all be seen.
        let lane = vec2((site.id % 3) as f32 - 1.0, (site.id / 3 % 3) as f32 - 1.0) * 0.09;
        actor.act(cx, worker.at + lane, worker.facing, pose, beat);
        let (carried, scene) =
            (worker.load.each().next().filter(|_| pose == Pose::Walk), cx.scene());
        if scene.is_visible(*load) != carried.is_some() {
            scene.set_visible(*load, carried.is_some());
            carried
                .into_iter()
                .for_each(|(it, _)| scene.set_tint(*load, realm.plan.config.resources[it].color));
        }
        if let Some(sails) = self.sails.filter(|_| realm.idle(site).is_none()) {
            scene.set_rotation(sails, Quat::from_rotation_z(realm.seconds() * 1.4));
        }
    }
}
