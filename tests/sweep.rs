//! The sweep engine: against separate runs, across interruptions, and its statistics against known answers.

mod common;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use quantum_reservoir::base::executor::{Executor, Serial, Task};
use quantum_reservoir::data::{Dataset, Shape, Targets, Values};
use quantum_reservoir::model::FeatureMap;
use quantum_reservoir::settings::Settings;
use quantum_reservoir::sweep::{Axis, Chart, Journal, Measure, Point, Record, Sweep, SweepSession, Table};
use quantum_reservoir::train::{Stage, TrainingSession};
use serde_json::{Value, json};

struct Threads;

impl Executor for Threads {
    fn size(&self) -> usize {
        3
    }

    fn run(&self, tasks: Vec<Task<'_>>) {
        std::thread::scope(|scope| tasks.into_iter().for_each(|task| drop(scope.spawn(task))));
    }
}

/// Three overlapping classes of 4 × 4 images: 300 to train on and `tests` more.
fn session(tests: usize, memory: u64) -> TrainingSession {
    let count = 300 + tests;
    let mut values = common::uniform(16 * count, 0.0..0.8, 1);
    (0..count).for_each(|sample| values[16 * sample + sample % 3] += 0.5);
    let (shape, labels) = (Shape::Image { rows: 4, columns: 4 }, (0..count).map(|i| (i % 3) as u8).collect());
    let classes = ["a", "b", "c"].map(String::from).into();
    TrainingSession::new(
        Dataset::new(shape, Values::Floats(values), Targets::Classes { names: classes, labels }, 300)
            .unwrap(),
        memory,
    )
}

fn sweep(varied: &[&str], seeds: u32) -> Sweep {
    let base = serde_json::from_value(json!({ "qubits": 4, "epochs": 6, "batch": 10 })).unwrap();
    Sweep { base, axes: varied.iter().map(|axis| axis.parse().unwrap()).collect(), seeds }
}

fn complete(
    session: &mut TrainingSession,
    executor: &dyn Executor,
    sweep: &Sweep,
    mut journal: Journal,
) -> Journal {
    let mut driver = SweepSession::new(session, journal.pending(&sweep.runs().unwrap())).unwrap();
    while !driver.is_done() {
        journal.records.extend(driver.advance(session, executor).unwrap());
    }
    journal
}

fn csv(sweep: &Sweep, journal: &Journal) -> String {
    Table::of_epochs(&[sweep], journal).unwrap().to_csv()
}

#[test]
fn shared_stages_give_exactly_the_records_of_separate_runs() {
    let sweep = sweep(&["periods=7,0,2,1,20", "dropout=0,0.1", "shots=0,50", "reservoir=crystal,elm"], 2);
    let journals = [&Serial as &dyn Executor, &Threads]
        .map(|executor| complete(&mut session(90, u64::MAX), executor, &sweep, Journal::default()));
    for run in sweep.runs().unwrap() {
        let mut alone = session(90, u64::MAX);
        alone.train(&Serial, &run).unwrap();
        journals.iter().for_each(|journal| assert_eq!(journal.find(&run), alone.record().as_ref()));
    }
    assert_eq!(journals.map(|journal| journal.records.len()), [80; 2]);
}

#[test]
fn features_read_on_the_way_equal_those_of_a_fresh_evolution_to_the_bit() {
    for qubits in [3, 8, 11] {
        let (angles, stops) = (common::uniform(5 * 2 * qubits, 0.0..3.0, 2), [0, 1, 2, 7, 50]);
        let settings = Settings::builder().qubits(qubits).check().unwrap();
        let shared = FeatureMap::new(&settings, 2 * qubits)
            .unwrap()
            .at_periods(&stops)
            .rows(&angles, &[0, 1, 2, 3, 4], &[0.0; 5 << 11])
            .parts_mut()
            .0
            .to_vec();
        for (periods, shared) in stops.into_iter().zip(shared.chunks(shared.len() / stops.len())) {
            let settings = settings.to_builder().periods(periods).check().unwrap();
            let mut fresh = FeatureMap::new(&settings, 2 * qubits).unwrap().rows(
                &angles,
                &[0, 1, 2, 3, 4],
                &[0.0; 5 << 11],
            );
            assert!(fresh.parts_mut().0 == shared, "{qubits} qubits, {periods} periods");
        }
    }
}

