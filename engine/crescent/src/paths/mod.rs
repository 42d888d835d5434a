//! Splines, nodes that follow them, routes over a grid, and crowds.
//!
//! ```
//! use crescent::prelude::*;
//!
//! fn patrol(cx: &mut Context, guard: NodeId) -> Result {
//!     let round = Spline::looped([vec3(5.0, 0.0, 0.0), vec3(0.0, 0.0, -5.0), vec3(-5.0, 0.0, 0.0)])?;
//!     cx.paths().follow(guard, &round, FollowOptions::default().speed(3.0));
//!     Ok(())
//! }
//!
//! fn walk_to(cx: &mut Context, land: &NavGrid, worker: NodeId, goal: Vec3) {
//!     if let Some(route) = land.route(cx.scene().position(worker), goal) {
//!         cx.paths().follow(worker, &route, FollowOptions::default());
//!     }
//! }
//! ```

mod crowd;
mod extrude;
mod follower;
mod grid;
mod neighbours;
mod search;
mod sight;
mod spline;
mod straighten;

pub use crowd::{Agent, AgentId, Crowd};
pub(crate) use follower::Followers;
pub use follower::{FollowEnd, FollowFacing, FollowOptions, Paths};
pub use grid::NavGrid;
pub use neighbours::Neighbours;
pub use search::FlowField;
pub use spline::{Spline, SplinePoint};
