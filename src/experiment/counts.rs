//! Measured counts.
