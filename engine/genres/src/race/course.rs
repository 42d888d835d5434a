//! The track's shape, measured at even steps along its spline.

use super::Track;
use crescent::prelude::*;

/// Metres between stations, roughly.
const SPACING: f32 = 2.0;
/// Metres across a kerb.
pub const KERB: f32 = 1.1;
/// Metres from a road up to one that passes over it.
pub const HEADROOM: f32 = 6.0;
/// The radius in metres at which a bend has all of the track's banking.
const FULL_BANK: f32 = 45.0;

/// A slice across the road.
#[derive(Clone, Copy, Default)]
pub struct Station {
    pub position: Vec3,
    pub forward: Vec3,
    /// It leans with the bank.
    pub right: Vec3,
    pub up: Vec3,
    pub half_width: f32,
    /// Metres from the middle to a barrier.
    pub reach: f32,
    /// 1 over the radius on the map; positive to the right.
    pub turn: f32,
    pub nearest_point: usize,
    pub walled: bool,
    pub over_water: bool,
    /// Off the ground: over water, or over another road.
    pub bridge: bool,
    pub under_bridge: bool,
}

impl Station {
    /// The point that is `x` metres to the right and `y` above the road.
    pub fn at(&self, x: f32, y: f32) -> Vec3 {
        self.position + self.right * x + self.up * y
    }

    /// The level unit vector to the right.
    pub fn across(&self) -> Vec3 {
        self.forward.cross(Vec3::Y).normalize_or(Vec3::X)
    }

    /// The road's height abreast of a point, or its edge's if the point is beyond that.
    pub fn height_beside(&self, point: Vec3) -> f32 {
        let aside = (point - self.position).dot(self.across());
        self.position.y + self.right.y * aside.min(self.reach).max(-self.reach)
    }

    pub fn transform(&self, x: f32, y: f32) -> Transform {
        let axes = math::Mat3::from_cols(self.right, self.up, -self.forward);
        Transform::at(self.at(x, y)).rotation(Quat::from_mat3(&axes).normalize())
    }
}

#[derive(Clone, Copy)]
pub struct Pad {
    pub distance: f32,
    /// Metres right of the middle.
    pub lane: f32,
}

impl Pad {
    /// Half its width and half its length, in metres.
    pub const HALF: Vec2 = vec2(1.9, 3.2);
}

pub struct Course {
    pub spline: Spline,
    pub length: f32,
    pub spacing: f32,
    /// A multiple of eight, so that the road's patterns meet themselves.
    pub stations: Vec<Station>,
    pub pads: Vec<Pad>,
    /// Checkpoints in a lap, the finish line included.
    pub gates: u32,
}

impl Course {
    pub fn spline(track: &Track) -> Result<Spline> {
        Spline::looped(track.points.iter().map(|point| point.position()))
    }

    pub fn new(track: &Track, spline: Spline) -> Self {
        let length = spline.length();
        let count = (length / SPACING / 8.0).ceil() as usize * 8;
        let spacing = length / count as f32;
        let station = |at: usize| Station {
            position: spline.position(at as f32 * spacing),
            forward: spline.direction(at as f32 * spacing),
            ..Station::default()
        };
        let (stations, gates) = ((0..count).map(station).collect(), track.checkpoints + 1);
        let mut course = Self { spline, length, spacing, stations, pads: Vec::new(), gates };
        for at in 0..count {
            let [before, after] =
                [at + count - 1, at + 1].map(|at| course.station(at).forward.xz());
            let angle = math::atan2(before.perp_dot(after), before.dot(after));
            course.stations[at].turn = angle / (2.0 * spacing);
        }
        let banks = course.follow_points(track);
        course.lean(banks);
        for (at, other) in course.overlaps(12.0) {
            let rise = course.stations[at].position.y - course.stations[other].position.y;
            let (upper, lower) = if rise > 0.0 { (at, other) } else { (other, at) };
            if rise.abs() > HEADROOM / 2.0 {
                (course.stations[upper].bridge, course.stations[upper].walled) = (true, true);
                course.stations[lower].under_bridge = true;
            }
        }
        course
    }

    /// Any index will do: it wraps.
    pub fn station(&self, index: usize) -> &Station {
        &self.stations[index % self.stations.len()]
    }

    /// The station at or before a distance, which may be on any lap.
    pub fn near(&self, distance: f32) -> &Station {
        self.station((distance.rem_euclid(self.length) / self.spacing) as usize)
    }

