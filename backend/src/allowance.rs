/// A rate limit that allows bursts. It lives in memory: an object that has slept has earned a full one.
#[derive(Default)]
pub struct Allowance {
    spent: f64,
    at: f64,
}

impl Allowance {
    /// Whether one more is within `rate` a second and `burst` at once.
    pub fn spend(&mut self, rate: u32, burst: u32) -> bool {
        self.spend_some(1.0, rate.into(), burst.into())
    }

    pub fn spend_some(&mut self, amount: f64, rate: f64, burst: f64) -> bool {
        let now = crate::now();
        let earned = (now - self.at).max(0.0) / 1000.0 * rate;
        (self.spent, self.at) = ((self.spent - earned).max(0.0), now);
        let allowed = self.spent + amount <= burst;
        if allowed {
            self.spent += amount;
        }
        allowed
    }
}
