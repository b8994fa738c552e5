//! The gradient of one output's weights: a weighted sum of a mini-batch's rows.

use fearless_simd::{Level, dispatch, prelude::*};

use super::Row;
use super::dot::add_dots;
use super::rows::{BLOCK, Block};
use crate::base::maths::largest;

/// Adding 1.5 · 2⁵² leaves the nearest integer in the low bits of an f64.
const ROUNDER: f64 = (3_u64 << 51) as f64;

/// The integer that the largest factor is rounded to. What it carries can add 1.
const LARGEST: f32 = 126.0;

/// A row's integers, and their factor.
type Term<'a> = (&'a [Block], i8);

/// The terms of a gradient are rounded to whole units, of which the largest of these `sizes` has 126.
pub fn unit(sizes: &[f32]) -> f32 {
    largest(sizes.iter().map(|size| size.abs())) / LARGEST
}

/// Sets `sum`, which is padded to whole blocks, to Σ f · (row + `centre`).
/// `sizes` has each f times its row's step, to be rounded to `unit`s, and `total` is Σ f.
pub fn of(
    level: Level,
    rows: &[Row],
    sizes: &[f32],
    unit: f32,
    (centre, total): (&[f32], f32),
    sum: &mut [f32],
) {
    let integers = if unit < f32::MIN_POSITIVE { Vec::new() } else { round_with_carry(sizes, unit) };
    // A negative factor k is applied as −k to the complement, −q − 1, which leaves k · 1 to take away.
    let offset = |&(index, k): &(u32, i8)| {
        f32::from(k) * (rows[index as usize].scale.zero + f32::from(u8::from(k < 0)))
    };
    let shift = unit * integers.iter().map(offset).sum::<f32>();
    let mut terms: Vec<Term> = integers.iter().map(|&(index, k)| (rows[index as usize].blocks, k)).collect();
    terms.resize(terms.len().next_multiple_of(4), (rows[0].blocks, 0));
    let (octets, rest) = terms.as_chunks::<4>().0.as_chunks::<2>();
    dispatch!(level, simd => {
        sum.iter_mut().zip(centre).for_each(|(sum, centre)| *sum = total * centre - shift);
        for quartets in octets {
            add_terms(simd, quartets, unit, sum);
        }
        if let [quartet] = *rest {
            add_terms(simd, &[quartet], unit, sum);
        }
    });
}

/// The `sizes` in whole units, each with its index, leaving out those that become 0.
///
/// Each carries what it loses over to the next, from a start that is as good as random. So this has no bias,
/// and once most samples are classified well, few terms are left.
fn round_with_carry(sizes: &[f32], unit: f32) -> Vec<(u32, i8)> {
    let mut integers = vec![(0, 0); sizes.len()];
    let factor = f64::from(unit.recip());
    let mut total = (f64::from(unit.to_bits() as u8) - 127.5) / 256.0;
    let mut taken = 0_i8;
    let mut count = 0;
    for (index, &size) in (0..).zip(sizes) {
        total += f64::from(size) * factor;
        // The change of the rounded total needs only its low byte.
        let reached = (total + ROUNDER).to_bits() as i8;
        integers[count] = (index, reached.wrapping_sub(taken));
        count += usize::from(reached != taken);
        taken = reached;
    }
    integers.truncate(count);
    integers
}

/// Interleaving four rows lets one instruction multiply them by their factors and add them.
#[inline(always)]
fn add_terms<S: Simd, const QUARTETS: usize>(
    simd: S,
    quartets: &[[Term; 4]; QUARTETS],
    unit: f32,
    sum: &mut [f32],
) {
    let sum = sum.as_chunks_mut::<BLOCK>().0;
    let mut factors = [S::i8s::splat(simd, 0); QUARTETS];
    let mut signs = factors;
    let mut rows = [[&[] as &[Block]; 4]; QUARTETS];
    for (k, [a, b, c, d]) in quartets.iter().enumerate() {
        let signed: S::i8s = S::i32s::splat(simd, bytemuck::cast([a.1, b.1, c.1, d.1])).bitcast();
        signs[k] = signed >> 7;
        factors[k] = (signed ^ signs[k]) - signs[k];
        rows[k] = [&a.0[..sum.len()], &b.0[..sum.len()], &c.0[..sum.len()], &d.0[..sum.len()]];
    }
    for (block, sum) in sum.iter_mut().enumerate() {
        for (part, sum) in sum.chunks_exact_mut(S::i8s::LEN).enumerate() {
            let mut quarters = [S::i32s::splat(simd, 0); 4];
            for k in 0..QUARTETS {
                let vectors = interleave(simd, rows[k], block, part);
                for (quarter, vector) in quarters.iter_mut().zip(vectors) {
                    *quarter = add_dots(simd, *quarter, vector ^ signs[k], factors[k]);
                }
            }
            for (sum, quarter) in sum.chunks_exact_mut(S::f32s::LEN).zip(quarters) {
                quarter.to_float::<S::f32s>().mul_add(unit, S::f32s::from_slice(simd, sum)).store_slice(sum);
            }
        }
    }
}

/// One SIMD vector of each row, rearranged so that the four entries of a column lie side by side.
#[inline(always)]
fn interleave<S: Simd>(simd: S, rows: [&[Block]; 4], block: usize, part: usize) -> [S::i8s; 4] {
    let mut vectors = [S::i8s::splat(simd, 0); 4];
    for (vector, row) in vectors.iter_mut().zip(rows) {
        *vector = S::i8s::from_slice(simd, &row[block].0[part * S::i8s::LEN..][..S::i8s::LEN]);
    }
    let [a, b, c, d] = vectors;
    let (ac_low, ac_high) = a.interleave(c);
    let (bd_low, bd_high) = b.interleave(d);
    let (first, second) = ac_low.interleave(bd_low);
    let (third, fourth) = ac_high.interleave(bd_high);
    [first, second, third, fourth]
}
