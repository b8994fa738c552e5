//! Finding the columns of a table that tell the time.

use super::spelling::{fiscal_year, respelled};
use super::table::Table;
use crate::base::error::{Choice, Question};
use crate::data::table::date;
use crate::data::table::number::is_number;
use crate::{Error, Result};

/// Headings of a column that tells the time.
const TIMES: [&str; 12] = [
    "date",
    "datetime",
    "timestamp",
    "time",
    "when",
    "period",
    "year",
    "yr",
    "quarter",
    "month",
    "week",
    "day",
];

/// Headings that tell the time only over numbers that run one way, as T may be a temperature.
const TICKS: [&str; 6] = ["t", "step", "hour", "minute", "second", "seconds"];

/// Headings of numbers that count rows. An index may have none.
const INDICES: [&str; 4] = ["", "unnamed", "index", "id"];

/// Headings of a date's parts, which are no data beside another column.
const PARTS: [&str; 7] = ["date", "year", "quarter", "month", "week", "day", "hour"];

/// The columns that tell the time.
pub enum Clock {
    None,
    /// A date, and perhaps a time of day.
    Dates(Vec<usize>),
    /// A year, then a quarter, a month or a week, and perhaps a day and an hour.
    Parts(Vec<usize>),
    Numbers(usize),
}

impl Clock {
    pub fn columns(&self) -> &[usize] {
        match self {
            Self::None => &[],
            Self::Dates(columns) | Self::Parts(columns) => columns,
            Self::Numbers(column) => std::slice::from_ref(column),
        }
    }
}