#[test]
fn earlier_periods_are_kept_only_while_memory_allows() {
    let runs = sweep(&["periods=3,2"], 1).runs().unwrap();
    let needed = session(90, u64::MAX).estimate(&runs[0]).unwrap().bytes as u64;
    for (memory, second_starts_with) in [(u64::MAX, Stage::Training), (needed, Stage::Features)] {
        let mut session = session(90, memory);
        session.expect(runs.clone());
        session.train(&Serial, &runs[0]).unwrap();
        assert_eq!(session.start(&runs[1]).unwrap().stage, second_starts_with);
    }
}

#[test]
fn runs_that_share_features_follow_one_another() {
    let runs = sweep(&["rate=0.1,0.2", "epsilon=0,0.5", "samples=0,100"], 2).runs().unwrap();
    let mut keys: Vec<_> = Journal::default()
        .pending(&[runs.clone(), runs].concat())
        .iter()
        .map(Settings::feature_key)
        .collect();
    assert_eq!(keys.len(), 16);
    keys.dedup();
    assert_eq!(keys.iter().map(|key| key.sample.samples).collect::<Vec<_>>(), [0, 0, 100, 100]);
}

#[test]
fn a_journal_cut_at_any_point_resumes_to_the_same_rows() {
    let sweep = sweep(&["periods=2,5,9", "shots=0,30"], 2);
    let whole = complete(&mut session(90, u64::MAX), &Serial, &sweep, Journal::default());
    let header = Journal::header("toy");
    let text: String = [header.clone()].into_iter().chain(whole.records.iter().map(Journal::line)).collect();
    for cut in (header.len()..text.len() - 1).step_by(173) {
        let (kept, _) = Journal::parse(&text[..cut], "toy").unwrap();
        assert!(kept.records.len() < whole.records.len());
        assert_eq!(
            csv(&sweep, &complete(&mut session(90, u64::MAX), &Serial, &sweep, kept)),
            csv(&sweep, &whole)
        );
    }
}

#[test]
fn a_killed_command_resumes_to_the_same_rows() {
    let folder = tempfile::tempdir().unwrap();
    let command = |name: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_qrc"));
        command.args(
            "sweep --samples 400 --qubits 6 --epochs 30 --vary periods=4,30 --vary shots=0,99 --seeds 3"
                .split(' '),
        );
        command.args(["--by-epoch", "--journal", name, "--csv", &format!("{name}.csv")]);
        command.current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let mut victim = command("broken");
    BufReader::new(victim.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    victim.kill().unwrap();
    victim.wait().unwrap();
    let kept = read("broken").matches('\n').count() - 1;
    assert!((1..12).contains(&kept), "{kept} runs were kept");

    let [resumed, _] = ["broken", "unbroken"].map(|name| command(name).wait_with_output().unwrap());
    assert_eq!(String::from_utf8_lossy(&resumed.stderr).lines().count(), 12 - kept);
    assert_eq!(read("broken.csv").lines().count(), 1 + 12 * 30);
    assert_eq!(read("broken.csv"), read("unbroken.csv"));
}

#[test]
fn a_run_that_diverges_is_recorded_and_the_sweep_goes_on() {
    // Features this large overflow the weights at a high rate only.
    let values = Values::Floats(common::uniform(16 * 40, 0.0..1e17, 3));
    let (shape, labels) = (Shape::Image { rows: 4, columns: 4 }, (0..40).map(|i| i % 2).collect());
    let dataset =
        Dataset::new(shape, values, Targets::Classes { names: vec!["a".into(), "b".into()], labels }, 30)
            .unwrap();
    let sweep = sweep(&["rate=1000,0.001", "reservoir=pixels"], 1);
    let journal = complete(&mut TrainingSession::new(dataset, u64::MAX), &Serial, &sweep, Journal::default());
    let rows = Table::of_points(&[&sweep], &journal, None).unwrap().to_json();
    assert_eq!(
        [&rows[0]["diverged"], &rows[0]["seeds"], &rows[0]["test_mean"]],
        [&json!(1), &json!(0), &Value::Null]
    );
    assert!(rows[1]["test_mean"].is_f64());
}

#[test]
fn data_without_test_samples_gives_training_figures_only() {
    let sweep = sweep(&[], 1);
    let journal = complete(&mut session(0, u64::MAX), &Serial, &sweep, Journal::default());
    let row = &Table::of_points(&[&sweep], &journal, None).unwrap().to_json()[0];
    assert!(row["train_mean"].is_f64() && row["test_mean"].is_null());
    assert!(Settings::fields().all(|field| !row[field.name].is_null()));
}

#[test]
fn the_misses_add_up_to_the_errors_of_the_last_third() {
    let journal =
        complete(&mut session(90, u64::MAX), &Serial, &sweep(&["epochs=1,2,7"], 1), Journal::default());
    for (record, window) in journal.records.iter().zip([1, 1, 3]) {
        let errors: usize = record.test_errors.iter().rev().take(window).sum();
        assert!(errors > 0);
        assert_eq!(record.misses.iter().map(|(_, count)| count).sum::<usize>(), errors);
    }
}

fn sample_journal() -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/journal-v1.jsonl"))
        .unwrap()
}

