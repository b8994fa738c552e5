//! The ink that was lifted from a picture, and which of it is writing.

use super::Plane;
use crate::data::Glyph;
use crate::data::handwriting::mark::{Mark, X, Y, tallest};

/// A mark belongs to a character if it has this share of the main mark's ink, and is no further away
/// than `GAP` times the character's size.
const PART: f32 = 0.02;
const GAP: f32 = 0.4;

/// What is fewer pixels across than this is a speck. So is what is below `SPECK` of the picture's
/// side, and less than `STUBBY` times as long as it is thick.
const SMALLEST: f32 = 7.0;
const SPECK: f32 = 0.1;
const STUBBY: f32 = 3.5;

/// On even paper, ink of this strength is no noise.
const PALE: f32 = 0.1;

/// The ink of a picture, apart from its paper.
pub struct Sheet {
    /// 0 for paper and about 1 for the strongest ink.
    ink: Plane,
    marks: Vec<Mark>,
    /// The paper has one tone, so no mark is a shadow or a desk.
    is_even: bool,
}

impl Sheet {
    /// Ink counts from the strength `firm` on.
    pub(super) fn new(ink: Plane, firm: f32, is_even: bool) -> Self {
        Self { marks: Mark::all_in(&ink, firm), ink, is_even }
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> [usize; 2] {
        [self.ink.width, self.ink.height]
    }

    fn mass(&self, mark: &Mark) -> f32 {
        mark.pixels.iter().map(|&[x, y]| self.ink.pixel(x, y).powi(2)).sum()
    }

    fn is_small(&self, mark: &Mark) -> bool {
        mark.size() < SPECK * self.ink.width.min(self.ink.height) as f32
    }

    fn is_speck(&self, mark: &Mark) -> bool {
        mark.size() < SMALLEST || self.is_small(mark) && mark.size() < STUBBY * mark.pen()
    }

    /// The heaviest of `marks`. Those at the picture's edge count for less.
    fn main<'a>(&self, marks: &'a [Mark]) -> Option<&'a Mark> {
        let weight = |mark| self.mass(mark) / if Mark::touches_edge(mark, self.size()) { 8.0 } else { 1.0 };
        marks.iter().map(|mark| (weight(mark), mark)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, mark)| mark)
    }

    /// The main mark with its neighbours, and whether there is more writing beside it.
    pub fn character(&self) -> Option<(Mark, bool)> {
        let main = self.main(&self.marks)?;
        let least = PART * self.mass(main);
        let is_cropped = main.touches_edge(self.size());
        let may_belong = |other: &&Mark| {
            self.mass(other) > least
                && (is_cropped || !other.touches_edge(self.size()) || other.size() < main.size())
        };
        let mut others: Vec<_> =
            self.marks.iter().filter(|&other| !std::ptr::eq(other, main)).filter(may_belong).collect();
        let mut character = main.clone();
        let gap = |a: &Mark, b: &Mark| 1.0 - a.overlap(b, X).min(a.overlap(b, Y));
        // In a picture of few pixels, a faint stroke breaks into pieces that are each as small as a speck.
        let is_broken = main.size() < SMALLEST && !self.is_small(main);
        let reach = |character: &Mark| (GAP * character.size()).max(if is_broken { SMALLEST } else { 0.0 });
        while let Some(near) = others.iter().position(|other| gap(&character, other) < reach(&character)) {
            character = Mark::joined([&character, others.swap_remove(near)]);
        }
        let has_more = others.iter().any(|other| other.size() > 0.5 * character.size());
        (!self.is_speck(&character)).then_some((character, has_more))
    }

    /// Whether much of the ink is in marks like the main character, with paper all round it.
    pub(super) fn stands_clear(&self) -> bool {
        let Some((character, _)) = self.character() else { return false };
        let is_alike = |mark: &&Mark| {
            !mark.touches_edge(self.size())
                && mark.overlap(&character, Y) > 0.5 * mark.height().min(character.height())
        };
        let alike: f32 = self.marks.iter().filter(is_alike).map(|mark| self.mass(mark)).sum();
        alike > 0.3 * self.marks.iter().map(|mark| self.mass(mark)).sum::<f32>()
            && !character.touches_edge(self.size())
            && character.size() < 0.8 * self.ink.width.max(self.ink.height) as f32
    }

    /// The marks that are large enough to be a piece of any character.
    pub fn marks_without_dust(&self) -> Vec<Mark> {
        let least = self.marks.iter().map(|mark| mark.pixels.len()).max().unwrap_or(0) / 500;
        let pen = self.main(&self.marks).map_or(0.0, Mark::pen);
        let kept = self.marks.iter().filter(|mark| mark.pixels.len() > least && mark.size() >= 0.5 * pen);
        kept.cloned().collect()
    }

    /// The `marks` without the shadows, desk and ruled lines that run to the picture's edge, and whether
    /// one of those is so near that a character may be joined to it.
    pub fn without_surroundings(&self, marks: Vec<Mark>) -> (Vec<Mark>, bool) {
        let Some(main) = self.main(&marks).cloned() else { return (marks, false) };
        let is_writing = |mark: &Mark| {
            let is_like_main = mark.size() < 1.6 * main.height() && mark.overlap_share(&main, Y) > 0.5;
            !mark.touches_edge(self.size()) || is_like_main || self.is_even || main.touches_edge(self.size())
        };
        let (writing, surroundings): (Vec<_>, Vec<_>) = marks.into_iter().partition(is_writing);
        if writing.iter().all(|mark| self.is_speck(mark)) {
            return (Vec::new(), false);
        }
        let height = tallest(&writing);
        let is_near = |other: &Mark| {
            writing.iter().any(|mark| mark.height() > 0.5 * height && mark.distance(other) < 0.6 * height)
        };
        let is_any_near = surroundings.iter().any(is_near);
        let has_pale_mark = self.has_pale_mark(height);
        (writing, is_any_near || has_pale_mark)
    }

    /// Whether a mark as tall as a character is too pale to count as ink.
    fn has_pale_mark(&self, height: f32) -> bool {
        let is_lost = |mark: &Mark| {
            mark.height() > 0.6 * height
                && !mark.touches_edge(self.size())
                && !self
                    .marks
                    .iter()
                    .any(|firm| firm.height() > 0.4 * mark.height() && firm.overlap_share(mark, X) > 0.5)
        };
        self.is_even && Mark::all_in(&self.ink, PALE).iter().any(is_lost)
    }

    /// One mark's ink, brought to 28 × 28 as MNIST's digits are.
    pub fn glyph(&self, mark: &Mark) -> Glyph {
        super::glyph::of(mark, &self.ink)
    }
}
