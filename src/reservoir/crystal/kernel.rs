//! The evolution's inner loops: real rotations of every qubit, with a phase between them.
//!
//! A pass over the state rotates as many qubits as fit in registers. The qubits form a low, a middle
//! and a top group, and the order of the groups reverses each period:
//!
//! ```text
//! … top · phase · top | middle | low · phase · low | middle | top · phase · top …
//! ```
//!
//! So the passes on either side of a phase merge into one *turn*, and everything between two top
//! turns works on one cache-sized block at a time.

use fearless_simd::prelude::*;

use crate::encode::MAX_QUBITS;

/// The real rotation of one qubit by twice some half angle h.
#[derive(Clone, Copy)]
pub struct Rotation {
    tan: f32,
    sin_cos: f32,
}

impl Rotation {
    const NONE: Self = Self { tan: 0.0, sin_cos: 0.0 };

    pub fn new(half_angle: f64) -> Self {
        Self { tan: half_angle.tan() as f32, sin_cos: (half_angle.sin() * half_angle.cos()) as f32 }
    }
}

/// A phase for each basis state, as `[re, im]`.
pub type Phases = [[f32; 2]];

/// A stretch of evolution: `opening`, then `periods` times a rotation and a phase.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    pub opening: &'a Phases,
    pub periods: usize,
    pub rotation: Rotation,
    /// The phases of the stretch's even and odd periods, counted from 1. They include the factor
    /// cos h that the rotation of an unpaired qubit leaves out.
    pub phases: [&'a Phases; 2],
}

/// How the qubits are grouped, and where amplitudes lie: each block of the low and middle qubits
/// has a plane of real parts, then a plane of imaginary parts.
#[derive(Clone, Copy)]
pub struct Plan {
    low: usize,
    middle: [usize; 3],
    top: usize,
    /// Unused vectors after each plane, so that planes fall in different cache sets.
    gap: usize,
}

impl Plan {
    #[inline(always)]
    pub fn of<S: Simd>(_: S, qubits: usize) -> Self {
        let widest = S::f32s::LEN == 16;
        let top = if qubits < 4 {
            0
        } else if widest && qubits % 2 == 1 {
            3
        } else {
            2
        };
        let low = if qubits == 3 { 3 } else { 2 };
        let rest = qubits - low - top;
        let middle = [rest.min(4), rest.saturating_sub(4).min(4), rest.saturating_sub(8)];
        Self { low, middle, top, gap: 64 / S::f32s::LEN }
    }

    #[inline(always)]
    fn block_qubits(self) -> usize {
        self.low + self.middle[0] + self.middle[1] + self.middle[2]
    }

    /// The distance from a real part to its imaginary part.
    #[inline(always)]
    pub fn plane(self) -> usize {
        (1 << self.block_qubits()) + self.gap
    }

    /// Where the real part of basis state `index` lies.
    #[inline(always)]
    pub fn at(self, index: usize) -> usize {
        (index >> self.block_qubits()) * 2 * self.plane() + (index & ((1 << self.block_qubits()) - 1))
    }

    /// Vectors in a state.
    #[inline(always)]
    pub fn length(self) -> usize {
        (2 * self.plane()) << self.top
    }

    /// How many qubits are rotated singly: one in each group of odd size.
    pub fn unpaired(self) -> usize {
        [self.low, self.top].iter().chain(&self.middle).map(|qubits| qubits % 2).sum()
    }
}

impl Stretch<'_> {
    #[inline(always)]
    pub fn evolve<S: Simd>(&self, simd: S, qubits: usize, state: &mut [S::f32s]) {
        // With the size a constant, every stride is a constant and no bounds check is left.
        macro_rules! by_size {
            ($($size:literal)*) => {
                match qubits {
                    $($size if const { $size <= MAX_QUBITS } => self.evolve_sized::<S, $size>(simd, state),)*
                    _ => unreachable!("settings allow 2 to {MAX_QUBITS} qubits"),
                }
            };
        }
        by_size!(2 3 4 5 6 7 8 9 10 11 12 13 14 15 16)
    }

    #[inline(never)]
    fn evolve_sized<S: Simd, const QUBITS: usize>(&self, simd: S, state: &mut [S::f32s]) {
        simd.vectorize(
            #[inline(always)]
            || {
                let plan = Plan::of(simd, QUBITS);
                let state = &mut state[..plan.length()];
                for period in (0..=self.periods).step_by(2) {
                    let phases = if period == 0 { self.opening } else { self.phases[0] };
                    top_turn(simd, plan, self.around(period), &phases[..1 << QUBITS], state);
                    if period < self.periods {
                        block_turns(
                            simd,
                            plan,
                            self.around(period + 1),
                            &self.phases[1][..1 << QUBITS],
                            state,
                        );
                    }
                }
            },
        );
    }

    /// The rotations before and after the phase of `period`.
    #[inline(always)]
    fn around(&self, period: usize) -> [Rotation; 2] {
        [period > 0, period < self.periods].map(|inside| if inside { self.rotation } else { Rotation::NONE })
    }
}

#[inline(always)]
fn top_turn<S: Simd>(simd: S, plan: Plan, rotations: [Rotation; 2], phases: &Phases, state: &mut [S::f32s]) {
    let block = 1 << plan.block_qubits();
    for index in 0..block {
        let amplitudes = (&mut state[index..], 2 * plan.plane(), plan.plane());
        turn(simd, rotations, plan.top, amplitudes, (&phases[index..], block));
    }
}

