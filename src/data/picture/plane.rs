//! A grey image in floating point, and the filters that work on it.

use crate::data::handwriting::Mark;

/// An image with one number for each pixel.
#[derive(Debug, Clone, PartialEq)]
pub struct Plane {
    /// Pixels in a row.
    pub width: usize,
    /// Rows of pixels.
    pub height: usize,
    /// Row by row.
    pub values: Vec<f32>,
}

impl Plane {
    /// The image with `value(x, y)` at each pixel.
    pub fn from_fn(width: usize, height: usize, mut value: impl FnMut(usize, usize) -> f32) -> Self {
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| value(x, y)));
        }
        Self { width, height, values }
    }

    /// A pixel, or 0 outside the image.
    #[inline]
    pub fn pixel(&self, x: isize, y: isize) -> f32 {
        let x = x as usize;
        let y = y as usize;
        if x < self.width && y < self.height { self.values[y * self.width + x] } else { 0.0 }
    }

    /// The value between pixels, whose centres are at whole coordinates.
    #[inline]
    pub fn at(&self, x: f32, y: f32) -> f32 {
        if !(x > -1.0 && y > -1.0 && x < self.width as f32 && y < self.height as f32) {
            return 0.0;
        }
        let right = (x + 1.0) as isize;
        let below = (y + 1.0) as isize;
        let across = x + 1.0 - right as f32;
        let down = y + 1.0 - below as f32;
        let row = |y| self.pixel(right - 1, y) * (1.0 - across) + self.pixel(right, y) * across;
        row(below - 1) * (1.0 - down) + row(below) * down
    }

    /// Every pixel as `(x, y, value)`.
    pub fn pixels(&self) -> impl Iterator<Item = (f32, f32, f32)> {
        let rows = self.values.chunks_exact(self.width).enumerate();
        rows.flat_map(|(y, row)| row.iter().enumerate().map(move |(x, &value)| (x as f32, y as f32, value)))
    }

    /// The mean of the outermost pixels.
    pub fn border(&self) -> f32 {
        let right = (self.width - 1) as f32;
        let bottom = (self.height - 1) as f32;
        let outermost = self.pixels().filter(|&(x, y, _)| x == 0.0 || y == 0.0 || x == right || y == bottom);
        let (count, sum) = outermost.fold((0.0, 0.0), |(count, sum), (.., value)| (count + 1.0, sum + value));
        sum / count
    }

    /// All that differs from the border.
    pub fn content(&self) -> Option<Mark> {
        let border = self.border();
        let differing = self.pixels().filter(|&(.., value)| (value - border).abs() > 0.15);
        let pixels: Vec<_> = differing.map(|(x, y, _)| [x as isize, y as isize]).collect();
        (!pixels.is_empty()).then(|| Mark::new(pixels))
    }

    /// The share of the longer side that `content` spans.
    pub fn extent_of(&self, content: &Mark) -> f32 {
        content.size() / self.width.max(self.height) as f32
    }

    /// The share of the ink that lies in filled areas, and not in strokes.
    pub fn filled_share(&self) -> f32 {
        let inked = self.zip(self, |level, _| f32::from(level > 0.1));
        let filled = inked.filtered(2, 2, lesser);
        filled.values.iter().sum::<f32>() / inked.values.iter().sum::<f32>().max(1.0)
    }

    /// The image at another size, as means over areas. It keeps its proportions, and its border fills the rest.
    pub(super) fn fitted(&self, width: usize, height: usize) -> Self {
        let step = (self.width as f32 / width as f32).max(self.height as f32 / height as f32);
        let taps = step.ceil() as usize;
        let border = self.border();
        let place = |pixel: usize, tap: usize, side: usize, own_side: usize| {
            let offset = pixel as f32 + (tap as f32 + 0.5) / taps as f32 - side as f32 / 2.0;
            step * offset + own_side as f32 / 2.0 - 0.5
        };
        let relative = self.zip(self, |value, _| value - border);
        Self::from_fn(width, height, |x, y| {
            let tap = |i| {
                relative.at(place(x, i % taps, width, self.width), place(y, i / taps, height, self.height))
            };
            border + (0..taps * taps).map(tap).sum::<f32>() / (taps * taps) as f32
        })
    }

    pub(super) fn zip(&self, other: &Self, join: impl Fn(f32, f32) -> f32) -> Self {
        let values = self.values.iter().zip(&other.values).map(|(&a, &b)| join(a, b)).collect();
        Self { values, ..*self }
    }

    pub(super) fn halved(&self) -> Self {
        let mut values = Vec::with_capacity(self.values.len() / 4);
        for y in 0..self.height / 2 {
            let [upper, lower] = [2 * y, 2 * y + 1].map(|row| &self.values[row * self.width..][..self.width]);
            let squares = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
            values.extend(squares.map(|([a, b], [c, d])| 0.25 * ((a + b) + (c + d))));
        }
        Self { width: self.width / 2, height: self.height / 2, values }
    }

    /// The mean of each pixel and its eight neighbours.
    pub(super) fn blurred(&self) -> Self {
        self.along_both_axes(|line, step| {
            let line = extend(line, step, 1);
            let threes = line.iter().zip(&line[step..]).zip(&line[2 * step..]);
            threes.map(|((before, own), after)| (before + own + after) * (1.0 / 3.0)).collect()
        })
    }

    /// The image with every dark feature up to 2 `reach` wide filled in: a morphological closing.
    /// With `endless`, what touches the edge is taken to go on beyond it, and so stays.
    pub(super) fn closed(&self, reach: usize, endless: bool) -> Self {
        let [before, between] = if endless { [2 * reach, 0] } else { [reach; 2] };
        self.filtered(before, reach, greater).filtered(between, reach, lesser)
    }

    /// What `pick` keeps of all values within `reach` pixels each way, once the edges are repeated `margin` times.
    fn filtered(&self, margin: usize, reach: usize, pick: impl Fn(f32, f32) -> f32) -> Self {
        self.along_both_axes(|line, step| pick_in_windows(extend(line, step, margin), step, reach, &pick))
    }

    /// `filter` along every row, then along all columns at once. It is told how far apart neighbours lie.
    fn along_both_axes(&self, filter: impl Fn(&[f32], usize) -> Vec<f32>) -> Self {
        let rows =
            self.values.chunks_exact(self.width).map(|row| filter(row, 1)).collect::<Vec<_>>().concat();
        let width = rows.len() / self.height;
        let values = filter(&rows, width);
        Self { width, height: values.len() / width, values }
    }
}

