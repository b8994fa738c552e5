//! Files of samples for a trained model: pictures, stroke JSON, or rows of a table.

use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use quantum_reservoir::data::import::{MAX_TEXT, Options};
use quantum_reservoir::data::picture::Picture;
use quantum_reservoir::data::strokes::{self, PEN};
use quantum_reservoir::data::{Dataset, Glyph, Shape, table};
use quantum_reservoir::experiment::ModelInfo;

use crate::report::note;
use crate::{files, memory};

pub struct Sample {
    /// The file's name, with the sample's number if it can hold several.
    pub source: String,
    pub values: Vec<f32>,
    pub truth: Option<String>,
}

/// What the file holds, in order, if `model` can read such samples.
pub fn read(path: &Path, model: &ModelInfo, options: &Options) -> Result<Vec<Sample>> {
    let name = path.display().to_string();
    match &model.shape {
        Shape::Table { columns } => {
            let (bytes, mut notes) = (files::read(path, MAX_TEXT)?, Vec::new());
            ensure!(!Picture::is_picture(&bytes), "{name} is a picture, and the model reads rows of a table");
            let rows = table::rows((&name, &bytes), columns, &model.classes, options, &mut notes);
            notes.iter().for_each(note);
            Ok(numbered(&name, rows?.into_iter().map(|row| (row.values, row.label))))
        }
        shape if *shape == Shape::GLYPH => {
            handwriting(&name, &files::read(path, Picture::MAX_BYTES)?).context(name)
        }
        shape => bail!("the model was trained on {shape}, and pictures and drawings become 28 × 28"),
    }
}

/// The character in a picture file.
pub fn glyph(bytes: &[u8]) -> quantum_reservoir::Result<Glyph> {
    /// Large pictures take turns, so that memory does not grow with the number of cores.
    static TURN: Mutex<()> = Mutex::new(());
    let pixels = Picture::pixels(bytes)?;
    let _turn = (pixels > 16_000_000).then(|| TURN.lock());
    // Three bytes for each pixel as decoded, and four as RGBA.
    memory::check(7 * pixels, "use a smaller picture")?;
    Picture::decode(bytes)?.glyph()
}

fn handwriting(name: &str, bytes: &[u8]) -> Result<Vec<Sample>> {
    if Picture::is_picture(bytes) {
        return Ok(vec![Sample {
            source: name.into(),
            values: Dataset::grey_levels(&glyph(bytes)?),
            truth: None,
        }]);
    }
    let text = str::from_utf8(bytes).unwrap_or_default().trim_start_matches('\u{feff}');
    ensure!(
        text.trim_start().starts_with(['[', '{']),
        "this is neither a picture (PNG, JPEG, WebP, GIF, BMP, TIFF) nor stroke JSON in UTF-8"
    );
    let drawings = strokes::read(text)?;
    ensure!(!drawings.is_empty(), "it holds no drawings");
    let sample = |drawing: strokes::Drawing| {
        let glyph = strokes::rasterise(&drawing.strokes, PEN).expect("a drawing that was read has points");
        (Dataset::grey_levels(&glyph), drawing.label)
    };
    Ok(numbered(name, drawings.into_iter().map(sample)))
}

fn numbered(name: &str, samples: impl Iterator<Item = (Vec<f32>, Option<String>)>) -> Vec<Sample> {
    let sample = |(number, (values, truth))| Sample { source: format!("{name}:{number}"), values, truth };
    (1_usize..).zip(samples).map(sample).collect()
}
