//! Times the core's kernels on one thread, for `npm run bench`. It prints one JSON object.
//!
//! `kernels features|shots [SETTINGS AS JSON]`

use std::f32::consts::PI;
use std::hint::black_box;
use std::time::Instant;

use quantum_reservoir::base::random;
use quantum_reservoir::experiment::{FeatureMap, Settings};
use quantum_reservoir::measure::shots;
use rand::RngExt;

/// The best of several runs, in seconds.
fn best_time<T>(mut work: impl FnMut() -> T) -> f64 {
    let (began, mut best) = (Instant::now(), f64::INFINITY);
    for run in 0.. {
        if run >= 3 && began.elapsed().as_secs_f64() > 0.5 {
            break;
        }
        let start = Instant::now();
        black_box(work());
        best = best.min(start.elapsed().as_secs_f64());
    }
    best
}

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let settings =
        Settings::default().with(&serde_json::from_str(arguments.get(1).map_or("{}", String::as_str))?)?;
    let (inputs, mut random) = (2 * settings.encode.qubits, random::stream(0, "bench", 0));
    let rows = if settings.sample.samples == 0 { 256 } else { settings.sample.samples };
    let angles: Vec<f32> = (0..rows * inputs).map(|_| random.random_range(0.0..PI)).collect();
    let map = FeatureMap::new(&settings, inputs)?;

    let seconds = match arguments.first().map(String::as_str) {
        Some("features") => best_time(|| map.rows(&angles, 0)) / rows as f64,
        Some("shots") => {
            let probabilities = FeatureMap::evolve(&Settings::default(), &angles[..inputs])?;
            best_time(|| shots::count(&probabilities, settings.measure.shots, &mut random))
        }
        _ => anyhow::bail!("name a kernel: features or shots"),
    };
    println!("{}", serde_json::json!({ "seconds": seconds }));
    Ok(())
}
