//! Runs: what they reuse, what they refuse, and that the number of workers changes nothing.

mod common;

use common::uniform;
use quantum_reservoir::Error;
use quantum_reservoir::base::executor::{Executor, Serial, Task};
use quantum_reservoir::data::{Dataset, Shape, Targets, Values};
use quantum_reservoir::model::FeatureMap;
use quantum_reservoir::readout::{Optimiser, best};
use quantum_reservoir::settings::Settings;
use quantum_reservoir::sweep::SweepSession;
use quantum_reservoir::train::{Stage, TrainingSession};
use serde_json::{Value, json};

/// Three noisy blobs in nine dimensions.
fn blobs(count: usize) -> Dataset {
    let labels: Vec<u8> = (0..count).map(|i| (i % 3) as u8).collect();
    let mut values = uniform(9 * labels.len(), 0.0..1.0, 0);
    values.chunks_mut(9).zip(&labels).for_each(|(sample, &label)| sample[usize::from(label)] += 0.7);
    let classes = ["a", "b", "c"].map(String::from).to_vec();
    Dataset::new(
        Shape::Image { rows: 3, columns: 3 },
        Values::Floats(values),
        Targets::Classes { names: classes, labels },
        count - 500,
    )
    .unwrap()
}

fn session() -> TrainingSession {
    TrainingSession::new(blobs(3000), 50_000_000)
}

fn settings(changes: Value) -> Settings {
    let small =
        Settings::default().with(json!({ "qubits": 4, "epochs": 4, "periods": 6 }).as_object().unwrap());
    small.unwrap().with(changes.as_object().unwrap()).unwrap()
}

/// A thread for each task, started last to first.
struct Backwards(usize);

impl Executor for Backwards {
    fn size(&self) -> usize {
        self.0
    }

    fn run(&self, tasks: Vec<Task<'_>>) {
        std::thread::scope(|scope| tasks.into_iter().rev().for_each(|task| drop(scope.spawn(task))));
    }
}

#[test]
fn the_model_does_not_depend_on_the_number_of_workers() {
    let noisy = json!({ "shots": 200, "dropout": 0.1, "disorder": 1, "dephasing": 0.01, "seed": 5 });
    for settings in
        [noisy, json!({ "qubits": 7, "periods": 80, "epochs": 12 }), json!({ "readout": "bp" })].map(settings)
    {
        let train = |executor: &dyn Executor| {
            let mut session = session();
            (session.train(executor, &settings).unwrap().to_bytes(), session.history().to_vec())
        };
        let alone = train(&Serial);
        for size in [2, 7] {
            assert!(train(&Backwards(size)) == alone, "{size} workers, {settings:?}");
        }
    }
}

#[test]
fn jobs_done_elsewhere_and_out_of_order_give_the_same_model() {
    let (mut session, settings) = (session(), settings(json!({ "shots": 500 })));
    let expected = self::session().train(&Serial, &settings).unwrap().to_bytes();
    session.start(&settings).unwrap();
    while session.advance(&Serial).unwrap().stage == Stage::Pca {}
    // The first job is lost with its worker; starting again lends it anew.
    session.lend().unwrap();
    session.start(&settings).unwrap();
    let jobs: Vec<_> = std::iter::from_fn(|| session.lend()).collect();
    for job in jobs.iter().rev() {
        let map = FeatureMap::new(&settings, job.width).unwrap();
        *session.slot(job.piece).unwrap() = map.rows(&job.inputs, &job.numbers, &job.centres);
    }
    assert_eq!(session.progress().unwrap().stage, Stage::Training);
    assert!(session.train(&Serial, &settings).unwrap().to_bytes() == expected);
}

/// A session of 12,000 samples that has `share` of the memory that would keep all the features of a run.
fn short_of_memory(settings: &Settings, share: f64) -> TrainingSession {
    let whole = TrainingSession::new(blobs(12_000), u64::MAX).estimate(settings).unwrap();
    TrainingSession::new(blobs(12_000), (share * whole.bytes) as u64)
}

#[test]
fn features_that_are_made_again_give_the_same_model() {
    let noisy = json!({ "shots": 200, "dropout": 0.1, "dephasing": 0.01, "trajectories": 1, "batch": 77 });
    let cases =
        [(noisy, 0.99), (json!({ "readout": "bp", "hidden": 4 }), 0.6), (json!({ "batch": 3000 }), 0.8)];
    let mut remade = Vec::new();
    for (changes, share) in cases {
        let settings = settings(changes).to_builder().qubits(9).periods(2).epochs(2).check().unwrap();
        let mut roomy = short_of_memory(&settings, 1.0);
        let expected = roomy.train(&Serial, &settings).unwrap().to_bytes();
        let mut session = short_of_memory(&settings, share);
        let estimate = session.estimate(&settings).unwrap();
        assert!(estimate.bytes <= session.memory() as f64);
        remade.push(estimate.remade_count);
        for executor in [&Serial as &dyn Executor, &Backwards(3)] {
            assert!(session.train(executor, &settings).unwrap().to_bytes() == expected, "{settings:?}");
            assert_eq!(session.history(), roomy.history());
        }
    }
    assert!(remade[0] > 0 && remade[0] < 12_000 && remade[1] == 12_000, "{remade:?}");
}

