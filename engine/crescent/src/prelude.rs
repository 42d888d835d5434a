//! Everything that a game commonly names: `use crescent::prelude::*;`.

#[doc(no_inline)]
pub use crate::{Context, Date, Error, Frame, Game, RenderHookId, Result, SystemId};

pub use crate::{asset, tr};

#[doc(no_inline)]
pub use crate::math::Rect;
pub use crate::math::{
    self, Color, Ease, PI, Quat, Random, TAU, Transform, Tweenable, Vec2, Vec2Swizzles, Vec3,
    Vec3Swizzles, vec2, vec3,
};

pub use crate::collections::{Map, Set};

pub use crate::shell::{Offer, Sharing, ShellChange};

pub use crate::assets::{Asset, GroupState};

pub use crate::input::*;

pub use crate::scene::*;

pub use crate::text::*;

pub use crate::audio::*;

// By name, since the canvas has a private type of the same.
pub use crate::net::{Run, *};

pub use crate::animation::*;

pub use crate::physics::*;

pub use crate::paths::*;

pub use crate::feel::*;

pub use crate::effects::*;

pub use crate::canvas::*;

pub use crate::levels::*;

pub use crate::bodies::*;

pub use crate::ui::*;

pub use crate::controls::*;

pub use crate::kit::*;