#[inline(always)]
fn block_turns<S: Simd>(
    simd: S,
    plan: Plan,
    rotations: [Rotation; 2],
    phases: &Phases,
    state: &mut [S::f32s],
) {
    let block = 1 << plan.block_qubits();
    for (planes, phases) in state.chunks_exact_mut(2 * plan.plane()).zip(phases.chunks_exact(block)) {
        rotate_middle(simd, plan, rotations[0], planes);
        for index in (0..block >> plan.low).map(|group| group << plan.low) {
            turn(simd, rotations, plan.low, (&mut planes[index..], 1, plan.plane()), (&phases[index..], 1));
        }
        rotate_middle(simd, plan, rotations[1], planes);
    }
}

#[inline(always)]
fn rotate_middle<S: Simd>(simd: S, plan: Plan, rotation: Rotation, planes: &mut [S::f32s]) {
    let [first, second, third] = plan.middle;
    for plane in planes.chunks_exact_mut(plan.plane()) {
        let plane = &mut plane[..1 << plan.block_qubits()];
        pass(simd, rotation, first, plan.low, plane);
        pass(simd, rotation, second, plan.low + first, plane);
        pass(simd, rotation, third, plan.low + first + second, plane);
    }
}

/// Rotates `qubits` qubits from bit `lowest` up, in one plane.
#[inline(always)]
fn pass<S: Simd>(simd: S, rotation: Rotation, qubits: usize, lowest: usize, plane: &mut [S::f32s]) {
    if qubits == 0 {
        return;
    }
    for span in plane.chunks_exact_mut(1 << (lowest + qubits)) {
        for index in 0..1 << lowest {
            let mut values = load(simd, qubits, &span[index..], 1 << lowest);
            rotate(simd, rotation, qubits, &mut values);
            store::<S>(&values, qubits, &mut span[index..], 1 << lowest);
        }
    }
}

/// Rotates, applies the phase and rotates again, for one group of amplitudes `stride` apart.
#[inline(always)]
fn turn<S: Simd>(
    simd: S,
    [before, after]: [Rotation; 2],
    qubits: usize,
    (amplitudes, stride, plane): (&mut [S::f32s], usize, usize),
    (phases, phase_stride): (&Phases, usize),
) {
    let mut re = load(simd, qubits, amplitudes, stride);
    rotate(simd, before, qubits, &mut re);
    let mut im = load(simd, qubits, &amplitudes[plane..], stride);
    rotate(simd, before, qubits, &mut im);
    for i in 0..1 << qubits {
        let [cos, sin] = phases[i * phase_stride];
        (re[i], im[i]) = (re[i].mul_sub(cos, im[i] * sin), re[i].mul_add(sin, im[i] * cos));
    }
    rotate(simd, after, qubits, &mut re);
    store::<S>(&re, qubits, amplitudes, stride);
    rotate(simd, after, qubits, &mut im);
    store::<S>(&im, qubits, &mut amplitudes[plane..], stride);
}

/// The amplitudes of up to four qubits, in registers.
type Group<S> = [<S as Simd>::f32s; 16];

#[inline(always)]
fn load<S: Simd>(simd: S, qubits: usize, from: &[S::f32s], stride: usize) -> Group<S> {
    let mut values = [S::f32s::splat(simd, 0.0); 16];
    for i in 0..1 << qubits {
        values[i] = from[i * stride];
    }
    values
}

#[inline(always)]
fn store<S: Simd>(values: &Group<S>, qubits: usize, to: &mut [S::f32s], stride: usize) {
    for i in 0..1 << qubits {
        to[i * stride] = values[i];
    }
}

/// Rotating two qubits alike moves only x₀₀ − x₁₁ and x₀₁ + x₁₀, so a pair takes six multiply-adds
/// where two single qubits take eight.
#[inline(always)]
fn rotate<S: Simd>(simd: S, rotation: Rotation, qubits: usize, x: &mut Group<S>) {
    let (tan, sin_cos) = (S::f32s::splat(simd, rotation.tan), S::f32s::splat(simd, rotation.sin_cos));
    for pair in 0..qubits / 2 {
        let step = 1 << (2 * pair);
        for quartet in 0..1 << (qubits - 2) {
            let first = quartet / step * 4 * step + quartet % step;
            let [a, b, c, d] = [first, first + step, first + 2 * step, first + 3 * step];
            let (difference, sum) = (x[a] - x[d], x[b] + x[c]);
            let (outer, inner) = ((-tan).mul_add(difference, sum), tan.mul_add(sum, difference));
            (x[a], x[d]) = (sin_cos.mul_add(outer, x[a]), (-sin_cos).mul_add(outer, x[d]));
            (x[b], x[c]) = ((-sin_cos).mul_add(inner, x[b]), (-sin_cos).mul_add(inner, x[c]));
        }
    }
    if qubits % 2 == 1 {
        let half = 1 << (qubits - 1);
        for i in 0..half {
            (x[i], x[i + half]) = (tan.mul_add(x[i + half], x[i]), (-tan).mul_add(x[i], x[i + half]));
        }
    }
}
