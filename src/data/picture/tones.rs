//! Colour and transparency to one tone a pixel, at a size that is quick to work on.

use super::{Picture, Plane};
use crate::base::order::quantile;

/// The longest side worked on, in pixels.
const WORKING_SIDE: usize = 640;

/// From this side on, a stroke is wide enough to survive the blur that evens out sensor noise.
const BLUR_FROM: usize = 150;

/// Tones from 0 (black) to 1 (white). Through transparent parts shows whichever of the two is less like the rest.
pub fn on_contrast(picture: &Picture) -> Plane {
    let [light, cover] = reduce(picture);
    let is_dark = light.values.iter().sum::<f32>() < 0.5 * cover.values.iter().sum::<f32>();
    light.zip(&cover, |light, cover| light + (1.0 - cover) * f32::from(is_dark))
}

/// Tones in which writing stands out from paper, whichever of them is transparent.
pub fn for_ink(picture: &Picture) -> Plane {
    let [light, cover] = reduce(picture);
    let tones = match paper_tone(&light, &cover) {
        Some(paper) => light.zip(&cover, |light, cover| light + (1.0 - cover) * paper),
        None => cover,
    };
    if tones.width.max(tones.height) >= BLUR_FROM { tones.blurred() } else { tones }
}

/// Brightness times alpha, and alpha, as means over square blocks.
pub fn reduce(&Picture { width, height, ref rgba }: &Picture) -> [Plane; 2] {
    let block = width.max(height).div_ceil(WORKING_SIDE);
    let mut light = Vec::new();
    let mut cover = Vec::new();
    for band in rgba.as_chunks::<4>().0.chunks(block.min(height) * width) {
        // Whole numbers, summed down each column first, become SIMD code.
        let mut columns = vec![[0_u32; 2]; width];
        for row in band.chunks_exact(width) {
            for ([light, cover], pixel) in columns.iter_mut().zip(row) {
                let [red, green, blue, alpha] =
                    [0, 8, 16, 24].map(|bit| u32::from_le_bytes(*pixel) >> bit & 255);
                *light += (red + green + blue) * alpha;
                *cover += alpha;
            }
        }
        for run in columns.chunks(block) {
            let full = (255 * (band.len() / width) * run.len()) as f32;
            let sum = |part: usize| run.iter().map(|sums| i64::from(sums[part])).sum::<i64>() as f32;
            light.push(sum(0) / (765.0 * full));
            cover.push(sum(1) / full);
        }
    }
    [light, cover].map(|values| Plane {
        width: width.div_ceil(block),
        height: height.div_ceil(block),
        values,
    })
}

/// The tone to show through transparent parts, or `None` if what is opaque is itself the ink. Paper
/// fills most of its bounds and has something written on it.
fn paper_tone(light: &Plane, cover: &Plane) -> Option<f32> {
    // Nothing shows through an opaque picture.
    if cover.values.iter().all(|&cover| cover == 1.0) {
        return Some(1.0);
    }
    let solid = 0.9 * quantile(&cover.values, 1.0);
    let mut tones = Vec::new();
    let mut low = [f32::MAX; 2];
    let mut high = [0.0_f32; 2];
    for ((x, y, cover), light) in cover.pixels().zip(&light.values).filter(|((.., cover), _)| *cover > solid)
    {
        tones.push(light / cover);
        (low, high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]);
    }
    let filled = tones.len() as f32 > 0.7 * (high[0] - low[0] + 1.0) * (high[1] - low[1] + 1.0);
    let written_on = || quantile(&tones, 1.0) - quantile(&tones, 0.0) > 0.2;
    (tones.len() == cover.values.len() || !tones.is_empty() && filled && written_on())
        .then(|| quantile(&tones, 0.5))
}
