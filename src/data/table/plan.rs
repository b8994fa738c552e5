//! A table as training data. One pass learns what the columns are, and a second reads them.

use super::Sheet;
use super::columns::{self, Survey};
use super::number::is_gap;
use crate::Result;
use crate::data::Shape;
use crate::data::fault::{check_width, fault};
use crate::data::labels::Labels;
use crate::data::numbers::Numbers;
use crate::data::options::Options;
use crate::data::preview::{Column, Preview, Role};
use crate::data::samples::Samples;

/// The rows that a preview shows.
const SHOWN: usize = 5;

/// The columns to read, as the first table has them.
pub struct Plan {
    file: String,
    columns: Vec<Column>,
    named: bool,
    label: usize,
    numeric_label: bool,
}

impl Plan {
    /// Fills in the preview's columns and rows even if no label is found, so that one can be chosen.
    pub fn new(sheet: &Sheet, options: &Options, preview: &mut Preview) -> Result<Self> {
        check_width(sheet.name, sheet.width.saturating_sub(2))?;
        let heading = |index: usize| sheet.header.as_ref().map(|names| &names[index]);
        let mut surveys: Vec<_> = (0..sheet.width).map(|i| Survey::new(heading(i), i, sheet.width)).collect();
        let mut rows = 0;
        sheet.each_row(|_, cells| {
            surveys.iter_mut().zip(cells).for_each(|(survey, cell)| survey.add(cell, sheet.decimal));
            rows += 1;
            if rows <= SHOWN {
                preview.rows.push(cells.iter().map(|&cell| cell.into()).collect());
            }
            Ok(())
        })?;
        preview.columns = columns::describe(&surveys);
        let label = columns::assign(sheet.name, &mut preview.columns, &surveys, rows, options)?;

        let columns = preview.columns.clone();
        if options.label.is_none() {
            preview.notes.push(format!("The labels are taken from “{}”.", columns[label].name));
        }
        for (role, reason) in [(Role::Id, "an id or index"), (Role::Text, "text"), (Role::Empty, "empty")] {
            let left_out = columns.iter().filter(|column| column.role == role);
            let names: Vec<_> = left_out.map(|column| column.name.as_str()).collect();
            if !names.is_empty() {
                preview.notes.push(format!("Left out as {reason}: “{}”.", names.join("”, “")));
            }
        }
        let (file, named) = (sheet.name.into(), sheet.header.is_some());
        Ok(Self { file, columns, named, label, numeric_label: surveys[label].is_numeric() })
    }

    /// Whether `sheet` is this table without its labels, as a competition's test file is.
    pub fn lacks_label(&self, sheet: &Sheet) -> bool {
        sheet.width + 1 == self.columns.len() && self.place(sheet, self.label).is_err()
    }

    pub fn read(&self, sheet: &Sheet) -> Result<Samples> {
        let label = self.place(sheet, self.label)?;
        let wanted = (0..self.columns.len()).filter(|&index| self.columns[index].role == Role::Feature);
        let names: Vec<_> = wanted.clone().map(|index| self.columns[index].name.clone()).collect();
        let places = wanted.map(|index| self.place(sheet, index)).collect::<Result<Vec<_>>>()?;
        if places.is_empty() {
            return Err(fault(sheet.name, "has no column of numbers besides the label"));
        }
        let mut numbers = Numbers::with_capacity(sheet.most_rows().saturating_mul(places.len()))?;
        let mut labels = Labels::default();
        sheet.each_row(|offset, cells| {
            for (&place, name) in places.iter().zip(&names) {
                numbers.push(sheet.number(offset, cells[place], name)?)?;
            }
            let missing = self.numeric_label && is_gap(cells[label]);
            let text = if missing { "".into() } else { sheet.label(cells[label]) };
            let name = &self.columns[self.label].name;
            labels.push(&text).map_err(|cause| sheet.fault(offset, &format!("in “{name}”, {cause}")))
        })?;
        Ok(Samples { name: sheet.name.into(), shape: Shape::Table { columns: names }, numbers, labels })
    }

    /// Where `sheet` has column `index`: by name if both tables have a header, and otherwise by place.
    fn place(&self, sheet: &Sheet, index: usize) -> Result<usize> {
        let (name, width) = (&self.columns[index].name, self.columns.len());
        let Some(header) = sheet.header.as_ref().filter(|_| self.named) else {
            let cause = || format!("has {} columns, but {} has {width}", sheet.width, self.file);
            return (sheet.width == width).then_some(index).ok_or_else(|| fault(sheet.name, &cause()));
        };
        let same = |heading: &String| heading.eq_ignore_ascii_case(name);
        if header.get(index).is_some_and(|heading| same(heading) || heading.is_empty()) {
            return Ok(index);
        }
        let cause = || format!("has no column “{name}”, which {} has", self.file);
        header.iter().position(same).ok_or_else(|| fault(sheet.name, &cause()))
    }
}
