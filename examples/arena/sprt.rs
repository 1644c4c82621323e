//! Wald's sequential test, on the scores of pairs of games, with a normal model for their mean.

/// The chance of each of the two wrong verdicts.
const RISK: f64 = 0.05;
/// With fewer pairs the variance is too rough to use.
const MIN_PAIRS: usize = 20;

/// The first player's share of the points in each pair.
#[derive(Default)]
pub struct Trial(pub Vec<f64>);

impl Trial {
    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    pub fn variance(&self) -> f64 {
        let mean = self.mean();
        let squares: f64 = self.0.iter().map(|score| (score - mean).powi(2)).sum();
        squares / (self.0.len() as f64 - 1.0).max(1.0)
    }

    /// The logarithm of how much likelier the scores are with this gain in Elo than with none.
    fn evidence(&self, gain: f64) -> f64 {
        let hoped = 1.0 / (1.0 + 10f64.powf(-gain / 400.0));
        let lead = self.mean() - (hoped + 0.5) / 2.0;
        self.0.len() as f64 * (hoped - 0.5) * lead / self.variance()
    }

    /// Whether the gain is there; none until the evidence is enough.
    pub fn verdict(&self, gain: f64) -> Option<bool> {
        let evidence = self.evidence(gain);
        let is_enough = self.0.len() >= MIN_PAIRS && evidence.abs() >= ((1.0 - RISK) / RISK).ln();
        is_enough.then_some(evidence > 0.0)
    }

    pub fn describe(&self, gain: f64) -> String {
        let verdict = match self.verdict(gain) {
            Some(true) => "accepted",
            Some(false) => "rejected",
            None => "undecided",
        };
        format!(
            "a gain of {gain} Elo is {verdict} (log-likelihood ratio {:.2})",
            self.evidence(gain)
        )
    }
}
