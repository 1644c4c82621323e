//! The sequential probability ratio test (SPRT), on the scores of pairs of games, with a normal
//! model for their mean.

/// The chance of each of the two wrong verdicts.
const ERROR_RATE: f64 = 0.05;
/// With fewer pairs the variance is too rough to use.
const MIN_PAIRS: usize = 20;

/// The first player's share of the points in each pair.
#[derive(Default)]
pub struct Sprt(pub Vec<f64>);

impl Sprt {
    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    pub fn variance(&self) -> f64 {
        let mean = self.mean();
        let squares: f64 = self.0.iter().map(|score| (score - mean).powi(2)).sum();
        squares / (self.0.len() as f64 - 1.0).max(1.0)
    }

    /// The logarithm of how much likelier the scores are with this gain in Elo than with none.
    fn log_likelihood_ratio(&self, gain: f64) -> f64 {
        let expected = 1.0 / (1.0 + 10f64.powf(-gain / 400.0));
        let lead = self.mean() - (expected + 0.5) / 2.0;
        self.0.len() as f64 * (expected - 0.5) * lead / self.variance()
    }

    /// Whether the gain is there; none until the evidence is enough.
    pub fn verdict(&self, gain: f64) -> Option<bool> {
        let ratio = self.log_likelihood_ratio(gain);
        let is_enough =
            self.0.len() >= MIN_PAIRS && ratio.abs() >= ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        is_enough.then_some(ratio > 0.0)
    }

    pub fn describe(&self, gain: f64) -> String {
        let verdict = match self.verdict(gain) {
            Some(true) => "accepted",
            Some(false) => "rejected",
            None => "undecided",
        };
        format!(
            "a gain of {gain} Elo is {verdict} (log-likelihood ratio {:.2})",
            self.log_likelihood_ratio(gain)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From how many pairs gave 0, ½, 1, 1½ and 2 points.
    fn pentanomial(counts: [usize; 5]) -> Sprt {
        let scores = [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().zip(counts);
        Sprt(
            scores
                .flat_map(|(score, count)| std::iter::repeat_n(score, count))
                .collect(),
        )
    }

    /// The counts and ratios are the ones that fastchess publishes for logistic Elo.
    #[test]
    fn the_ratio_agrees_with_published_values() {
        let first = pentanomial([223, 9863, 21_279, 10_037, 246]);
        let between = first.log_likelihood_ratio(2.5) - first.log_likelihood_ratio(0.5);
        assert!((between + 3.07).abs() < 0.02, "{between}");
        let second = pentanomial([871, 26_175, 55_983, 26_678, 821]);
        assert!((second.log_likelihood_ratio(2.0) + 4.98).abs() < 0.02);
        assert_eq!(second.verdict(2.0), Some(false));
    }

    #[test]
    fn a_verdict_waits_for_walds_bound_and_for_enough_pairs() {
        for size in 1..40 {
            let sprt = pentanomial([1, 3, 6, 5, 2].map(|count| count * size));
            let is_past_bound = sprt.log_likelihood_ratio(15.0) >= 2.944;
            assert_eq!(sprt.verdict(15.0), is_past_bound.then_some(true));
        }
        assert_eq!(pentanomial([0, 0, 0, 1, 18]).verdict(15.0), None);
        assert_eq!(pentanomial([0, 0, 0, 1, 19]).verdict(15.0), Some(true));
    }
}