#[test]
fn summaries_pool_the_last_epochs_of_every_seed() {
    let (journal, _) = Journal::parse(sample_journal(), "toy").unwrap();
    let point = Point(journal.records.iter().collect());
    // The last two epochs score 90, 94, 92 and 96 of 100.
    let summary = point.summary(Measure::Test, Some(2)).unwrap();
    assert!((summary.mean - 0.93).abs() < 1e-12 && (summary.deviation - 0.025_819_889).abs() < 1e-9);
    assert_eq!(summary.best, 0.96);
    assert!((point.summary(Measure::Test, None).unwrap().mean - 0.95).abs() < 1e-12);
    assert!((point.curve(Measure::Gap)[2] - 0.04).abs() < 1e-12);
}

#[test]
fn the_paired_test_is_mcnemars_for_one_epoch() {
    let record = |missed: std::ops::Range<usize>| {
        let settings = Settings::builder().epochs(1).check().unwrap();
        let (test_errors, misses) = (vec![missed.len()], missed.map(|sample| (sample, 1)).collect());
        Record {
            settings,
            train_count: 1,
            test_count: 10_000,
            train_errors: vec![0],
            test_errors,
            misses,
            r_squared: Vec::new(),
        }
    };
    // Only the first misses b = 40, and only the second c = 90: the error is √(b + c − (b − c)² / n) / n.
    let (first, second) = (record(0..300), record(40..390));
    let lead = Point(vec![&first]).lead_over(&Point(vec![&second])).unwrap();
    assert!((lead.value - 0.005).abs() < 1e-12);
    assert!((lead.margin - 1.96 * 129.75_f64.sqrt() / 1e4).abs() < 1e-6);
    // Seeds that disagree widen it, by the variance of their mean: 0.0025² here.
    let both = Point(vec![&first, &second]).lead_over(&Point(vec![&second])).unwrap();
    assert!((both.margin - (lead.margin / 2.0).hypot(1.96 * 0.0025)).abs() < 1e-9);
}

#[test]
fn values_are_read_as_people_type_them() {
    let clean: Axis = "front_end=none".parse().unwrap();
    assert_eq!(" Front-End = NONE, none ".parse::<Axis>().unwrap(), clean);
    for text in ["qubits=5..7", "qubits=5 6\t7", "QUBITS= 5; 6;7;", "qubits=5.0,,6..7,6"] {
        assert_eq!(text.parse::<Axis>().unwrap().values, [5, 6, 7], "{text}");
    }
}

