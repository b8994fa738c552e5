//! Order statistics.

/// The value that `share` of the values lie below. There must be at least one.
pub fn quantile(values: &[f32], share: f32) -> f32 {
    let rank = ((values.len() as f32 * share) as usize).min(values.len() - 1);
    *values.to_vec().select_nth_unstable_by(rank, f32::total_cmp).1
}
