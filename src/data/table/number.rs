//! Numbers as spreadsheets write them: 1234.5, 1,234.5, 1.234,5, 1 234,5, $12, 12 % or (12).

use crate::data::labels::is_missing;
use crate::data::options::Decimal;

/// What may stand before or after a number without changing it.
const SIGNS: [char; 12] = ['%', '$', '€', '£', '¥', '₹', '₩', '₽', '¢', ' ', '\u{a0}', '\u{202f}'];

impl Decimal {
    /// The number in `cell`, if it is one and fits an f32. `Auto` reads as `Point` does.
    #[inline(always)]
    pub fn parse(self, cell: &str) -> Option<f64> {
        self.parse_short(cell).or_else(|| self.parse_any(cell))
    }

    /// Most cells of large files are a few digits with at most a minus and a mark. Up to 15 digits and their
    /// power of ten are exact in an f64, so one division rounds as any correct parser does.
    #[inline(always)]
    fn parse_short(self, cell: &str) -> Option<f64> {
        const TENS: [f64; 15] =
            [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];
        let mark = if self == Self::Comma { b',' } else { b'.' };
        let is_negative = cell.starts_with('-');
        let digits = &cell.as_bytes()[usize::from(is_negative)..];
        if digits.len() > TENS.len() || !digits.last()?.is_ascii_digit() {
            return None;
        }
        let mut whole = 0_i64;
        let mut decimals = 0;
        for (place, &byte) in digits.iter().enumerate() {
            match byte {
                b'0'..=b'9' => whole = whole.wrapping_mul(10).wrapping_add((byte & 15).into()),
                _ if byte == mark && decimals == 0 => decimals = digits.len() - 1 - place,
                _ => return None,
            }
        }
        Some(whole as f64 / TENS[decimals] * [1.0, -1.0][usize::from(is_negative)])
    }

    fn parse_any(self, cell: &str) -> Option<f64> {
        if is_word(cell) {
            return None;
        }
        let plain = if self == Self::Comma { None } else { cell.parse().ok() };
        plain.or_else(|| self.parse_dressed(cell)).filter(|number: &f64| (*number as f32).is_finite())
    }

    fn parse_dressed(self, cell: &str) -> Option<f64> {
        // A date or a time would be found out below, but slowly.
        if cell.as_bytes().windows(2).any(|pair| matches!(pair, [b'0'..=b'9', b'-' | b'/' | b':'])) {
            return None;
        }
        let (mark, separator) = if self == Self::Comma { (',', '.') } else { ('.', ',') };
        let cell = cell.trim_matches(SIGNS);
        // Accountants put a negative amount in brackets.
        let bracketed = || cell.strip_prefix('(')?.strip_suffix(')');
        let unsigned = cell.strip_prefix(['-', '\u{2212}']).or_else(bracketed);
        let digits = unsigned.or(cell.strip_prefix('+')).unwrap_or(cell).trim_matches(SIGNS);
        if !digits.starts_with(|first: char| first.is_ascii_digit() || first == mark) {
            return None;
        }
        let (whole, fraction) = digits.split_once(mark).map_or((digits, None), |(a, b)| (a, Some(b)));
        let mut groups = whole.split([separator, ' ', '\u{a0}', '\u{202f}', '\'', '’']);
        let mut plain = String::with_capacity(digits.len());
        plain += groups.next()?;
        let may_group = (1..=3).contains(&plain.len()) && !plain.starts_with('0');
        for group in groups {
            if !may_group || group.len() != 3 || !group.bytes().all(|digit| digit.is_ascii_digit()) {
                return None;
            }
            plain += group;
        }
        plain.extend(fraction.into_iter().flat_map(|fraction| [".", fraction]));
        let number: f64 = plain.parse().ok()?;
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

    /// The number in a `cell` of a `column` of numbers, NaN for a gap, or else what is wrong with it.
    pub(crate) fn read(self, cell: &str, column: &str) -> Result<f64, String> {
        self.parse(cell).map_or_else(|| gap(cell, column), Ok)
    }

    /// `number` with this mark.
    pub(crate) fn write(self, number: impl ToString) -> String {
        let text = number.to_string();
        if self == Self::Comma { text.replace('.', ",") } else { text }
    }
}

/// Whether `cell` begins with a letter, as no number or quantity does.
pub fn is_word(cell: &str) -> bool {
    cell.as_bytes().first().is_some_and(u8::is_ascii_alphabetic)
}

fn gap(cell: &str, column: &str) -> Result<f64, String> {
    if is_gap(cell) {
        return Ok(f64::NAN);
    }
    let advice = if is_number(cell) {
        "use one decimal mark throughout"
    } else {
        "correct it, or leave the column out"
    };
    let shown: String = cell.chars().take(40).collect();
    Err(format!("“{shown}” in “{column}” is not a finite number: {advice}"))
}

/// Whether a cell in a column of numbers stands for a missing one. Among words, these could be categories.
pub fn is_gap(cell: &str) -> bool {
    is_missing(cell) || ["na", "n.a.", "-", "--", "–", "—", ".", "None"].contains(&cell)
}

/// Whether `cell` is a number with either decimal mark.
pub fn is_number(cell: &str) -> bool {
    Decimal::Point.parse(cell).or_else(|| Decimal::Comma.parse(cell)).is_some()
}

/// Whether a cell that is no number was still meant as one: “5 cm” or “<0.5”, but not a date, a time, an
/// address or a code such as “7f3a9c”.
pub fn is_quantity(cell: &str) -> bool {
    let rest = cell.trim_start_matches(['-', '<', '>', '~', ' ']).trim_start_matches(SIGNS);
    let unit = rest.trim_start_matches(|letter: char| letter.is_numeric() || ".,".contains(letter));
    unit.len() < rest.len()
        && !unit.trim_end_matches(['2', '3']).contains(char::is_numeric)
        && !unit.trim_start().contains([':', ' '])
}

/// The truth value that `cell` spells in words.
pub fn boolean(cell: &str) -> Option<bool> {
    let spellings = [("true", true), ("false", false), ("yes", true), ("no", false)];
    spellings.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(cell)).map(|(_, value)| value)
}
