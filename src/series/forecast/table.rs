//! A history from a user's table: which columns are forecast, and their rows in the order of time.

use jiff::ToSpan;
use jiff::civil::{DateTime, Weekday};
use serde::Deserialize;

use super::History;
use super::calendar::{Calendar, Placing, Times, Unit, milliseconds};
use super::clock::Clock;
use super::history::{MAX_COLUMNS, MIN_ROWS};
use super::spelling::{fiscal_year, respelled};
use crate::base::error::{Choice, Question};
use crate::data::import::{Decimal, Heading, Options};
use crate::data::table::date::{self, DateFault, Order};
use crate::data::table::number::{is_gap, is_number};
use crate::data::table::{Sheet, Source};
use crate::{Error, Result};

choices! {
    /// Which number comes first in a date such as 01/02/03.
    pub enum DateOrder {
        /// Judged from the dates, and from the steps that they would make.
        Auto = "auto",
        /// The day.
        Day = "day",
        /// The month.
        Month = "month",
        /// The year.
        Year = "year",
    }
}

/// The choices that a table may leave open. Columns go by name, or by place counted from 1.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct HistoryOptions {
    /// The columns to forecast. By default, all that hold numbers and do not tell the time.
    pub column: Vec<String>,
    /// The column that tells the time, or `none` to take the rows as they come.
    pub time: Option<String>,
    /// Which number comes first in a date.
    pub date_order: Option<DateOrder>,
    /// The season's length in steps, in place of the calendar's.
    pub season: Option<f64>,
    /// The sheet of a spreadsheet that has several.
    pub sheet: Option<String>,
    /// Whether the table has a header.
    pub header: Option<Heading>,
    /// Its decimal mark.
    pub decimal: Option<Decimal>,
}

/// A series whose years of two digits would reach this one is of the century before.
const FUTURE: i16 = 2040;

/// A column's kind is judged from so many cells that are not gaps.
const SAMPLE: usize = 50;

pub(super) struct Table<'a> {
    pub sheet: Sheet<'a>,
    pub names: Vec<String>,
    pub samples: Vec<Vec<String>>,
}

/// A row as it was read.
struct Row {
    offset: usize,
    time: String,
    values: Vec<f64>,
}

impl History {
    /// Reads the table called `name`. Where it can be read in two ways, the error is a question.
    pub fn read(name: &str, source: Source, options: &HistoryOptions) -> Result<Self> {
        let mut notes = Vec::new();
        let reading = Options {
            sheet: options.sheet.clone(),
            header: options.header.unwrap_or(Heading::Auto),
            decimal: options.decimal.unwrap_or(Decimal::Auto),
            ..Options::default()
        };
        let table = Table::new(match source {
            Source::File(bytes) => Sheet::new(name, bytes, &reading, &mut notes)?,
            Source::Frame(frame) => Sheet::of_frame(name, frame)?,
        })?;
        let chosen = options.column.iter().map(|name| table.find(name)).collect::<Result<Vec<_>>>()?;
        let clock = table.clock(options.time.as_deref(), &chosen)?;
        let columns = if chosen.is_empty() { table.value_columns(&clock, &mut notes)? } else { chosen };
        if columns.len() > MAX_COLUMNS {
            let text = format!(
                "{name} has {} columns of numbers, and the limit is {MAX_COLUMNS}. Which is to be forecast?",
                columns.len()
            );
            let names = columns.iter().take(200).map(|&column| table.names[column].clone());
            return Err(Error::Question(Question::among(text, "column", names)));
        }
        if let (Clock::Numbers(column), None) = (&clock, &options.time) {
            notes.push(format!("“{}” is taken to tell the time.", table.names[*column]));
        }
        let rows = table.rows(&clock, &columns)?;
        let (rows, mut placing) =
            table.place(&clock, &rows, options.date_order.unwrap_or(DateOrder::Auto))?;
        placing.notes.splice(..0, notes);
        let names = columns.iter().map(|&column| table.names[column].clone()).collect();
        Self::new(names, &rows, placing, options.season)
    }
}

