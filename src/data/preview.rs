//! How data files were understood, for the user to check.

use serde::Serialize;

#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Preview {
    /// A table's columns and its first rows.
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<String>>,
    /// Everything that was guessed, skipped or changed.
    pub notes: Vec<String>,
    /// Whether the test samples were picked by the seed.
    pub split: bool,
    pub classes: Vec<Class>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Class {
    pub name: String,
    pub train_count: usize,
    pub test_count: usize,
    /// The index of its first sample.
    pub example: usize,
}

choices! {
    pub enum Role {
        Feature = "feature",
        Label = "label",
        /// Left out: it numbers the rows.
        Id = "id",
        /// Left out: it holds words.
        Text = "text",
        /// Left out: it holds nothing.
        Empty = "empty",
        /// Left out as asked.
        Ignored = "ignored",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Column {
    pub name: String,
    pub role: Role,
}
