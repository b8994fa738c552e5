use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use quantum_reservoir::base::crew::Crew;
use quantum_reservoir::data::picture::Picture;
use quantum_reservoir::data::strokes::{self, PEN};
use quantum_reservoir::data::{Dataset, Glyph, Shape};
use quantum_reservoir::experiment::{Model, Prediction};
use serde_json::{Value, json};

use crate::crew::Cores;
use crate::files;
use crate::report::Report;

/// The shipped models are part of the program, so that it works from any folder.
const SHIPPED: [(&str, &[u8]); 2] = [
    ("best", include_bytes!("../../../assets/models/best.safetensors")),
    ("paper", include_bytes!("../../../assets/models/paper.safetensors")),
];

/// Samples classified by one task.
const TASK: usize = 256;

/// Classify pictures and pen drawings.
#[derive(clap::Args)]
pub struct Args {
    /// `best`, `paper`, or a model saved by `qrc train` or by the page.
    #[arg(long, value_name = "FILE", default_value = "best")]
    model: PathBuf,
    /// Pictures of one character each (PNG, JPEG, WebP, GIF, BMP, TIFF), or stroke JSON:
    /// [{"label": 7, "strokes": [[[x, y], …], …]}, …], with y down and `label` optional.
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
}

pub struct Sample {
    pub source: String,
    pub glyph: Glyph,
    pub truth: Option<String>,
}

/// A shipped model by its name, or a model file.
pub fn open_model(path: &Path) -> Result<Model> {
    match SHIPPED.iter().find(|(name, _)| path.as_os_str().eq_ignore_ascii_case(name)) {
        Some((_, bytes)) => Ok(Model::from_bytes(bytes)?),
        None => Model::from_bytes(&files::read(path)?).with_context(|| path.display().to_string()),
    }
}

/// What the files hold, in order, if `model` can read such samples.
pub fn read_samples(model: &Model, paths: &[PathBuf]) -> Result<Vec<Sample>> {
    ensure!(
        model.info().shape == Shape::GLYPH,
        "the model was not trained on 28 × 28 images, so it cannot read pictures or drawings"
    );
    let read =
        |path: &PathBuf| samples(path, &files::read(path)?).with_context(|| path.display().to_string());
    let files = (&Cores as &dyn Crew).map(paths, read);
    Ok(files.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

pub fn run(args: Args) -> Result<Report> {
    let (model, crew): (_, &dyn Crew) = (open_model(&args.model)?, &Cores);
    let samples = read_samples(&model, &args.inputs)?;
    let pieces = crew.map((0..).step_by(TASK).zip(samples.chunks(TASK)), |(first, samples)| {
        let levels: Vec<_> = samples.iter().flat_map(|sample| Dataset::grey_levels(&sample.glyph)).collect();
        model.predict(&levels, first)
    });
    let predictions = pieces.into_iter().collect::<Result<Vec<_>, _>>()?.concat();
    Ok(report(&model.info().classes, &samples, &predictions))
}

fn samples(path: &Path, bytes: &[u8]) -> Result<Vec<Sample>> {
    if Picture::is_picture(bytes) {
        let glyph = Picture::decode(bytes)?.glyph()?;
        return Ok(vec![Sample { source: path.display().to_string(), glyph, truth: None }]);
    }
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{feff}');
    ensure!(
        text.trim_start().starts_with(['[', '{']),
        "this is neither a picture (PNG, JPEG, WebP, GIF, BMP, TIFF) nor stroke JSON in UTF-8"
    );
    let drawings = strokes::read(text)?;
    ensure!(!drawings.is_empty(), "it holds no drawings");
    let sample = |(number, drawing): (usize, strokes::Drawing)| {
        let glyph = strokes::rasterise(&drawing.strokes, PEN).context("a drawing has no points")?;
        Ok(Sample { source: format!("{}:{number}", path.display()), glyph, truth: drawing.label })
    };
    (1..).zip(drawings).map(sample).collect()
}

fn report(classes: &[String], samples: &[Sample], predictions: &[Prediction]) -> Report {
    let (mut text, mut labelled, mut right) = (String::new(), 0, 0);
    for (sample, Prediction { label, scores, sure }) in samples.iter().zip(predictions) {
        let doubt = if *sure { "" } else { "\tnot sure" };
        text += &format!("{}\t{}\t{:.1}%{doubt}\n", sample.source, classes[*label], 100.0 * scores[*label]);
        labelled += usize::from(sample.truth.is_some());
        right += usize::from(sample.truth.as_ref() == Some(&classes[*label]));
    }
    let accuracy = (labelled > 0).then(|| right as f64 / labelled as f64);
    if let Some(accuracy) = accuracy {
        text += &format!("{right} of {labelled} labelled drawings right: {:.2}%", 100.0 * accuracy);
    }
    let classes = class_values(classes);
    let column = |cell: &dyn Fn(&Prediction) -> Value| predictions.iter().map(cell).collect::<Value>();
    let json = json!({
        "labels": column(&|prediction| classes[prediction.label].clone()),
        "sure": column(&|prediction| prediction.sure.into()),
        "scores": column(&|prediction| json!(prediction.scores)),
        "classes": classes,
        "accuracy": accuracy,
    });
    Report { text, json }
}

/// The classes as numbers if every name is one, and otherwise as text.
pub fn class_values(classes: &[String]) -> Vec<Value> {
    let numbers: Option<_> = classes.iter().map(|name| name.parse().ok().map(Value::Number)).collect();
    numbers.unwrap_or_else(|| classes.iter().map(|name| name.as_str().into()).collect())
}