#[test]
fn a_sweep_whose_features_are_made_again_by_other_workers_leaves_the_same_records() {
    let runs =
        [0.1, 0.3].map(|rate| settings(json!({ "qubits": 9, "periods": 2, "epochs": 2, "rate": rate })));
    let records = |share: f64| {
        let mut session = short_of_memory(&runs[0], share);
        let mut sweep = SweepSession::new(&session, runs.to_vec()).unwrap();
        let map = FeatureMap::new(&runs[0], 18).unwrap();
        let (mut records, mut lent) = (Vec::new(), 0);
        while !sweep.is_done() {
            records.extend(sweep.advance(&mut session, &Serial).unwrap());
            for job in Vec::from_iter(std::iter::from_fn(|| session.lend())).iter().rev() {
                *session.slot(job.piece).unwrap() = map.rows(&job.inputs, &job.numbers, &job.centres);
                lent += job.numbers.len();
            }
        }
        (records, lent)
    };
    let [(expected, once), (found, often)] = [1.0, 0.95].map(records);
    assert_eq!((found.len(), once), (2, 12_000));
    assert!(found == expected && often > 3 * once, "{often} rows");
}

#[test]
fn rows_that_are_nearly_alike_are_learnt_as_well_and_saved_as_they_were_scored() {
    for changes in [json!({}), json!({ "readout": "bp", "hidden": 8, "rate": 0.03 })] {
        let alike =
            settings(changes).to_builder().qubits(6).spread(0.02).optimiser(Optimiser::Adam).epochs(40);
        let mut session = session();
        let model = session.train(&Serial, &alike.check().unwrap()).unwrap();
        let outcome = session.outcome().unwrap();
        let samples: Vec<f32> =
            outcome.samples.iter().flat_map(|&index| session.dataset().sample(index)).collect();
        let labels: Vec<f32> =
            model.class_scores(&samples).unwrap().chunks(3).map(|scores| best(scores) as f32).collect();
        assert_eq!(labels, outcome.predicted);
        let [.., rounded, exact] = *session.history() else { panic!("too few epochs") };
        assert!(
            exact.test > Some(0.85) && (exact.test.unwrap() - rounded.test.unwrap()).abs() < 0.02,
            "{rounded:?}, {exact:?}"
        );
    }
}

#[test]
fn a_compact_dataset_has_the_same_samples() {
    let levels = uniform(40 * 7 * 13, -20_000.0..255.0, 0).iter().map(|&level| level as u8).collect();
    let shape = Shape::Image { rows: 7, columns: 13 };
    let plain = Dataset::new(shape, Values::Bytes(levels), Targets::Unknown, 30).unwrap();
    let compact = plain.clone().compact();
    assert!(compact.size() < plain.size() / 2);
    assert!((0..40).all(|index| compact.sample(index) == plain.sample(index)));
    assert_eq!(compact.select(&[5, 2], &[39]), plain.select(&[5, 2], &[39]));
}

#[test]
fn a_run_starts_at_the_first_stage_that_its_settings_change() {
    let cases = [
        (json!({ "rate": 0.5, "dropout": 0.1, "batch": 7, "epochs": 2, "seed": 9 }), Stage::Training),
        (json!({ "readout": "bp" }), Stage::Training),
        (json!({ "epsilon": 0.2 }), Stage::Features),
        (json!({ "qubits": 3 }), Stage::Features),
        (json!({ "shots": 10 }), Stage::Features),
        (json!({ "samples": 100 }), Stage::Pca),
        (json!({ "validation": 100 }), Stage::Pca),
    ];
    for (changes, stage) in cases {
        let (mut reused, changed) = (session(), settings(changes));
        reused.train(&Serial, &settings(json!({}))).unwrap();
        assert_eq!(reused.start(&changed).unwrap().stage, stage, "{changed:?}");
        assert!(
            reused.train(&Serial, &changed).unwrap().to_bytes()
                == session().train(&Serial, &changed).unwrap().to_bytes()
        );
    }
}

#[test]
fn the_model_scores_the_test_set_as_the_run_reported() {
    for reservoir in ["crystal", "fourier", "elm", "components", "pixels"] {
        let mut session = session();
        let model = session
            .train(
                &Serial,
                &settings(json!({ "reservoir": reservoir, "qubits": 6, "optimiser": "adam", "epochs": 30 })),
            )
            .unwrap();
        let outcome = session.outcome().unwrap();
        let samples: Vec<f32> =
            outcome.samples.iter().flat_map(|&index| session.dataset().sample(index)).collect();
        let labels: Vec<f32> =
            model.class_scores(&samples).unwrap().chunks(3).map(|scores| best(scores) as f32).collect();
        assert_eq!(labels, outcome.predicted, "{reservoir}");
        let accuracy = labels.iter().zip(&outcome.truth).filter(|(a, b)| a == b).count() as f64 / 500.0;
        assert_eq!(session.history().last().unwrap().test, Some(accuracy));
        assert!(accuracy > 0.85, "{reservoir}: {accuracy}");
    }
}

#[test]
fn validation_samples_are_training_samples() {
    let mut session = session();
    session.train(&Serial, &settings(json!({ "validation": 300 }))).unwrap();
    let scored = session.outcome().unwrap().samples;
    assert!(scored.len() == 300 && scored.iter().all(|&index| index < 2500));
    assert_eq!(session.estimate(&settings(json!({ "validation": 300 }))).unwrap().train_count, 2200);
}

#[test]
fn a_refused_run_leaves_the_last_model() {
    let mut session = session();
    let model = session.train(&Serial, &settings(json!({}))).unwrap().to_bytes();
    assert!(matches!(session.start(&settings(json!({ "qubits": 16 }))), Err(Error::Memory { .. })));
    assert!(matches!(session.start(&settings(json!({ "validation": 2500 }))), Err(Error::Settings(_))));
    assert!(session.model().unwrap().to_bytes() == model);
}
