//! Finite measurement: outcomes drawn from a distribution.

use rand::Rng;
use rand_distr::{Binomial, Distribution};

use crate::base::random::Random;

/// Past this many shots an outcome, one binomial draw for each outcome beats one draw for each shot.
const SHOTS_PER_OUTCOME: usize = 16;

/// How often each outcome comes up in `shots` measurements: a multinomial draw.
pub fn count(probabilities: &[f32], shots: u32, random: &mut Random) -> Vec<u32> {
    let mut counts = vec![0; probabilities.len()];
    if shots as usize <= SHOTS_PER_OUTCOME * probabilities.len() {
        outcomes(probabilities, random).take(shots as usize).for_each(|outcome| counts[outcome] += 1);
        return counts;
    }
    // Summed from the far end, the last possible outcome has chance exactly 1 and takes what is left.
    let (mut left, tails) = (u64::from(shots), running_sums(probabilities.iter().rev()));
    for ((count, &p), tail) in counts.iter_mut().zip(probabilities).zip(tails.iter().rev()) {
        let chance = if p > 0.0 { f64::from(p) / tail } else { 0.0 };
        *count = Binomial::new(left, chance).map_or(0, |binomial| binomial.sample(random)) as u32;
        left -= u64::from(*count);
    }
    counts
}

/// Outcomes one shot at a time, without end. A guide table says where in the cumulative
/// distribution to start looking, so most shots take one comparison.
pub fn outcomes<'a>(probabilities: &[f32], random: &'a mut Random) -> impl Iterator<Item = usize> + use<'a> {
    const RANGE: u32 = 1 << 31;
    let sums = running_sums(probabilities.iter());
    let total = sums.last().copied().unwrap_or(1.0);
    let ends: Vec<u32> = sums.iter().map(|sum| (sum / total * f64::from(RANGE)) as u32).collect();

    let cells = (4 * ends.len()).next_power_of_two();
    let shift = RANGE.ilog2() - cells.ilog2();
    let mut guide = vec![0_u32; cells + 1];
    ends.iter().for_each(|end| guide[end.div_ceil(1 << shift) as usize] += 1);
    guide.iter_mut().fold(0, |passed, cell| {
        *cell += passed;
        *cell
    });
    std::iter::repeat_with(move || {
        let draw = random.next_u32() >> 1;
        let mut outcome = guide[(draw >> shift) as usize] as usize;
        outcome += usize::from(ends[outcome] <= draw);
        while ends[outcome] <= draw {
            outcome += 1;
        }
        outcome
    })
}

fn running_sums<'a>(probabilities: impl Iterator<Item = &'a f32>) -> Vec<f64> {
    let mut sum = 0.0;
    probabilities
        .map(|&p| {
            sum += f64::from(p);
            sum
        })
        .collect()
}
