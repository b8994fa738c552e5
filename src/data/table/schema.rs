//! How a table was read. It is fitted once, kept in the model, and applied to every later row.

use serde::{Deserialize, Serialize};

use super::number::boolean;
use crate::Error;
use crate::data::labels::is_missing;
use crate::data::options::Decimal;
use crate::data::{spelling, unnamed};

/// The columns of a training table, and how their cells become numbers.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Schema {
    /// Every column, in the order of the file.
    pub fields: Vec<TableField>,
    /// Whether a header named them.
    pub header: bool,
    /// The decimal mark, or `Auto` if no number showed one.
    pub decimal: Decimal,
    /// What parted the cells, if the table was text.
    pub separator: Option<char>,
}

/// One column of a training table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TableField {
    /// Its heading, or else its place.
    pub name: String,
    /// What its cells become.
    pub kind: Kind,
    /// The categories, if that is its kind. The first of a tick box is blank.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub categories: Vec<String>,
}

choices! {
    /// What a column's cells become. A missing value, or a category that was not trained on, is NaN.
    pub enum Kind {
        /// One number.
        Number = "number",
        /// 1 for true or yes, and 0 for false or no.
        Boolean = "boolean",
        /// For each category, 1 if the cell names it and otherwise 0. Of just two, only the second has a number.
        Category = "category",
        /// What is to be predicted.
        Target = "target",
        /// Nothing.
        Unused = "unused",
    }
}

impl Schema {
    /// For a model that keeps no schema: `columns` of numbers. Those that are named after places stand there.
    pub fn of_numbers(columns: &[String]) -> Self {
        let place = |name: &String| name.strip_prefix("column ")?.parse::<u16>().ok()?.checked_sub(1);
        let places: Option<Vec<_>> = columns.iter().map(place).collect();
        let places = places.filter(|places| places.is_sorted_by(|a, b| a < b));
        let fields = match &places {
            Some(places) => {
                let kind =
                    |place| if places.binary_search(&place).is_ok() { Kind::Number } else { Kind::Unused };
                let field = |place: u16| TableField::new(unnamed(place.into()), kind(place));
                (0..=places.last().copied().unwrap_or(0)).map(field).collect()
            }
            None => columns.iter().map(|name| TableField::new(name.clone(), Kind::Number)).collect(),
        };
        Self { fields, header: places.is_none(), decimal: Decimal::Auto, separator: None }
    }

    /// The columns that are learnt from.
    pub fn inputs(&self) -> impl Iterator<Item = &TableField> + Clone {
        self.fields.iter().filter(|field| field.is_input())
    }

    /// The column that is to be predicted.
    pub fn target(&self) -> Option<&TableField> {
        self.fields.iter().find(|field| field.kind == Kind::Target)
    }

    /// The name of each number that a row becomes, such as `age` or `island=Dream`.
    pub fn feature_names(&self) -> Vec<String> {
        let names = |field: &TableField| match field.kind {
            Kind::Category => field.indicated().iter().map(|name| format!("{}={name}", field.name)).collect(),
            _ => vec![field.name.clone()],
        };
        self.inputs().flat_map(names).collect()
    }

    /// The sample for one typed cell of each of the [inputs](Self::inputs).
    pub fn sample(&self, cells: &[impl AsRef<str>]) -> Result<Vec<f32>, Error> {
        let count = self.inputs().count();
        if cells.len() != count {
            return Err(Error::Data(format!("this model takes {count} values, not {}", cells.len())));
        }
        let mut sample = Vec::new();
        for (field, cell) in self.inputs().zip(cells) {
            let cell = cell.as_ref().trim();
            let decimal = Decimal::shown_by(cell).unwrap_or(self.decimal);
            field.encode(cell, decimal, &mut sample).map_err(Error::Data)?;
        }
        Ok(sample)
    }

    /// Whether a line of `cells` is a header, where the names or the categories show it.
    pub(super) fn is_header(&self, cells: &[String]) -> Option<bool> {
        let has = |name: &String| cells.iter().any(|cell| cell.eq_ignore_ascii_case(name));
        if self.header && self.inputs().all(|field| has(&field.name)) {
            return Some(true);
        }
        let has_value = |field: &TableField| match field.kind {
            Kind::Boolean => cells.iter().any(|cell| boolean(cell).is_some()),
            _ => field.categories.iter().any(has),
        };
        let has_names = self.inputs().any(|field| has(&field.name));
        (!has_names && self.inputs().any(has_value)).then_some(false)
    }
}

impl TableField {
    pub(super) fn new(name: String, kind: Kind) -> Self {
        Self { name, kind, categories: Vec::new() }
    }

    pub(super) fn is_input(&self) -> bool {
        !matches!(self.kind, Kind::Target | Kind::Unused)
    }

    /// The categories that have a number of their own.
    fn indicated(&self) -> &[String] {
        &self.categories[usize::from(self.categories.len() == 2)..]
    }

    /// Adds the numbers of `cell` to `sample`, and tells whether they are known.
    pub(super) fn encode(&self, cell: &str, decimal: Decimal, sample: &mut Vec<f32>) -> Result<bool, String> {
        let number = match self.kind {
            Kind::Category => return Ok(self.indicate(cell, decimal, sample)),
            Kind::Boolean => {
                boolean(cell).map_or_else(|| decimal.read(cell, &self.name), |b| Ok(b.into()))?
            }
            _ => decimal.read(cell, &self.name)?,
        };
        sample.push(number as f32);
        Ok(!number.is_nan())
    }

    /// A category is matched exactly or, failing that, in another spelling of its letters or its number.
    fn indicate(&self, cell: &str, decimal: Decimal, sample: &mut Vec<f32>) -> bool {
        let is_alike = |name: &&String| {
            spelling::are_alike(name, cell)
                || decimal.parse(cell).is_some_and(|number| name.parse() == Ok(number))
        };
        let alike = || self.categories.iter().filter(|_| !is_missing(cell)).find(is_alike);
        let is_blank = |name: &str| name.is_empty() && (is_missing(cell) || boolean(cell) == Some(false));
        // Most names differ in their last byte, which is far quicker to compare.
        let is_same = |name: &&String| name.as_bytes().last() == cell.as_bytes().last() && *name == cell;
        let found = self.categories.iter().find(is_same);
        let found = found.or_else(alike).or_else(|| self.categories.iter().find(|name| is_blank(name)));
        let indicator = |name: &String| found.map_or(f32::NAN, |found| f32::from(std::ptr::eq(found, name)));
        sample.extend(self.indicated().iter().map(indicator));
        found.is_some()
    }
}
