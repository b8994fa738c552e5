//! Times the core on one thread, for `npm run bench`, as `in-page.mjs` does in a tab. It prints JSON.
//!
//! `kernels features|shots|stages|series SETTINGS [DATA FILE…]`, or `kernels limits {}`

use std::f32::consts::PI;
use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use quantum_reservoir::base::executor::Serial;
use quantum_reservoir::base::random;
use quantum_reservoir::data::import::{self, Content, File, Options};
use quantum_reservoir::model::{FeatureMap, Model};
use quantum_reservoir::quantum::shots;
use quantum_reservoir::series::SeriesSettings;
use quantum_reservoir::settings::{Changes, Settings};
use quantum_reservoir::train::{Stage, TrainingSession};
use rand::RngExt;
use serde_json::{Value, json};

/// A row number that only a long run reaches, by when a reservoir has built what it needs.
const FAR: usize = 1 << 20;

/// The best of several runs, in seconds.
fn best_time<T>(mut work: impl FnMut() -> T) -> f64 {
    let (began, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || began.elapsed().as_secs_f64() < 1.0 {
        let start = Instant::now();
        black_box(work());
        times.push(start.elapsed().as_secs_f64());
    }
    times.into_iter().fold(f64::INFINITY, f64::min)
}

fn random_angles(count: usize) -> Vec<f32> {
    let mut random = random::stream(0, "bench", 0);
    (0..count).map(|_| random.random_range(0.0..PI)).collect()
}

/// Angles to standardised features, for one sample of a batch of `samples`.
fn features(settings: &Settings) -> Result<Value> {
    let (rows, inputs) = (settings.sample.samples, 2 * settings.encode.qubits);
    let (map, angles) = (FeatureMap::new(settings, inputs)?, random_angles(rows * inputs));
    let numbers = Vec::from_iter(FAR..FAR + rows);
    let centre = vec![0.0; map.width()];
    Ok(json!(best_time(|| map.rows(&angles, &numbers, &centre)) / rows as f64))
}

fn shots(settings: &Settings) -> Result<Value> {
    let probabilities = FeatureMap::evolve(&Settings::default(), &random_angles(22))?;
    let mut random = random::stream(0, "bench", 1);
    Ok(json!(best_time(|| shots::count(&probabilities, settings.measure.shots, &mut random))))
}

/// One step of a reservoir with memory, in a run of `samples` steps.
fn series(settings: &Settings, changes: &str) -> Result<Value> {
    let mut changes: Changes = serde_json::from_str(changes)?;
    changes.remove("samples");
    let driver = SeriesSettings::default().with(&changes)?.driver(1)?;
    let inputs: Vec<f64> =
        random_angles(settings.sample.samples).iter().map(|angle| (angle / PI).into()).collect();
    Ok(json!(best_time(|| driver.run(&mut driver.start(), &inputs)) / inputs.len() as f64))
}

/// Each stage of one run, from the files' bytes to the saved model opened again.
fn stages(settings: &Settings, paths: &[String]) -> Result<Value> {
    let file = |path: &String| {
        Ok(File { name: path.clone(), content: Content::Bytes(std::fs::read(path)?), test: false })
    };
    let files = paths.iter().map(file).collect::<Result<Vec<_>>>()?;
    let read = || import::read(&files, &Options::default()).1;
    let (import, dataset) = (best_time(read), read()?);
    let finish = |session: &mut TrainingSession, stage: Stage| -> Result<f64> {
        let began = Instant::now();
        let mut progress = if stage == Stage::Pca { session.start(settings)? } else { session.progress()? };
        while progress.stage == stage {
            progress = session.advance(&Serial)?;
        }
        Ok(began.elapsed().as_secs_f64())
    };
    let (mut session, mut pca) = (TrainingSession::new(dataset.clone(), u64::MAX), f64::INFINITY);
    for _ in 0..3 {
        session = TrainingSession::new(dataset.clone(), u64::MAX);
        pca = pca.min(finish(&mut session, Stage::Pca)?);
    }
    let (features, training) =
        (finish(&mut session, Stage::Features)?, finish(&mut session, Stage::Training)?);
    let model = session.model()?;
    let saved = model.to_bytes();
    Ok(json!({
        "import": import,
        "pca": pca,
        "features": features,
        "epoch": training / settings.readout.epochs as f64,
        "save": best_time(|| model.to_bytes()),
        "open": best_time(|| Model::from_bytes(&saved)),
    }))
}

/// What one core can do in a second.
fn limits() -> Value {
    let rate = |work: extern "C" fn() -> f64| work() / best_time(|| work());
    json!({ "floats": rate(limits::floats), "integers": rate(limits::integers), "bytes": rate(limits::bytes) })
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [job, changes, paths @ ..] = &arguments[..] else { anyhow::bail!("give a job and its settings") };
    let settings = Settings::default().with(&serde_json::from_str(changes)?)?;
    let answer = match job.as_str() {
        "features" => features(&settings)?,
        "shots" => shots(&settings)?,
        "stages" => stages(&settings, paths)?,
        "series" => series(&settings, changes)?,
        "limits" => limits(),
        _ => anyhow::bail!("there is no job called {job}"),
    };
    println!("{answer}");
    Ok(())
}
