//! The one optimiser that the fits need.

/// Where a function with one peak in `low..high` is largest, by golden section, to a part in 10⁸
/// of the range.
pub fn peak(mut low: f64, mut high: f64, value: impl Fn(f64) -> f64) -> f64 {
    const INNER: f64 = 0.381_966_011_250_105;
    let mut best = low + INNER * (high - low);
    let mut best_value = value(best);
    for _ in 0..38 {
        let probe = best + INNER * (if high - best > best - low { high } else { low } - best);
        let probe_value = value(probe);
        let loser = if probe_value > best_value {
            best_value = probe_value;
            std::mem::replace(&mut best, probe)
        } else {
            probe
        };
        if loser < best { low = loser } else { high = loser }
    }
    best
}
