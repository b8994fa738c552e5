//! The reservoir with memory (Fujii and Nakajima, arXiv:1602.08159). In each step the first m qubits are
//! replaced by the input, and then all N evolve and are read, V times. Reading does not disturb them.
//!
//! The state between steps is the density matrix ρ of the other qubits. The channels give the same features,
//! and the settings choose the cheapest:
//!
//! | channel | steps | suits |
//! |---|---|---|
//! | `density` | The whole density matrix, period by period | Noise, and many qubits with one period |
//! | `factor` with `periods` | A factor of ρ, period by period | A crystal with few periods |
//! | `factor` with `powers` | A factor of ρ, by a product for each read | Any unitary |
//! | `heisenberg` | ρ alone, and reads many steps in one product | Any unitary, one input and no shots |
//!
//! All number basis states with the input qubits as the high bits, so that each state of those is one block
//! of a matrix. They work in f64, as a gentle input leaves its signal in the features' last digits.

mod complex;
mod density;
mod factor;
mod heisenberg;
mod periods;
mod powers;
mod real;

use fearless_simd::Level;
use num_complex::Complex64;

use self::density::DensityChannel;
use self::factor::FactorChannel;
use self::heisenberg::HeisenbergChannel;
use self::periods::Periods;
use self::powers::Powers;
use self::real::RealMatrix;
use super::{Driver, SeriesSettings, State};
use crate::quantum::crystal::Crystal;
use crate::reservoir::ReservoirKind;
use crate::{Error, Result};

/// The most qubits with memory. Their density matrix has 4^N entries.
pub const MAX_QUBITS: usize = if cfg!(target_arch = "wasm32") { 8 } else { 10 };

/// The sizes of one step.
#[derive(Clone, Copy)]
struct Sizes {
    /// Basis states of the input qubits.
    fed: usize,
    /// Basis states of the others.
    kept: usize,
    reads: usize,
}

impl Sizes {
    fn all(self) -> usize {
        self.fed * self.kept
    }

    /// The basis state that the kernels keep at `place`.
    fn state_at(self, place: usize) -> usize {
        place % self.kept * self.fed + place / self.kept
    }

    /// Where they keep a basis state.
    fn place_of(self, state: usize) -> usize {
        state % self.fed * self.kept + state / self.fed
    }

    /// Whether a product of Zs, whose qubits are the bits of `product`, is +1 at `place`.
    fn is_even(self, place: usize, product: usize) -> bool {
        (self.state_at(place) & product).count_ones().is_multiple_of(2)
    }
}

/// Takes what one step gave: for each read, the probabilities of all basis states by their places.
type Reader<'a> = &'a mut dyn FnMut(&mut [f64]);

/// A kernel that steps the density matrix.
trait Channel: Send + Sync {
    /// The maximally mixed state, in the kernel's own form.
    fn start(&self) -> Vec<f64>;

    /// One step for each state of the input qubits in `amplitudes`.
    fn run(&self, state: &mut [f64], amplitudes: &[f64], read: Reader);
}

/// How what a channel gives becomes features.
enum Reading {
    /// It gives the features themselves.
    Features,
    /// The probabilities are put in order.
    Probabilities,
    /// The probabilities are multiplied by the sign of each product of Zs at each place.
    Signs(RealMatrix),
}

/// The driver of the memory protocol.
pub struct Memory {
    settings: SeriesSettings,
    level: Level,
    sizes: Sizes,
    channel: Box<dyn Channel>,
    reading: Reading,
    width: usize,
}

