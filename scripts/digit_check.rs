//! Remakes `src/model/digit_check.f32`: `cargo run --release --example digit_check`.
//!
//! A softmax readout learns eleven classes from the `strokes` front end: the digits, and all else.
//! A digit's weights are the difference between its own and those of all else.

use quantum_reservoir::base::executor::Serial;
use quantum_reservoir::base::order::quantile;
use quantum_reservoir::base::random;
use quantum_reservoir::data::formats::idx;
use quantum_reservoir::data::{Shape, synthetic};
use quantum_reservoir::encode::FrontEnd;
use quantum_reservoir::readout::{CentredRows, Examples, Optimiser, ReadoutSettings, Sizes, Training};

const NO_DIGIT: usize = 10;

/// MNIST's training digits to learn from, each with a synthetic digit and two characters that are none.
const TRAINED: usize = 30_000;

/// The bias lets this share of as many other training digits pass.
const PASSING: f32 = 0.995;

/// Brings the edges' spread near 1, which suits Adam's rate.
const GAIN: f32 = 30.0;

fn main() -> anyhow::Result<()> {
    let names = ["train-images-idx3", "train-labels-idx1", "t10k-images-idx3", "t10k-labels-idx1"];
    let files = names.iter().map(|name| std::fs::read(format!("assets/mnist/{name}-ubyte.gz")));
    let files = files.collect::<Result<Vec<_>, _>>()?;
    let mnist = idx::dataset(std::array::from_fn(|i| (names[i], files[i].as_slice())))?;

    let real = |index: usize| (mnist.sample(index), mnist.labels()[index]);
    let mut random = random::stream(0, "digit check", 0);
    let made = (0..3 * TRAINED).map(|index| match (index % 30) as u8 {
        label @ 0..10 => (synthetic::digit(label, &mut random).values, label),
        _ => (synthetic::non_digit(&mut random).values, NO_DIGIT as u8),
    });
    let samples = (0..TRAINED).map(real).chain(made).chain((TRAINED..2 * TRAINED).map(real));
    let (edges, labels): (Vec<_>, Vec<_>) =
        samples.map(|(sample, label)| (FrontEnd::Strokes.apply(&Shape::GLYPH, sample), label)).unzip();
    let (width, train_count) = (edges[0].len(), 4 * TRAINED);
    let mean_of = |i: usize| edges[..train_count].iter().map(|row| row[i]).sum::<f32>() / train_count as f32;
    let mean: Vec<_> = (0..width).map(mean_of).collect();
    let centred = edges.iter().flat_map(|row| row.iter().zip(&mean).map(|(edge, mean)| GAIN * (edge - mean)));
    let centred: Vec<_> = centred.collect();
    let (trained, held_out) = centred.split_at(train_count * width);
    let rows = CentredRows::from_values(trained, width);

    let settings =
        ReadoutSettings { optimiser: Optimiser::Adam, rate: 0.01, epochs: 20, ..Default::default() };
    let targets: Vec<_> = labels.iter().map(|&label| f32::from(label)).collect();
    let sizes = Sizes { features: width, classes: NO_DIGIT + 1, train_count, test_count: 0 };
    let examples = Examples { features: &rows, targets: &targets };
    let readout = Training::new(&settings, sizes, 0).finish(&Serial, &examples)?.clone();
    let logits = readout.logits_of(held_out);
    let held_out = logits.chunks_exact(NO_DIGIT + 1).zip(&labels[train_count..]);
    let leads: Vec<_> =
        held_out.map(|(logits, &label)| logits[usize::from(label)] - logits[NO_DIGIT]).collect();
    let least = quantile(&leads, 1.0 - PASSING);

    let layer = &readout.layers()[0];
    let (digits, other) = layer.weights().split_at(NO_DIGIT * width);
    let mut values = Vec::new();
    for (own, bias) in digits.chunks_exact(width).zip(layer.biases()) {
        let weights: Vec<_> = own.iter().zip(other).map(|(own, other)| GAIN * (own - other)).collect();
        let at_mean: f32 = weights.iter().zip(&mean).map(|(weight, mean)| weight * mean).sum();
        values.extend(weights);
        values.push(bias - layer.biases()[NO_DIGIT] - least - at_mean);
    }
    Ok(std::fs::write("src/model/digit_check.f32", bytemuck::cast_slice(&values))?)
}