impl Table<'_> {
    fn always(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        !self.samples[column].is_empty() && self.samples[column].iter().all(|cell| test(cell))
    }

    /// Whether the first word of a column's heading is one of `words`.
    pub fn is_headed(&self, column: usize, words: &[&str]) -> bool {
        self.sheet.header.as_ref().is_some_and(|header| {
            let mut own = header[column].split(|letter: char| !letter.is_alphanumeric());
            words.contains(&own.find(|word| !word.is_empty()).unwrap_or_default().to_lowercase().as_str())
        })
    }

    pub fn is_named(&self, column: usize, names: &[&str]) -> bool {
        names.iter().any(|name| self.names[column].eq_ignore_ascii_case(name))
    }

    /// The changes from row to row, if the column's numbers run one way.
    fn steps(&self, column: usize) -> Option<Vec<f64>> {
        let numbers: Vec<_> = self.samples[column].iter().filter_map(|cell| self.number(cell)).collect();
        let steps: Vec<_> = numbers.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let first = *steps.first()?;
        let is_most = 2 * numbers.len() > self.samples[column].len();
        (is_most && steps.iter().all(|step| step * first > 0.0)).then_some(steps)
    }

    fn counts_by_one(&self, column: usize) -> bool {
        self.steps(column).is_some_and(|steps| steps.iter().all(|step| step.abs() == 1.0))
    }

    /// Whether a column's numbers run one way under a heading of time, or evenly at the left of a bare table.
    fn counts_time(&self, column: usize) -> bool {
        let Some(steps) = self.steps(column) else { return false };
        let is_even = steps.iter().all(|step| (step / steps[0] - 1.0).abs() < 0.01);
        let is_bare = column == 0 && self.sheet.header.is_none();
        self.is_headed(column, &TIMES) || self.is_headed(column, &TICKS) || is_bare && is_even
    }

    fn counts_rows(&self, column: usize) -> bool {
        self.is_headed(column, &INDICES) && self.steps(column).is_some()
            || column == 0 && self.counts_by_one(column)
    }

    /// Whether a column that could not be read as the time may yet tell it.
    fn may_tell_time(&self, column: usize) -> bool {
        let is_year = |cell: &str| self.number(cell).is_some_and(|year| (1700.0..2200.0).contains(&year));
        let is_label = |cell: &str| {
            let has_digit = cell.contains(|letter: char| letter.is_ascii_digit());
            !is_number(cell) && (has_digit || date::is_date(&format!("{cell} 2000")))
        };
        let varies = self.samples[column].windows(2).any(|pair| pair[0] != pair[1]);
        let falls = self.steps(column).is_some_and(|steps| steps[0] < 0.0);
        let looks_so = self.is_headed(column, &TIMES)
            || self.mostly(column, is_label)
            || self.always(column, |cell| respelled(cell).is_some())
            || self.counts_by_one(column) && self.always(column, is_year)
            || self.counts_rows(column) && falls;
        varies && looks_so
    }

    fn holds_dates(&self, column: usize, is_time: bool) -> bool {
        let is_respelled = |cell: &str| (is_time || !is_number(cell)) && respelled(cell).is_some();
        self.mostly(column, date::is_date) && !self.always(column, |cell| fiscal_year(cell).is_some())
            || self.always(column, is_respelled)
    }

    pub fn clock(&self, given: Option<&str>, chosen: &[usize]) -> Result<Clock> {
        let free = || (0..self.names.len()).filter(|column| !chosen.contains(column) && self.names.len() > 1);
        let named = |names: &[&str]| free().find(|&column| self.is_named(column, names));
        let is_time_of_day = |cell: &str| cell.contains(':') && date::is_date(&format!("2000-01-01 {cell}"));
        let dates = |column: usize| {
            let repeats = self.samples[column].windows(2).any(|pair| pair[0] == pair[1]);
            let next = Some(column + 1).filter(|&next| self.mostly(next, is_time_of_day));
            let hour = next.or(named(&["hour", "hr"]).filter(|_| repeats));
            Clock::Dates([column].into_iter().chain(hour).collect())
        };
        match given {
            Some("none") => return Ok(Clock::None),
            Some(name) => {
                let column = self.find(name)?;
                let is_counted = self.mostly(column, |cell| self.number(cell).is_some())
                    && !self.holds_dates(column, true);
                return Ok(if is_counted { Clock::Numbers(column) } else { dates(column) });
            }
            None => {}
        }
        let dated = free().filter(|&column| self.holds_dates(column, self.is_headed(column, &TIMES)));
        let is_constant = |&column: &usize| self.always(column, |cell| cell == self.samples[column][0]);
        if let Some(column) = dated.min_by_key(is_constant) {
            return Ok(dates(column));
        }
        let (year, month) = (named(&["year", "yr"]), named(&["month", "mo"]));
        let parts = match (month, named(&["week"])) {
            (Some(_), _) => [year, month, named(&["day"]), named(&["hour", "hr"])],
            (None, week) => [year, week.or(named(&["quarter"])), None, None],
        };
        let parts: Vec<_> = parts.into_iter().map_while(|column| column).collect();
        if parts.len() > 1 {
            return Ok(Clock::Parts(parts));
        }
        let has_others = |&column: &usize| {
            (0..self.names.len()).any(|other| other != column && self.mostly(other, is_number))
        };
        if let Some(column) = free().filter(has_others).find(|&column| self.counts_time(column)) {
            return Ok(Clock::Numbers(column));
        }
        // An index orders the rows only if nothing else may, as a table that is newest first has one too.
        let index =
            free().filter(has_others).find(|&column| self.counts_rows(column) && self.counts_by_one(column));
        let doubtful =
            free().filter(has_others).find(|&column| Some(column) != index && self.may_tell_time(column));
        let Some(column) = doubtful else { return Ok(index.map_or(Clock::None, Clock::Numbers)) };
        let (name, cell) = (&self.names[column], &self.samples[column][0]);
        let text = format!(
            "In {}, “{name}” may tell the time, but “{cell}” is not certainly one. Write dates as 2024-03-31, or say whether it does. With none, the first row is the oldest.",
            self.sheet.name
        );
        let choices = vec![
            Choice::new("time", name, &format!("“{name}” tells the time")),
            Choice::new("time", "none", "The first row is the oldest"),
        ];
        Err(Error::Question(Question { text, choices }))
    }

    /// Whether a column is a time or an index, and so is no data beside another column.
    pub fn is_spare(&self, column: usize) -> bool {
        let is_tick =
            self.counts_time(column) && (self.is_headed(column, &TIMES) || self.counts_by_one(column));
        self.is_named(column, &PARTS) || self.counts_rows(column) || is_tick
    }
}