impl<'a> Table<'a> {
    fn new(sheet: Sheet<'a>) -> Result<Self> {
        let mut samples = vec![Vec::new(); sheet.width];
        sheet.each_row(|_, cells| {
            let wanted =
                samples.iter_mut().zip(cells).filter(|(sample, cell)| sample.len() < SAMPLE && !is_gap(cell));
            wanted.for_each(|(sample, cell)| sample.push(cell.to_string()));
            Ok(())
        })?;
        Ok(Self { names: sheet.names(), sheet, samples })
    }

    pub fn find(&self, name: &str) -> Result<usize> {
        let name = name.trim();
        let exact = self.names.iter().position(|own| own == name);
        let alike = || self.names.iter().position(|own| own.eq_ignore_ascii_case(name));
        let place = || name.parse::<usize>().ok()?.checked_sub(1).filter(|&place| place < self.names.len());
        exact.or_else(alike).or_else(place).ok_or_else(|| {
            Error::Data(format!(
                "{} has no column “{name}”: it has {}",
                self.sheet.name,
                self.names.join(", ")
            ))
        })
    }

    pub fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let sample = self.samples.get(column).map_or(&[][..], Vec::as_slice);
        2 * sample.iter().filter(|cell| test(cell)).count() > sample.len()
    }

    pub fn number(&self, cell: &str) -> Option<f64> {
        self.sheet.decimal.parse(cell).or_else(|| fiscal_year(cell))
    }

    fn value_columns(&self, clock: &Clock, notes: &mut Vec<String>) -> Result<Vec<usize>> {
        let others = (0..self.names.len())
            .filter(|column| !clock.columns().contains(column) && !self.samples[*column].is_empty());
        let is_data = |&column: &usize| self.mostly(column, is_number) && !self.is_spare(column);
        let has_data = others.clone().any(|column| is_data(&column));
        let (columns, left): (Vec<_>, Vec<_>) = others
            .partition(|column| if has_data { is_data(column) } else { self.mostly(*column, is_number) });
        if !left.is_empty() {
            let names: Vec<_> =
                left.iter().take(8).map(|&column| format!("“{}”", self.names[column])).collect();
            notes.push(format!("Left out, as text, a time or an index: {}.", names.join(", ")));
        }
        if columns.is_empty() {
            return Err(Error::Data(format!("{} has no column of numbers to forecast", self.sheet.name)));
        }
        Ok(columns)
    }

    /// Without the empty rows at the end, whose dates may already have been typed.
    fn rows(&self, clock: &Clock, columns: &[usize]) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        self.sheet.each_row(|offset, cells| {
            let read = |&column: &usize| self.sheet.decimal.read(cells[column], &self.names[column]);
            let values = columns.iter().map(read).collect::<std::result::Result<Vec<_>, _>>();
            let values = values.map_err(|cause| self.sheet.fault(offset, &cause))?;
            if clock.columns().is_empty() || values.iter().any(|value| !value.is_nan()) {
                rows.push(Row { offset, time: self.time(clock, cells), values });
            }
            Ok(())
        })?;
        while rows.pop_if(|row| row.values.iter().all(|value| value.is_nan())).is_some() {}
        if rows.len() < MIN_ROWS {
            let cause = format!("it has {} rows of values, and a forecast needs {MIN_ROWS}", rows.len());
            return Err(Error::Data(format!("{} is too short: {cause}", self.sheet.name)));
        }
        Ok(rows)
    }

    fn time(&self, clock: &Clock, cells: &[&str]) -> String {
        let mut parts: Vec<_> = clock.columns().iter().map(|&column| cells[column].to_string()).collect();
        let whole = |part: &String| self.sheet.decimal.parse(part).map(|number| number.to_string());
        if let Clock::Parts(columns) = clock {
            parts = parts.iter().map(|part| whole(part).unwrap_or_else(|| part.clone())).collect();
            for (name, mark) in [("quarter", 'Q'), ("week", 'W')] {
                if self.is_named(columns[1], &[name]) && is_number(&parts[1]) {
                    parts[1].insert(0, mark);
                }
            }
            let hour = parts.split_off(parts.len().min(3));
            parts = [parts.join("-")].into_iter().chain(hour).collect();
        }
        if let Some(hour) = parts.get(1).and_then(whole) {
            parts[1] = hour + ":00";
        }
        parts.join(" ")
    }

    /// The rows' values, oldest first, and their steps.
    fn place<'r>(
        &self,
        clock: &Clock,
        rows: &'r [Row],
        order: DateOrder,
    ) -> Result<(Vec<&'r [f64]>, Placing)> {
        let refusal =
            |row: &Row, cause: &str| self.sheet.fault(row.offset, &format!("“{}” {cause}", row.time));
        if let Clock::None = clock {
            let notes = vec!["No column tells the time, so the first row is taken to be the oldest.".into()];
            let placing = Placing {
                calendar: Calendar::counting(rows.len()),
                first: 0,
                places: (0..rows.len()).collect(),
                notes,
            };
            return Ok((rows.iter().map(|row| &row.values[..]).collect(), placing));
        } else if let Clock::Numbers(column) = *clock {
            let tick = |row: &Row| self.number(&row.time).ok_or_else(|| refusal(row, "is not a time"));
            let ticks = rows.iter().map(tick).collect::<Result<Vec<_>>>()?;
            let (unit, ticks) = self.counted(column, ticks);
            return self.sorted(rows, unit, ticks, |_| false);
        }

        let usual: Vec<_> = rows.iter().map(|row| respelled(&row.time)).collect();
        let cells: Vec<_> =
            rows.iter().zip(&usual).map(|(row, usual)| usual.as_deref().unwrap_or(&row.time)).collect();
        if let Some(row) = day_without_year(&cells).filter(|_| order == DateOrder::Auto) {
            let advice = "add the year, or give --time none if the first row is the oldest, or --date-order month if these are months of years";
            return Err(refusal(&rows[row], &format!("may be a day with no year: {advice}")));
        }
        let all =
            [(DateOrder::Day, Order::Day), (DateOrder::Month, Order::Month), (DateOrder::Year, Order::Year)];
        let (names, orders): (Vec<_>, Vec<_>) =
            all.into_iter().filter(|(name, _)| [DateOrder::Auto, *name].contains(&order)).unzip();
        let doubtful = match date::read_column(&cells, &orders) {
            Ok(dates) => return self.dated(rows, dates),
            Err(DateFault::Unreadable(0)) => {
                let advice = "write it as 2024-03-31, or give --time none if the first row is the oldest";
                return Err(refusal(&rows[0], &format!("is not a date: {advice}")));
            }
            Err(DateFault::Unreadable(row)) => {
                return Err(refusal(&rows[row], "is not a date like those above it"));
            }
            Err(DateFault::Ambiguous(row)) => cells[row],
        };
        // 1/2/2020, 1/3/2020 and so on are months: as days, they would leave out most of each year.
        let reading =
            |(name, order): (DateOrder, Order)| Some((name, date::read_column(&cells, &[order]).ok()?));
        let mut readings: Vec<_> = names.into_iter().zip(orders).filter_map(reading).collect();
        readings.dedup_by(|a, b| a.1 == b.1);
        let choices = readings
            .iter()
            .map(|(name, _)| Choice::new("date-order", name.name(), &format!("The {} is first", name.name())))
            .collect();
        let is_even = |placed: &(_, Placing)| placed.1.first == 0;
        let mut even = readings
            .into_iter()
            .filter_map(|(name, dates)| Some((name, self.dated(rows, dates).ok().filter(is_even)?)));
        if let (Some((name, mut placed)), None) = (even.next(), even.next()) {
            placed.1.notes.push(format!(
                "In dates such as {doubtful} the {} is first, as only that gives even steps.",
                name.name()
            ));
            return Ok(placed);
        }
        let text = format!(
            "The dates in {} are ambiguous. Which number comes first in “{doubtful}”?",
            self.sheet.name
        );
        Err(Error::Question(Question { text, choices }))
    }

    /// Under a heading that says so, numbers may be a spreadsheet's days since 1900, or time since 1970.
    fn counted(&self, column: usize, ticks: Vec<f64>) -> (Unit, Vec<f64>) {
        let are_within = |low: f64, high: f64| ticks.iter().all(|tick| (low..high).contains(tick));
        let is_stamp = self.is_headed(column, &["date", "datetime", "timestamp"]);
        let (origin, seconds) = if self.is_headed(column, &["date"]) && are_within(10_000.0, 80_000.0) {
            (25_569.0, 86_400.0)
        } else if is_stamp && are_within(5e8, 4e9) {
            (0.0, 1.0)
        } else if is_stamp && are_within(5e11, 4e12) {
            (0.0, 1e-3)
        } else {
            return (Unit::Number, ticks);
        };
        (Unit::Millisecond, ticks.iter().map(|tick| ((tick - origin) * seconds * 1e3).round()).collect())
    }

    fn dated<'r>(&self, rows: &'r [Row], mut dates: Vec<DateTime>) -> Result<(Vec<&'r [f64]>, Placing)> {
        // Years of two digits are read as 1969 to 2068, so a series that begins earlier jumps by a century.
        if dates.windows(2).any(|pair| {
            (pair[0].year() - pair[1].year()).abs() >= 99 && pair[0].year().max(pair[1].year()) == 2068
        }) {
            let last = dates[0].year().min(dates[dates.len() - 1].year());
            dates
                .iter_mut()
                .filter(|date| date.year() > last)
                .for_each(|date| *date = date.saturating_sub(100.years()));
        }
        let is_short =
            rows.iter().zip(&dates).all(|(row, date)| !row.time.contains(&date.year().to_string()));
        if is_short && dates.iter().any(|date| date.year() >= FUTURE) {
            dates.iter_mut().for_each(|date| *date = date.saturating_sub(100.years()));
        }
        let clocks_go_back =
            |row: usize| dates[row].weekday() == Weekday::Sunday && (1..=3).contains(&dates[row].hour());
        self.sorted(
            rows,
            Unit::Millisecond,
            dates.iter().map(|&date| milliseconds(date)).collect(),
            clocks_go_back,
        )
    }

    /// A row that repeats another is dropped, as is one that `may_repeat` its time.
    fn sorted<'r>(
        &self,
        rows: &'r [Row],
        unit: Unit,
        ticks: Vec<f64>,
        may_repeat: impl Fn(usize) -> bool,
    ) -> Result<(Vec<&'r [f64]>, Placing)> {
        let mut order: Vec<_> = (0..rows.len()).collect();
        order.sort_by(|&a, &b| ticks[a].total_cmp(&ticks[b]));
        let differ = |a: usize, b: usize| {
            rows[a].values.iter().zip(&rows[b].values).any(|(a, b)| a.total_cmp(b).is_ne())
        };
        let clash = order.windows(2).find(|pair| {
            ticks[pair[0]] == ticks[pair[1]] && differ(pair[0], pair[1]) && !may_repeat(pair[0])
        });
        if let Some(&[_, row]) = clash {
            let advice = "give one row to each time, and one column to each series";
            return Err(self.sheet.fault(
                rows[row].offset,
                &format!("“{}” comes twice, with different values: {advice}", rows[row].time),
            ));
        }
        order.dedup_by_key(|row| ticks[*row]);
        let refusal =
            |cause: String| Error::Data(format!("{} cannot be forecast, as {cause}", self.sheet.name));
        if order.len() < 2 {
            return Err(refusal("all its rows have the same time".into()));
        }
        let uneven = |cause| {
            refusal(format!("{cause}, or give --time none to take the rows as even steps, oldest first"))
        };
        let times = Times { unit, ticks: order.iter().map(|&row| ticks[row]).collect() };
        let mut placing = times.counted_in_months().place().map_err(uneven)?;
        if order.len() < rows.len() {
            placing
                .notes
                .push(format!("Rows that repeat a time are left out: {}.", rows.len() - order.len()));
        }
        Ok((order.iter().map(|&row| &rows[row].values[..]).collect(), placing))
    }
}

/// The first of two rows such as Mar 30 and Mar 31, which are more likely days than years.
fn day_without_year(cells: &[&str]) -> Option<usize> {
    let month_and_day = |cell: &&str| {
        let is_month_first = cell.starts_with(|letter: char| letter.is_ascii_alphabetic());
        let date = date::parse(&format!("{cell} 2000"), Order::Month).filter(|_| is_month_first)?;
        Some((date.month(), date.day()))
    };
    let days = cells.iter().map(month_and_day).collect::<Option<Vec<_>>>()?;
    days.windows(2).position(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1)
}
