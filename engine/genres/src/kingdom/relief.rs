//! Goods that come with no order given: what foragers find, and what was made while the player was away.

use super::goods::Goods;
use super::realm::{News, Realm};

/// Ticks without a resource coming in before foragers look for it, and between their finds.
const PATIENCE: u32 = 15 * 60;
const FIND: u32 = 90;
/// The finds in which they bring a stock back from nothing, at most.
const FINDS: u32 = 40;
const LONGEST_ABSENCE_HOURS: f32 = 8.0;

impl Realm {
    /// No way of spending is a dead end. The config's check shows that the starting stock and the rewards
    /// are enough to go on from, so foragers bring back that much of whatever nobody is making.
    pub fn forage(&mut self) {
        if !self.ticks.is_multiple_of(FIND) {
            return;
        }
        let mut owed = self.plan.start;
        for (&(_, reward), _) in self.plan.goals.iter().zip(&self.reached).filter(|it| *it.1) {
            owed.add(reward);
        }
        let mut found = Goods::NONE;
        for (resource, owed) in owed.each() {
            let short = owed.saturating_sub(self.stock.0[resource]);
            let is_dry = short > 0 && !self.is_made(resource);
            self.droughts[resource] = if is_dry { self.droughts[resource] + FIND } else { 0 };
            if self.droughts[resource] > PATIENCE {
                found.0[resource] = short.min(owed.div_ceil(FINDS));
            }
        }
        self.stock.add(found);
        self.news.extend((found != Goods::NONE).then_some(News::Foraged(found)));
    }

    fn is_made(&self, resource: usize) -> bool {
        let busy = self.sites.iter().filter(|site| self.idle(site).is_none());
        busy.map(|site| self.tier(site)).any(|tier| tier.makes.0[resource] > tier.takes.0[resource])
    }

    /// Lets the workers work, while no raid comes nearer. Gives what the stock has gained.
    pub fn work_unwatched(&mut self, seconds_away: i64) -> Goods {
        let hours = (seconds_away as f32 / 3600.0).clamp(0.0, LONGEST_ABSENCE_HOURS);
        let (before, told) = (self.stock, self.news.len());
        for _ in 0..(hours * self.plan.config.away_work * 60.0) as u32 {
            self.work();
            self.news.truncate(told);
        }
        let mut gained = self.stock;
        gained.take(before);
        gained
    }
}
