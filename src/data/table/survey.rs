//! What one pass over a column shows: numbers, categories, dates, free text or the numbering of the rows.

use foldhash::HashMap;

use super::date::is_date;
use super::number::{boolean, is_gap, is_number, is_quantity, is_word};
use super::{Kind, TableField};
use crate::data::labels::is_missing;
use crate::data::names::words;
use crate::data::options::Decimal;
use crate::data::preview::Role;
use crate::data::{MAX_CLASSES, spelling};

/// The most categories in a column.
pub const MAX_CATEGORIES: usize = MAX_CLASSES;

/// The most categories in a column that is mostly numbers, such as 2, 3, 4 and “5 or more”.
const FEW: usize = 12;

/// In wider tables, the cells of inner columns of numbers are not tallied.
const NARROW: usize = 64;

/// After so many numbers and nothing else, a column that can be neither categories nor an id is numbers.
const CONVINCING: usize = 200;

/// What the rows so far show of each column.
pub struct Surveys {
    pub each: Vec<Survey>,
    /// The columns that are not yet settled.
    open: Vec<usize>,
}

impl Surveys {
    pub fn new(width: usize) -> Self {
        let survey = |index| {
            let tallied = width <= NARROW || index < 2 || index + 2 >= width;
            Survey { tallied, serials: tallied.then(Vec::new), ..Survey::default() }
        };
        Self { each: (0..width).map(survey).collect(), open: (0..width).collect() }
    }

    /// `cell` gives a row's cell in each column.
    pub fn add<'a>(&mut self, decimal: Decimal, cell: impl Fn(usize) -> &'a str) {
        // Only beside pixels can a column of many whole numbers be taken for classes.
        let most = if self.each.len() > NARROW { MAX_CLASSES } else { FEW };
        self.open.retain(|&index| {
            self.each[index].add(cell(index), decimal);
            !self.each[index].is_settled(most)
        });
    }
}

#[derive(Default)]
pub struct Survey {
    tallied: bool,
    /// Each distinct cell and how often it occurs, until there are too many to be categories.
    tally: HashMap<String, usize>,
    numbers: usize,
    quantities: usize,
    words: usize,
    missing: usize,
    /// The least number and the greatest.
    range: Option<(f64, f64)>,
    pub fractions: bool,
    /// The numbers so far, while they may yet be an id's.
    serials: Option<Vec<i64>>,
}

/// How a column of whole numbers that never repeat may number the rows.
#[derive(Clone, Copy, PartialEq)]
pub enum Numbering {
    /// They count from 0 or 1, in any order.
    Certain,
    /// They count from elsewhere, as years do too.
    Run,
    /// There are gaps between them, as between incomes too.
    Distinct,
}

pub fn numbering(numbers: &[i64]) -> Option<Numbering> {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    let count = sorted.len();
    if count < 6 || sorted.windows(2).any(|pair| pair[0] == pair[1]) {
        None
    } else if sorted[count - 1].abs_diff(sorted[0]) == count as u64 - 1 {
        Some(if matches!(sorted[0], 0 | 1) { Numbering::Certain } else { Numbering::Run })
    } else {
        (count >= 20).then_some(Numbering::Distinct)
    }
}

impl Survey {
    fn add(&mut self, cell: &str, decimal: Decimal) {
        // Most cells of a column of categories have been seen before.
        if self.numbers + self.quantities == 0
            && let Some(count) = self.tally.get_mut(cell)
            && !is_gap(cell)
        {
            *count += 1;
            return self.words += 1;
        }
        let number = decimal.parse(cell);
        match number {
            Some(_) if !self.tallied && self.words == 0 => return self.numbers += 1,
            Some(_) => self.numbers += 1,
            None if is_missing(cell) => return self.missing += 1,
            None if is_gap(cell) => {}
            None if is_word(cell) => self.words += 1,
            // An address or a version, such as 10.0.3.17.
            None if cell.bytes().filter(|&byte| byte == b'.').count() > 1 && !cell.contains(',') => {
                self.words += 1
            }
            None if is_quantity(cell) || is_number(cell) => self.quantities += 1,
            None => self.words += 1,
        }
        if let Some(number) = number {
            let (low, high) = self.range.unwrap_or((number, number));
            self.range = Some((low.min(number), high.max(number)));
        }
        let whole = number.filter(|number| number.fract() == 0.0).map(|number| number as i64);
        self.fractions |= number.is_some() && whole.is_none();
        match (&mut self.serials, whole) {
            (Some(serials), Some(whole)) if serials.last() != Some(&whole) => serials.push(whole),
            (serials, _) => *serials = None,
        }
        if self.tally.len() <= MAX_CATEGORIES {
            match self.tally.get_mut(cell) {
                Some(count) => *count += 1,
                None => drop(self.tally.insert(cell.into(), 1)),
            }
        }
    }