impl Memory {
    /// For any reservoir of qubits, with one input qubit for each of the `columns`.
    pub fn new(settings: &SeriesSettings, columns: usize) -> Result<Self> {
        let sizes = sizes(settings, columns)?;
        let physics = settings.physics();
        let qubits = physics.encode.qubits;
        if physics.reservoir.reservoir == ReservoirKind::Crystal {
            let crystal = physics.reservoir.crystal(qubits, physics.sample.seed, 0);
            return Self::of_crystal(Level::new(), settings, columns, &crystal);
        }
        physics.reservoir.check_edges()?;
        Powers::check(sizes)?;
        let reservoir = physics.reservoir.build(2 * qubits, physics.sample.seed)?;
        let columns = reservoir.columns_of_unitary(qubits).ok_or_else(|| {
            let name = physics.reservoir.reservoir.name();
            Error::Settings(format!(
                "“{name}” is not a unitary on qubits, and has no memory: use the window protocol"
            ))
        })?;
        let unitary: Vec<_> = columns.iter().map(|z| Complex64::new(z.re.into(), z.im.into())).collect();
        Ok(Self::of_unitary(Level::new(), settings, sizes, &unitary))
    }

    /// With this `crystal`, of as many qubits, in place of the one that the settings draw, at a SIMD level.
    pub fn of_crystal(
        level: Level,
        settings: &SeriesSettings,
        columns: usize,
        crystal: &Crystal,
    ) -> Result<Self> {
        let sizes = sizes(settings, columns)?;
        let reservoir = &settings.physics().reservoir;
        let is_noisy = reservoir.dephasing + reservoir.depolarising > 0.0;
        let of_density = DensityChannel::cost(sizes, reservoir.periods);
        let of_factor = Periods::cost(sizes, reservoir.periods);
        let of_unitary = Powers::cost(sizes).min(heisenberg_cost(settings, sizes));
        if is_noisy || of_density < of_factor.min(of_unitary) {
            let channel = DensityChannel::new(level, sizes, crystal, reservoir)?;
            return Ok(Self::with(level, settings, sizes, channel));
        }
        if of_factor < of_unitary {
            let evolution = Periods::new(level, sizes, crystal, reservoir.periods);
            return Ok(Self::with(level, settings, sizes, FactorChannel { level, sizes, evolution }));
        }
        Powers::check(sizes)?;
        let period = crystal.floquet();
        let mut unitary = vec![Complex64::ZERO; sizes.all().pow(2)];
        for (state, column) in unitary.chunks_exact_mut(sizes.all()).enumerate() {
            column[state] = Complex64::ONE;
            (0..reservoir.periods).for_each(|_| period(column));
        }
        Ok(Self::of_unitary(level, settings, sizes, &unitary))
    }

    /// `unitary` is given column by column.
    fn of_unitary(level: Level, settings: &SeriesSettings, sizes: Sizes, unitary: &[Complex64]) -> Self {
        let evolution = Powers::new(level, sizes, unitary);
        if Powers::cost(sizes) < heisenberg_cost(settings, sizes) {
            return Self::with(level, settings, sizes, FactorChannel { level, sizes, evolution });
        }
        let channel = Box::new(HeisenbergChannel::new(level, sizes, evolution, &products(settings)));
        Self {
            settings: settings.clone(),
            level,
            sizes,
            channel,
            reading: Reading::Features,
            width: width(settings, sizes),
        }
    }

    fn with(level: Level, settings: &SeriesSettings, sizes: Sizes, channel: impl Channel + 'static) -> Self {
        let products = products(settings);
        let mut signs = RealMatrix::zeros(sizes.all(), products.len());
        for (column, &product) in products.iter().enumerate() {
            let sign = |place| if sizes.is_even(place, product) { 1.0 } else { -1.0 };
            signs.set_column(column, (0..sizes.all()).map(sign));
        }
        let reading = if products.is_empty() { Reading::Probabilities } else { Reading::Signs(signs) };
        Self {
            settings: settings.clone(),
            level,
            sizes,
            channel: Box::new(channel),
            reading,
            width: width(settings, sizes),
        }
    }

