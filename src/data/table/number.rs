//! Numbers as spreadsheets write them: 1234.5, 1,234.5, 1.234,5 or 1 234,5.

use crate::data::labels::is_missing;
use crate::data::options::Decimal;

impl Decimal {
    /// The number in `cell`, if it is one and fits an f32.
    #[inline]
    pub fn parse(self, cell: &str) -> Option<f64> {
        // Most cells of most large files are grey levels.
        if cell.len() <= 3
            && let Ok(whole) = cell.parse::<u8>()
        {
            return Some(whole.into());
        }
        let plain = if self == Self::Comma { None } else { cell.parse().ok() };
        plain.or_else(|| self.parse_dressed(cell)).filter(|number: &f64| (*number as f32).is_finite())
    }

    fn parse_dressed(self, cell: &str) -> Option<f64> {
        let (mark, separator) = if self == Self::Comma { (',', '.') } else { ('.', ',') };
        let unsigned = cell.strip_prefix(['-', '\u{2212}']);
        let digits = unsigned.unwrap_or(cell);
        let (whole, fraction) = digits.split_once(mark).map_or((digits, None), |(a, b)| (a, Some(b)));
        let mut groups = whole.split([separator, ' ', '\u{a0}', '\u{202f}', '\'', '’']);
        let mut plain = String::from(groups.next()?);
        let may_group = (1..=3).contains(&plain.len()) && !plain.starts_with(['0', '-']);
        for group in groups {
            if !may_group || group.len() != 3 || !group.bytes().all(|digit| digit.is_ascii_digit()) {
                return None;
            }
            plain += group;
        }
        plain.extend(fraction.into_iter().flat_map(|fraction| [".", fraction]));
        let number: f64 = plain.parse().ok().filter(|_| !plain.starts_with('-'))?;
        Some(if unsigned.is_some() { -number } else { number })
    }

    /// The only mark with which `cell` is a number, if there is just one.
    pub fn shown_by(cell: &str) -> Option<Self> {
        match (Self::Point.parse(cell), Self::Comma.parse(cell)) {
            (Some(_), None) => Some(Self::Point),
            (None, Some(_)) => Some(Self::Comma),
            _ => None,
        }
    }
}

/// Whether a cell in a column of numbers stands for a missing one.
pub fn is_gap(cell: &str) -> bool {
    is_missing(cell) || ["NA", "na", "?", "-", "None"].contains(&cell)
}

pub fn is_number(cell: &str) -> bool {
    Decimal::Point.parse(cell).or_else(|| Decimal::Comma.parse(cell)).is_some()
}

/// Whether a cell that is no number was still meant as one: “5 cm”, “$3” or “(2.5)”, but not a date,
/// a time or a code such as “7f3a9c”.
pub fn is_quantity(cell: &str) -> bool {
    let rest = cell.trim_start_matches(['(', '-', '$', '€', '£', '¥', '<', '>', '~', ' ']);
    let unit = rest.trim_start_matches(|letter: char| letter.is_numeric() || ".,".contains(letter));
    unit.len() < rest.len()
        && !unit.trim_end_matches(['2', '3']).contains(char::is_numeric)
        && !unit.contains(':')
}
