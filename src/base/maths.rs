//! Elementary functions without branches, so that loops over them vectorise. The standard library's
//! take one number at a time.

use std::f32::consts::{LN_2, LOG2_E, TAU};

/// Adding 1.5 · 2²³ leaves the nearest integer in a float's low bits.
pub const ROUNDER: f32 = 12_582_912.0;

/// eˣ for x within ±80, by Taylor's series after the nearest power of two is taken out.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    let rounded = x * LOG2_E + ROUNDER;
    let rest = x - (rounded - ROUNDER) * LN_2;
    let terms = [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let series = terms.iter().fold(1.0 / 720.0, |tail, term| tail * rest + term);
    series * f32::from_bits(rounded.to_bits().wrapping_add(127) << 23)
}

/// sin x, to about the rounding of x itself.
#[inline(always)]
pub fn sin(x: f32) -> f32 {
    let turns = nearest_turn(x);
    quarter_sine(0.25 - (turns.abs() - 0.25).abs()).copysign(turns)
}

/// cos x, to about the rounding of x itself.
#[inline(always)]
pub fn cos(x: f32) -> f32 {
    quarter_sine(0.25 - nearest_turn(x).abs())
}

/// x in turns, within ±½.
#[inline(always)]
fn nearest_turn(x: f32) -> f32 {
    let turns = x * TAU.recip();
    turns - (turns + ROUNDER - ROUNDER)
}

/// The sine of up to a quarter of a turn either way, by Taylor's series.
#[inline(always)]
fn quarter_sine(turns: f32) -> f32 {
    let x = TAU * turns;
    let terms = [1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];
    x * terms.iter().fold(-1.0 / 39_916_800.0, |tail, term| tail * (x * x) + term)
}

/// The largest of some numbers. They are compared as integers: in WebAssembly each comparison of floats is a
/// branch, which cannot be predicted.
#[inline(always)]
pub fn largest(values: impl Iterator<Item = f32>) -> f32 {
    // Flipping the other bits of a negative float puts all bits in the floats' order, and is its own inverse.
    let flip = |bits: i32| bits ^ ((bits >> 31) & i32::MAX);
    let most =
        values.fold(flip(f32::MIN.to_bits() as i32), |most, value| most.max(flip(value.to_bits() as i32)));
    f32::from_bits(flip(most) as u32)
}
