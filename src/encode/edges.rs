//! How much edge faces each of 8 directions around each point of a 6 × 6 grid: the gradient features
//! of Liu, Nakashima, Sako and Fujisawa (Pattern Recognition 36, 2003).

use std::array::from_fn;
use std::f32::consts::SQRT_2;
use std::sync::LazyLock;

use crate::data::SIDE;
use crate::data::picture::Plane;

const GRID: usize = 6;
const DIRECTIONS: usize = 8;

/// The numbers that [`strokes`] gives: by row, then column, then direction.
pub const STROKES: usize = GRID * GRID * DIRECTIONS;

/// The side of the image that gradients are taken from: a glyph and a border.
const FRAME: usize = SIDE + 2;

/// Each pixel's weight at each grid point: a Gaussian of 2 pixels, on points 4 apart.
static POOL: LazyLock<[[f32; GRID]; SIDE]> = LazyLock::new(|| {
    from_fn(|pixel| {
        from_fn(|point| {
            let distance = pixel as f32 - 3.5 - 4.0 * point as f32;
            if distance.abs() < 8.0 { (-distance * distance / 8.0).exp() } else { 0.0 }
        })
    })
});

pub fn strokes(image: &Plane) -> Vec<f32> {
    let frame = upright(image);
    let mut cells = pool(|x, y| directions(sobel(&frame, x, y)));
    // Each cell against its own strength and the mean, so that faint and bold parts count more alike.
    let mean = cells.iter().map(|cell| length(cell)).sum::<f32>() / cells.len() as f32;
    for cell in &mut cells {
        let strength = length(cell) + mean + f32::MIN_POSITIVE;
        *cell = cell.map(|edge| (edge / strength).sqrt());
    }
    let scale = (length(cells.as_flattened()) + f32::MIN_POSITIVE).recip();
    cells.as_flattened().iter().map(|value| value * scale).collect()
}

/// The ink centred, freed of slant and brought to one size by its moments. The ratio of width to
/// height keeps its square root, so that a 1 stays narrow.
fn upright(image: &Plane) -> Plane {
    let mut sums = [0.0_f64; 6];
    for (x, y, ink) in image.pixels().filter(|&(.., ink)| ink > 0.0) {
        let terms = [1.0, x, y, x * x, x * y, y * y];
        sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += f64::from(ink) * f64::from(term));
    }
    let [_, x, y, xx, xy, yy] = sums.map(|sum| (sum / sums[0].max(f64::MIN_POSITIVE)) as f32);
    let (xx, xy, yy) = (xx - x * x + 0.1, xy - x * y, yy - y * y + 0.1);
    let slant = xy / yy;
    let spreads = [(xx - slant * xy).sqrt(), yy.sqrt()];
    let steps = spreads.map(|spread| (spread * spreads[0].max(spreads[1])).sqrt() / 6.0);
    let middle = (FRAME - 1) as f32 / 2.0;
    Plane::from_fn(FRAME, FRAME, |column, row| {
        let (across, down) = ((column as f32 - middle) * steps[0], (row as f32 - middle) * steps[1]);
        image.at(x + across + slant * down, y + down)
    })
}

/// The gradient at pixel (`x`, `y`) of the glyph inside `frame`.
fn sobel(frame: &Plane, x: usize, y: usize) -> [f32; 2] {
    let [a, b, c] = [0, 1, 2].map(|row| &frame.values[(y + row) * FRAME + x..][..3]);
    [a[2] - a[0] + 2.0 * (b[2] - b[0]) + c[2] - c[0], c[0] - a[0] + 2.0 * (c[1] - a[1]) + c[2] - a[2]]
}

/// A gradient as the sum of its two nearest compass directions, clockwise from east.
fn directions([x, y]: [f32; 2]) -> [f32; DIRECTIONS] {
    let straight = |along: f32, across: f32| (along - across.abs()).max(0.0);
    let diagonal = |x: f32, y: f32| SQRT_2 * x.min(y).max(0.0);
    [
        straight(x, y),
        diagonal(x, y),
        straight(y, x),
        diagonal(-x, y),
        straight(-x, y),
        diagonal(-x, -y),
        straight(-y, x),
        diagonal(x, -y),
    ]
}

/// Each of a pixel's `channels`, summed around each grid point.
fn pool<const N: usize>(channels: impl Fn(usize, usize) -> [f32; N]) -> [[f32; N]; GRID * GRID] {
    let add = |sums: &mut [f32], weight: f32, values: &[f32]| {
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
    };
    let (pool, mut cells) = (&*POOL, [[0.0; N]; GRID * GRID]);
    for (y, down) in pool.iter().enumerate() {
        let mut line = [[0.0; N]; GRID];
        for (x, across) in pool.iter().enumerate() {
            let values = channels(x, y);
            line.iter_mut().zip(across).for_each(|(sums, &weight)| add(sums, weight, &values));
        }
        for (row, &weight) in cells.chunks_exact_mut(GRID).zip(down) {
            add(row.as_flattened_mut(), weight, line.as_flattened());
        }
    }
    cells
}

fn length(values: &[f32]) -> f32 {
    values.iter().map(|value| value * value).sum::<f32>().sqrt()
}
