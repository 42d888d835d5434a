//! Going from one island to another.

use super::plan::Plan;
use super::view::View;
use super::{Kingdom, island};
use crescent::prelude::*;

impl Kingdom {
    /// A name that the config lacks means the first island.
    pub(super) fn island_named(&self, name: &str) -> usize {
        let islands = &self.home.config.islands;
        islands.iter().position(|island| island.name == name).map_or(0, |index| index + 1)
    }

    /// The name of the one after this.
    pub(super) fn next_island(&self) -> Option<&str> {
        Some(&self.home.config.islands.get(self.island)?.name)
    }

    /// Puts an island in the scene, in place of the last. Each has its own board.
    pub(super) fn show_island(&mut self, cx: &mut Context, island: usize) {
        if std::mem::replace(&mut self.island, island) == island {
            return;
        }
        self.plan = match self.home.config.islands.get(island.wrapping_sub(1)) {
            Some(later) => {
                let plan = Plan::new(self.home.config.clone().on_island(later));
                plan.expect("the config has been checked").into()
            }
            None => self.home.clone(),
        };
        let plan = &self.plan;
        let scenery = island::raise(cx, plan, &self.wardrobe.models);
        std::mem::replace(&mut self.scenery, scenery).sink(cx.scene());
        self.view = View::new(&plan.land);
        let board = if island == 0 { "time".into() } else { format!("time-{}", island + 1) };
        self.menus.set_board(&board, ScoreStyle::Time);
    }

    /// Founds a kingdom on the next island, or after the last on the first again.
    pub(super) fn sail_on(&mut self, cx: &mut Context) {
        self.save.island = self.next_island().unwrap_or_default().into();
        self.start_again(cx);
    }
}
