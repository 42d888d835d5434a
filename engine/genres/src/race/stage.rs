//! All that is built for one track and one car.

use super::cars::Car;
use super::course::Course;
use super::cup::Entry;
use super::ghost::GhostCar;
use super::overlay::Minimap;
use super::traces::Traces;
use super::world::World;
use super::{Race, RaceConfig};
use crate::common::{Models, Sounds};
use crescent::prelude::*;

pub struct Stage {
    pub config: RaceConfig,
    pub sounds: Sounds,
    pub models: Models,
    pub course: Course,
    pub world: World,
    pub traces: Traces,
    pub cars: Vec<Car>,
    pub ghost: GhostCar,
}

impl Stage {
    pub fn build(cx: &mut Context, config: &RaceConfig, entry: Entry) -> Result<Self> {
        let mut config = config.on_track(entry.track);
        config.player.name = config.player_name().into();
        let mut own_model = config.player.name.clone();
        if let Some(prize) = entry.prize_car(&config).cloned() {
            config.player.body = prize.body;
            own_model = prize.name;
            config.player.color = prize.color.or(config.player.color);
        }
        let course = Course::new(&config.track, Course::spline(&config.track)?);
        let mut models = Models::new(cx, &config.models);
        let world = World::new(cx, &config, &course, &mut models);
        config.look.into_iter().for_each(|look| cx.set_look(look));
        let paint = models.add_material(cx.scene(), Material::default().roughness(0.4));
        let rivals = config.rivals.iter().map(|rival| (rival, &rival.name));
        let racers = std::iter::once((&config.player, &own_model)).chain(rivals).enumerate();
        let cars = racers
            .map(|(at, (racer, model))| {
                Car::new(cx, &mut models, racer, model, at, [paint, world.glow])
            })
            .collect();
        let sounds = Sounds::new(cx, &config.sounds, &config.music, config.sound_seed);
        let traces = Traces::new(cx, &mut models, &config, world.glow);
        let ghost = GhostCar::new(cx.scene(), &mut models, config.player.body);
        Ok(Self { config, sounds, models, course, world, traces, cars, ghost })
    }
}

impl Race {
    /// Puts the chosen track and car behind the title.
    pub(super) fn stage_choice(&mut self, cx: &mut Context) {
        if (self.entry.track, self.entry.car) == (self.driven.track, self.driven.car) {
            return;
        }
        self.models.free(cx);
        let stage = Stage::build(cx, &self.whole_config, self.entry);
        let stage = stage.expect("each track's spline was made at the start");
        self.driven = self.entry;
        self.minimap = Minimap::new(&stage.course);
        Stage {
            config: self.config,
            sounds: self.sounds,
            models: self.models,
            course: self.course,
            world: self.world,
            traces: self.traces,
            cars: self.cars,
            ghost: self.ghost,
        } = stage;
        self.line_up(cx);
    }
}