/// Unlike `f32::max`, this makes no allowance for NaN, and so is one SIMD instruction.
pub(super) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// As [`greater`], for `f32::min`.
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The line with the `step` values at each end repeated `by` times.
fn extend(line: &[f32], step: usize, by: usize) -> Vec<f32> {
    [&line[..step].repeat(by), line, &line[line.len() - step..].repeat(by)].concat()
}

/// What `pick` keeps of each window of 2 `reach` + 1 values that lie `step` apart. Two windows make one of up
/// to twice their size, as it does no harm if they overlap.
fn pick_in_windows(
    mut windows: Vec<f32>,
    step: usize,
    reach: usize,
    pick: impl Fn(f32, f32) -> f32,
) -> Vec<f32> {
    let mut wider = Vec::with_capacity(windows.len());
    let mut size = 1;
    while size <= 2 * reach {
        let shift = size.min(2 * reach + 1 - size);
        wider.clear();
        wider.extend(windows.iter().zip(&windows[shift * step..]).map(|(&a, &b)| pick(a, b)));
        std::mem::swap(&mut windows, &mut wider);
        size += shift;
    }
    windows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filter_keeps_the_greatest_value_of_each_square() {
        let plane = Plane::from_fn(13, 7, |x, y| ((31 * x + 17 * y * y) % 23) as f32);
        for reach in 0..9 {
            let greatest = |x: usize, y: usize| {
                let is_near = |a: f32, b: usize| (a - b as f32).abs() <= reach as f32;
                let near = plane.pixels().filter(|&(u, v, _)| is_near(u, x) && is_near(v, y));
                near.map(|(.., value)| value).fold(0.0, f32::max)
            };
            assert_eq!(plane.filtered(reach, reach, greater), Plane::from_fn(13, 7, greatest), "{reach}");
        }
    }
}