#[test]
fn bad_sweeps_are_refused_by_name() {
    let refusal = |varied: &[&str], seeds| {
        let axes = varied.iter().map(|axis| axis.parse()).collect::<Result<_, _>>();
        axes.and_then(|axes| Sweep { axes, ..sweep(&[], seeds) }.runs()).unwrap_err().to_string()
    };
    for (varied, seeds, cause) in [
        (&["epsilon"][..], 1, "as in epsilon=0"),
        (&["colour=red"], 1, "no setting called “colour”"),
        (&["epsilon="], 1, "at least one value"),
        (&["epsilon=0,2"], 1, "epsilon must be a number from 0 to 1"),
        (&["epsilon=0,01;0,03"], 1, "decimals with a point"),
        (&["epsilon=0,01 0,03"], 1, "decimals with a point"),
        (&["epsilon=0..0.1"], 1, "range of whole numbers"),
        (&["shots=0..999999999"], 1, "at most 10000 runs"),
        (&["shots=1..200", "periods=1..200"], 1, "at most 10000 runs"),
        (&["rate=1", "rate=2"], 1, "varied twice"),
        (&["seed=1,2"], 2, "not both"),
        (&[], 0, "at least one seed"),
    ] {
        assert!(refusal(varied, seeds).contains(cause), "{varied:?}: {}", refusal(varied, seeds));
    }
    let too_big = sweep(&["qubits=4,14"], 1).runs().unwrap();
    assert!(
        SweepSession::new(&session(90, 2_000_000), too_big)
            .is_err_and(|error| error.to_string().contains("MB"))
    );
}

#[test]
fn journals_survive_an_editor_and_refuse_what_is_not_theirs() {
    let text = sample_journal();
    let parse = |text: &str| Journal::parse(text, "toy").map(|(journal, _)| journal);
    assert_eq!(parse(&format!("\u{feff}{}", text.replace('\n', "\r\n\r\n"))), parse(&text));
    for (text, cause) in [
        (text.replace("toy", "other"), "other data"),
        (text.replace("\"version\":1", "\"version\":2"), "version 2"),
        (text.replace("[20,10,6]", "[20,10,600]"), "line 2"),
        (text.replace("\"seed\":1", "\"seed\":-1"), "line 3"),
        ("epsilon,rate\n0,1\n".into(), "not a journal"),
    ] {
        assert!(parse(&text).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_chart_has_a_line_for_each_value_of_the_later_axes() {
    let sweep = sweep(&["epsilon=0,0.1", "qubits=3,4"], 1);
    let journal = complete(&mut session(90, u64::MAX), &Serial, &sweep, Journal::default());
    let curves = Chart::of(&sweep).unwrap().curves(&journal).unwrap();
    assert_eq!((curves.len(), curves[2].label.as_str(), curves[2].measure), (4, "qubits = 4", Measure::Test));
    let (mark, row) =
        (&curves[2].marks[1], &Table::of_points(&[&sweep], &journal, None).unwrap().to_json()[3]);
    assert_eq!((&mark.x, &row["qubits"]), (&row["epsilon"], &json!(4)));
    assert!((mark.mean - row["test_mean"].as_f64().unwrap()).abs() < 1e-5);
}

#[test]
fn text_in_a_csv_is_never_a_formula() {
    let csv = |cell: Value| Table { columns: vec!["=a".into()], rows: vec![vec![cell]] }.to_csv();
    for (cell, saved) in [
        (json!(-0.5), "-0.5"),
        (json!("=1+1,2"), "\"'=1+1,2\""),
        (json!(" @SUM(A1)"), "' @SUM(A1)"),
        (json!("-1+A1"), "'-1+A1"),
        (json!("\t+A1"), "\t'+A1"),
        (json!("0;-2\n=A1;=A2"), "\"0;-2\n'=A1;'=A2\""),
    ] {
        assert_eq!(csv(cell), format!("'=a\n{saved}\n"));
    }
}
