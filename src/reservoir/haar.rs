//! A Haar-random unitary as a product of random reflections (Stewart, 1980; Mezzadri, 2007), less
//! the final phases, which no measurement sees. Applying the reflections costs what a dense product
//! does, but they take half the memory and need no factorisation.

use fearless_simd::prelude::*;
use num_complex::{Complex32, Complex64};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::lanes::{Amplitude, Evolution, State};
use crate::base::random::{self, Random};
use crate::{Error, Result};

const MAX_QUBITS: usize = if cfg!(target_arch = "wasm32") { 12 } else { 13 };

/// Reflections applied in one trip through a state.
const BLOCK: usize = 4;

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

struct Block {
    /// For each entry c + id of each vector, `[c, d, c + d]`: a complex product takes three real ones.
    entries: Vec<[[f32; 3]; BLOCK]>,
    /// −v_j†v_i, for i < j.
    overlaps: [[Complex32; BLOCK]; BLOCK],
}

impl Haar {
    pub fn new(qubits: usize, seed: u32) -> Self {
        let mut vectors = reflections(1 << qubits, random::stream(seed, "haar", 0));
        let block = |_| Block::new(&vectors.by_ref().take(BLOCK).collect::<Vec<_>>());
        Self { blocks: (0..(1 << qubits) / BLOCK).map(block).collect() }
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
        let mut entries = vec![[[0.0; 3]; BLOCK]; vectors[0].len()];
        let mut overlaps = [[Complex32::ZERO; BLOCK]; BLOCK];
        for (j, vector) in vectors.iter().enumerate() {
            for (entry, z) in entries[j..].iter_mut().zip(vector) {
                entry[j] = [z.re as f32, z.im as f32, (z.re + z.im) as f32];
            }
            for (i, earlier) in vectors[..j].iter().enumerate() {
                let overlap: Complex64 =
                    vector.iter().zip(&earlier[j - i..]).map(|(a, b)| a.conj() * b).sum();
                overlaps[j][i] = -Complex32::new(overlap.re as f32, overlap.im as f32);
            }
        }
        Self { entries, overlaps }
    }

    /// v_j†x for each vector, with x as the block's earlier reflections leave it.
    #[inline(always)]
    fn project<S: Simd>(&self, simd: S, state: &[Amplitude<S>]) -> [Amplitude<S>; BLOCK] {
        let mut sums = [[S::f32s::splat(simd, 0.0); 3]; BLOCK];
        for (x, entry) in state.iter().zip(&self.entries) {
            let difference = x.im - x.re;
            for (sum, &[c, d, both]) in sums.iter_mut().zip(entry) {
                *sum = [x.re.mul_add(c, sum[0]), x.im.mul_add(d, sum[1]), difference.mul_add(both, sum[2])];
            }
        }
        let mut shares = [Amplitude::zero(simd); BLOCK];
        for (j, [ca, db, mixed]) in sums.into_iter().enumerate() {
            shares[j] = Amplitude { re: ca + db, im: mixed + ca - db };
            for i in 0..j {
                shares[j] = shares[j].plus_product(Amplitude::splat(simd, self.overlaps[j][i]), shares[i]);
            }
        }
        shares
    }

    /// x − Σ_j v_j z_j.
    #[inline(always)]
    fn subtract<S: Simd>(&self, simd: S, shares: [Amplitude<S>; BLOCK], state: &mut [Amplitude<S>]) {
        let mut factors = [[S::f32s::splat(simd, 0.0); 3]; BLOCK];
        for (factor, z) in factors.iter_mut().zip(shares) {
            *factor = [z.re - z.im, z.re + z.im, z.re];
        }
        for (x, entry) in state.iter_mut().zip(&self.entries) {
            let (mut re, mut im, mut shared) = (x.re, x.im, S::f32s::splat(simd, 0.0));
            for (factor, &[c, d, both]) in factors.iter().zip(entry) {
                im = factor[0].mul_add(c, im);
                re = factor[1].mul_add(d, re);
                shared = factor[2].mul_add(both, shared);
            }
            *x = Amplitude { re: re - shared, im: im - shared };
        }
    }
}

impl Evolution for Haar {
    #[inline(always)]
    fn evolve<S: Simd>(&self, simd: S, states: &mut [State<S>]) {
        for (index, block) in self.blocks.iter().enumerate() {
            for state in states.iter_mut() {
                let tail = &mut state[index * BLOCK..];
                block.subtract(simd, block.project(simd, tail), tail);
            }
        }
    }
}