    /// Whether later cells have nothing to add. The tally of numbers matters up to `most` distinct ones.
    fn is_settled(&self, most: usize) -> bool {
        let no_categories = !self.tallied || self.fractions || self.tally.len() > most;
        let only_numbers = self.numbers >= CONVINCING && self.words + self.quantities == 0;
        no_categories && only_numbers && self.serials.is_none() && !self.is_too_fine()
    }

    /// Whether f32 would leave only a few steps between the least number and the greatest.
    pub fn is_too_fine(&self) -> bool {
        self.range.is_some_and(|(low, high)| low < high && high - low < 2e-6 * high.abs())
    }

    pub fn numbering(&self) -> Option<Numbering> {
        numbering(self.serials.as_ref()?)
    }

    /// The role that the cells suggest, and how they are read if the column is learnt from.
    pub fn judge(&self, name: String) -> (Role, TableField) {
        let others = self.quantities + self.words;
        let filled = self.numbers + others;
        let distinct = self.tally.len();
        // A tick box has one mark or nothing. Filling its blanks would leave a constant.
        if distinct == 1 && self.missing > 0 && filled > 1 {
            let categories = [String::new()].into_iter().chain(self.tally.keys().cloned()).collect();
            return (Role::Feature, TableField { name, kind: Kind::Category, categories });
        }
        let cells = || self.tally.keys().filter(|cell| !is_gap(cell));
        let are_dates = 2 * cells().filter(|cell| is_date(cell)).count() > distinct;
        let are_repeated = (2..=MAX_CATEGORIES).contains(&distinct) && 2 * distinct <= filled.max(4);

        // Among numbers other than grades, a rare word is a slip, which reading the column will name.
        let are_slips = others <= 1.max(filled / 20) && self.numbers > 0;
        let are_grades = distinct <= FEW && are_repeated && !self.fractions;
        let are_codes = cells().filter(|cell| !is_number(cell) && !is_quantity(cell)).count() > FEW;
        let are_numbers = self.numbers + self.quantities > self.words
            && (are_slips && !(are_grades && self.words > 0) || !are_grades && !are_codes);

        let is_named_date = words(&name)
            .last()
            .is_some_and(|word| ["date", "datetime", "timestamp"].contains(&word.as_str()));
        let kind = if are_numbers || filled == 0 {
            Kind::Number
        } else if self.words > 0 && cells().all(|cell| boolean(cell).is_some()) {
            Kind::Boolean
        } else {
            Kind::Category
        };
        let role = match kind {
            _ if filled == 0 => Role::Empty,
            _ if are_dates && (self.numbers == 0 || cells().all(|cell| is_date(cell))) => Role::Date,
            // A spreadsheet's count of days, or a computer's of seconds.
            Kind::Number if is_named_date && !self.fractions => Role::Date,
            Kind::Category if !are_repeated => Role::Text,
            _ => Role::Feature,
        };
        let categories = if kind == Kind::Category { self.spellings() } else { Vec::new() };
        (role, TableField { name, kind, categories })
    }

    /// The distinct cells, without slips of spelling.
    fn spellings(&self) -> Vec<String> {
        let mut tally: Vec<_> = self.tally.iter().map(|(cell, &count)| (cell, count)).collect();
        tally.sort_unstable();
        let is_kept =
            |&index: &usize| tally.len() > MAX_CATEGORIES || spelling::usual(&tally, index).is_none();
        (0..tally.len()).filter(is_kept).map(|index| tally[index].0.clone()).collect()
    }

    /// If the cells could be classes, how uneven they are, and how many. Less is more like a label.
    pub fn unevenness(&self) -> Option<(usize, usize)> {
        let classes = self.tally.len();
        let rows: usize = self.tally.values().sum();
        let commonest = self.tally.values().max()?;
        let are_classes = (2..=MAX_CLASSES.min(rows - 1)).contains(&classes) && !self.fractions;
        are_classes.then(|| (2 * classes * commonest / rows, classes))
    }
}
