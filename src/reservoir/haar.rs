//! A Haar-random unitary as a product of random reflections (Stewart, 1980; Mezzadri, 2007), less
//! the final phases, which no measurement sees. Applying the reflections costs what a dense product
//! does, but they take half the memory and need no factorisation.

use std::array::from_fn;

use fearless_simd::prelude::*;
use num_complex::{Complex32, Complex64};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::lanes::{Amplitude, Evolution, State};
use crate::base::random::{self, Random};
use crate::{Error, Result};

const MAX_QUBITS: usize = if cfg!(target_arch = "wasm32") { 12 } else { 13 };

/// Reflections whose sums are held in registers together.
const GROUP: usize = 4;

/// Reflections applied in one trip through a state.
const BLOCK: usize = 4 * GROUP;

/// Amplitudes that stay in the first-level cache while each group of a block visits them.
const TILE: usize = 64;

/// The vectors v of the reflections 1 − vv†, in the order that they act. The k-th is given from
/// entry k on, as the earlier entries are zero.
pub fn reflections(size: usize, mut random: Random) -> impl Iterator<Item = Vec<Complex64>> {
    (1..=size).rev().map(move |length| {
        let mut normal = || random.sample::<f64, _>(StandardNormal);
        let mut v: Vec<_> = (0..length).map(|_| Complex64::new(normal(), normal())).collect();
        let (norm, lead) = (v.iter().map(Complex64::norm_sqr).sum::<f64>().sqrt(), v[0].norm_sqr().sqrt());
        v[0] *= 1.0 + norm / lead;
        let scale = (norm * (norm + lead)).sqrt().recip();
        v.iter_mut().for_each(|entry| *entry *= scale);
        v
    })
}

pub struct Haar {
    blocks: Vec<Block>,
}

/// An entry c + id of each vector of a group, as `[c, d, c + d]`: a complex product takes three real ones.
type Entries = [[f32; 3]; GROUP];

/// Three vectors for each reflection of a group, for each of `W` states.
type Triples<S, const W: usize> = [[[<S as Simd>::f32s; 3]; GROUP]; W];

struct Block {
    /// By tile, then group, then amplitude.
    entries: Vec<Entries>,
    /// −v_j†v_i, for i < j.
    overlaps: [[Complex32; BLOCK]; BLOCK],
}

impl Haar {
    pub fn new(qubits: usize, seed: u32) -> Self {
        let mut vectors = reflections(1 << qubits, random::stream(seed, "haar", 0));
        let block = |_| Block::new(&vectors.by_ref().take(BLOCK).collect::<Vec<_>>());
        Self { blocks: (0..(1_usize << qubits).div_ceil(BLOCK)).map(block).collect() }
    }

    pub fn memory(qubits: usize) -> f64 {
        6.0 * 4_f64.powi(qubits as i32)
    }

    pub fn check(qubits: usize) -> Result<()> {
        if qubits <= MAX_QUBITS {
            return Ok(());
        }
        Err(Error::Settings(format!(
            "a Haar-random unitary on {qubits} qubits would take {:.1} GB: use at most {MAX_QUBITS} qubits",
            Self::memory(qubits) / 1e9
        )))
    }
}

impl Block {
    fn new(vectors: &[Vec<Complex64>]) -> Self {
        let (length, mut entries) = (vectors[0].len(), Vec::new());
        let entry = |j: usize, row: usize| {
            let z = vectors.get(j).and_then(|v| v.get(row.checked_sub(j)?)).unwrap_or(&Complex64::ZERO);
            [z.re as f32, z.im as f32, (z.re + z.im) as f32]
        };
        entries.reserve_exact(length * BLOCK / GROUP);
        for top in (0..length).step_by(TILE) {
            for first in (0..BLOCK).step_by(GROUP) {
                entries.extend((top..length.min(top + TILE)).map(|row| from_fn(|j| entry(first + j, row))));
            }
        }
        let mut overlaps = [[Complex32::ZERO; BLOCK]; BLOCK];
        for (j, vector) in vectors.iter().enumerate() {
            for (i, earlier) in vectors[..j].iter().enumerate() {
                let overlap: Complex64 =
                    vector.iter().zip(&earlier[j - i..]).map(|(a, b)| a.conj() * b).sum();
                overlaps[j][i] = -Complex32::new(overlap.re as f32, overlap.im as f32);
            }
        }
        Self { entries, overlaps }
    }

    /// Each group's entries for one tile, with the group's number and the tile's first amplitude.
    #[inline(always)]
    fn tiles(&self) -> impl Iterator<Item = (usize, usize, &[Entries])> {
        self.entries.chunks(TILE * BLOCK / GROUP).enumerate().flat_map(|(tile, entries)| {
            let groups = entries.chunks(entries.len() * GROUP / BLOCK).enumerate();
            groups.map(move |(group, entries)| (group, tile * TILE, entries))
        })
    }