    /// The state of the input qubits for each row of `inputs`.
    fn amplitudes(&self, inputs: &[f64]) -> Vec<f64> {
        let fed = self.sizes.fed;
        let rows = inputs.chunks_exact(fed.ilog2() as usize);
        let mut amplitudes = vec![1.0; rows.len() * fed];
        for (state, row) in amplitudes.chunks_exact_mut(fed).zip(rows) {
            for (qubit, &value) in row.iter().enumerate() {
                let (sin, cos) = (self.settings.angle(value) / 2.0).sin_cos();
                for (bits, amplitude) in state.iter_mut().enumerate() {
                    *amplitude *= if bits >> qubit & 1 == 0 { cos } else { sin };
                }
            }
        }
        amplitudes
    }

    /// Adds readout error and shots to the probabilities of one `step`.
    fn measure(&self, step: u64, probabilities: &mut [f64]) {
        let physics = self.settings.physics();
        if is_exact(&self.settings) {
            return;
        }
        let first = step * self.sizes.reads as u64;
        for (read, row) in (first..).zip(probabilities.chunks_exact_mut(self.sizes.all())) {
            let mut measured: Vec<f32> = row.iter().map(|&p| p.max(0.0) as f32).collect();
            physics.measure.misread(&mut measured);
            physics.measure.sample(&mut measured, physics.sample.seed, read);
            row.iter_mut().zip(measured).for_each(|(p, measured)| *p = measured.into());
        }
    }

    /// The features of one step, from what the channel gave.
    fn observe(&self, given: &[f64], features: &mut [f64]) {
        match &self.reading {
            Reading::Features => features.copy_from_slice(given),
            Reading::Signs(signs) => signs.multiply(self.level, given, features),
            Reading::Probabilities => {
                let outcomes = self.sizes.all();
                for (features, row) in features.chunks_exact_mut(outcomes).zip(given.chunks_exact(outcomes)) {
                    features
                        .iter_mut()
                        .enumerate()
                        .for_each(|(state, p)| *p = row[self.sizes.place_of(state)]);
                }
            }
        }
    }
}

fn width(settings: &SeriesSettings, sizes: Sizes) -> usize {
    sizes.reads * settings.physics().measure.observables.count(sizes.all())
}

fn is_exact(settings: &SeriesSettings) -> bool {
    let measure = &settings.physics().measure;
    measure.shots == 0 && measure.readout_error == 0.0
}

/// The products of Zs that are read. There are none if the probabilities themselves are.
fn products(settings: &SeriesSettings) -> Vec<usize> {
    let physics = settings.physics();
    physics.measure.observables.products(physics.encode.qubits as u32)
}

/// Infinite where the probabilities are needed, which that channel does not find.
fn heisenberg_cost(settings: &SeriesSettings, sizes: Sizes) -> f64 {
    match products(settings).len() {
        count @ 1.. if is_exact(settings) => HeisenbergChannel::cost(sizes, count),
        _ => f64::INFINITY,
    }
}

fn sizes(settings: &SeriesSettings, columns: usize) -> Result<Sizes> {
    let qubits = settings.physics().encode.qubits;
    if qubits > MAX_QUBITS {
        return Err(Error::Settings(format!(
            "a reservoir with memory has at most {MAX_QUBITS} qubits, not {qubits}: the window protocol takes more"
        )));
    }
    if !(1..=qubits).contains(&columns) {
        return Err(Error::Settings(format!("{columns} inputs need a qubit each, and there are {qubits}")));
    }
    Ok(Sizes { fed: 1 << columns, kept: 1 << (qubits - columns), reads: settings.reads })
}

impl Driver for Memory {
    fn width(&self) -> usize {
        self.width
    }

    fn start(&self) -> State {
        State { values: self.channel.start(), steps: 0 }
    }

    fn run(&self, state: &mut State, inputs: &[f64]) -> Vec<f64> {
        let amplitudes = self.amplitudes(inputs);
        let mut features = vec![0.0; amplitudes.len() / self.sizes.fed * self.width()];
        let mut rows = features.chunks_exact_mut(self.width());
        self.channel.run(&mut state.values, &amplitudes, &mut |probabilities| {
            self.measure(state.steps, probabilities);
            self.observe(probabilities, rows.next().expect("there is a row for each step"));
            state.steps += 1;
        });
        features
    }
}