    /// The slice at exactly this distance.
    pub fn slice(&self, distance: f32) -> Station {
        let place = distance.rem_euclid(self.length) / self.spacing;
        let (from, to) = (self.station(place as usize), self.station(place as usize + 1));
        let position = from.position.lerp(to.position, place.fract());
        Station { position, right: from.right.lerp(to.right, place.fract()), ..*from }
    }

    /// The mean of [`Station::turn`] over some metres from a distance on.
    pub fn bend(&self, distance: f32, metres: f32) -> f32 {
        let turn = |part: f32| self.near(distance + metres * part).turn;
        (turn(0.0) + turn(0.25) + turn(0.5) + turn(0.75) + turn(1.0)) / 5.0
    }

    /// Metres from one distance on to another, the shorter way round.
    pub fn gap(&self, from: f32, to: f32) -> f32 {
        (to - from + self.length / 2.0).rem_euclid(self.length) - self.length / 2.0
    }

    /// The distance of the gate that is passed `count`th in a race.
    pub fn gate(&self, count: u32) -> f32 {
        self.length * count as f32 / self.gates as f32
    }

    /// Pairs of stations, far apart along the road, whose barriers come within `margin` on the map.
    pub fn overlaps(&self, margin: f32) -> Vec<(usize, usize)> {
        let (count, mut pairs) = (self.stations.len(), Vec::new());
        let widest = self.stations.iter().fold(0.0, |most, station| station.reach.max(most));
        // Half way round the tightest bend that would keep the margin.
        let apart = (PI * (widest + margin) / self.spacing) as usize + 1;
        for (at, here) in self.stations.iter().enumerate() {
            let mut other = at + apart;
            while other < count.min((at + count).saturating_sub(apart)) {
                let there = &self.stations[other];
                let room = (here.position - there.position).xz().length() - here.reach - margin;
                if room < there.reach {
                    pairs.push((at, other));
                }
                other += (((room - widest) / self.spacing) as usize).max(1);
            }
        }
        pairs
    }

    /// Gives each station what the points on either side of it ask for, and returns its bank.
    fn follow_points(&mut self, track: &Track) -> Vec<f32> {
        let (points, count) = (&track.points, self.stations.len());
        let (mut banks, mut first) = (Vec::new(), 0);
        for (index, from) in points.iter().enumerate() {
            let next = (index + 1) % points.len();
            let to = &points[next];
            let reaches = |&at: &usize| {
                self.stations[at].position.distance(to.position()) < 0.75 * self.spacing
            };
            let end = (first..count).find(reaches).filter(|_| next > 0).unwrap_or(count);
            for at in first..end {
                let share = math::smoothstep(first as f32, end as f32, at as f32);
                let blend = |from: Option<f32>, to: Option<f32>, stock: f32| {
                    math::lerp(from.unwrap_or(stock), to.unwrap_or(stock), share)
                };
                let station = &mut self.stations[at];
                let natural = (station.turn * FULL_BANK).clamp(-1.0, 1.0) * track.banking;
                banks.push(blend(from.bank, to.bank, natural).to_radians());
                station.half_width = blend(from.width, to.width, track.width) / 2.0;
                station.reach = station.half_width + KERB + track.verge;
                station.nearest_point = if share < 0.5 { index } else { next };
                station.over_water = from.bridge;
                station.bridge = from.bridge;
                station.walled = from.barriers || from.bridge;
            }
            let room = self.station(first).half_width - Pad::HALF.x - 0.6;
            let distance = first as f32 * self.spacing;
            self.pads.extend(from.pad.map(|side| Pad { distance, lane: side * room }));
            first = end;
        }
        banks
    }

    /// The banks are smoothed first, so that no config can twist the road sharply.
    fn lean(&mut self, mut banks: Vec<f32>) {
        let count = banks.len();
        for _ in 0..2 {
            let mean =
                |at: usize| (0..13).map(|by| banks[(at + count + by - 6) % count] / 13.0).sum();
            banks = (0..count).map(mean).collect();
        }
        for (station, bank) in self.stations.iter_mut().zip(banks) {
            let ((sin, cos), across) = (math::sin_cos(bank), station.across());
            station.right = across * cos - across.cross(station.forward) * sin;
            station.up = station.right.cross(station.forward);
        }
    }
}