    /// x − Σ_j v_j z_j, where z_j is v_j†x for x as the earlier reflections leave it.
    #[inline(always)]
    fn reflect<S: Simd, const W: usize>(&self, simd: S, start: usize, states: &mut [State<S>; W]) {
        let mut triples = [[[[S::f32s::splat(simd, 0.0); 3]; GROUP]; W]; BLOCK / GROUP];
        for (group, top, entries) in self.tiles() {
            let tiles = states.each_ref().map(|state| &state[start + top..][..entries.len()]);
            triples[group] = project(triples[group], entries, tiles);
        }
        for state in 0..W {
            let mut shares = [Amplitude::zero(simd); BLOCK];
            for j in 0..BLOCK {
                let triple = &mut triples[j / GROUP][state][j % GROUP];
                let [ca, db, mixed] = *triple;
                let mut z = Amplitude { re: ca + db, im: mixed + ca - db };
                for (&overlap, &earlier) in self.overlaps[j].iter().zip(&shares[..j]) {
                    z = z.plus_product(Amplitude::splat(simd, overlap), earlier);
                }
                (shares[j], *triple) = (z, [z.re - z.im, z.re + z.im, z.re]);
            }
        }
        for (group, top, entries) in self.tiles() {
            let tiles = states.each_mut().map(|state| &mut state[start + top..][..entries.len()]);
            subtract(simd, triples[group], entries, tiles);
        }
    }
}

/// A loop over a group, written out so that its sums stay in registers at any optimisation level.
macro_rules! each_of_group {
    (|$j:ident| $body:expr) => { each_of_group!($j, $body, 0 1 2 3) };
    ($j:ident, $body:expr, $($index:literal)*) => { $({ let $j = $index; $body })* };
}

#[inline(always)]
fn multiply_add<S: Simd>(x: [S::f32s; 3], by: [f32; 3], to: [S::f32s; 3]) -> [S::f32s; 3] {
    [x[0].mul_add(by[0], to[0]), x[1].mul_add(by[1], to[1]), x[2].mul_add(by[2], to[2])]
}

/// Adds Σ ca, Σ db and Σ (c + d)(b − a) over the amplitudes a + ib.
#[inline(always)]
fn project<S: Simd, const W: usize>(
    mut sums: Triples<S, W>,
    entries: &[Entries],
    tiles: [&[Amplitude<S>]; W],
) -> Triples<S, W> {
    for (row, entry) in entries.iter().enumerate() {
        let mut parts = [sums[0][0]; W];
        for w in 0..W {
            let x = tiles[w][row];
            parts[w] = [x.re, x.im, x.im - x.re];
        }
        each_of_group!(|j| for w in 0..W {
            sums[w][j] = multiply_add::<S>(parts[w], entry[j], sums[w][j]);
        });
    }
    sums
}

/// Subtracts Σ_j v_j z_j, given each z = p + iq as `[p − q, p + q, p]`.
#[inline(always)]
fn subtract<S: Simd, const W: usize>(
    simd: S,
    factors: Triples<S, W>,
    entries: &[Entries],
    mut tiles: [&mut [Amplitude<S>]; W],
) {
    for (row, entry) in entries.iter().enumerate() {
        let mut sums = [[S::f32s::splat(simd, 0.0); 3]; W];
        for (sum, tile) in sums.iter_mut().zip(&tiles) {
            (sum[0], sum[1]) = (tile[row].im, tile[row].re);
        }
        each_of_group!(|j| for w in 0..W {
            sums[w] = multiply_add::<S>(factors[w][j], entry[j], sums[w]);
        });
        for ([im, re, shared], tile) in sums.into_iter().zip(&mut tiles) {
            tile[row] = Amplitude { re: re - shared, im: im - shared };
        }
    }
}

impl Evolution for Haar {
    const TOGETHER: usize = 128;

    #[inline(always)]
    fn evolve<S: Simd>(&self, simd: S, states: &mut [State<S>]) {
        // With thirty-two registers, two states share each entry that is loaded.
        let paired = if S::f32s::LEN == 16 { states.len() / 2 * 2 } else { 0 };
        let (pairs, singles) = states.split_at_mut(paired);
        for (start, block) in (0..).step_by(BLOCK).zip(&self.blocks) {
            for pair in pairs.as_chunks_mut().0 {
                block.reflect::<S, 2>(simd, start, pair);
            }
            for single in singles.as_chunks_mut().0 {
                block.reflect::<S, 1>(simd, start, single);
            }
        }
    }
}
