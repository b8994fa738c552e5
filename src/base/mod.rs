//! What every stage uses, and that knows nothing of any stage.

#[macro_use]
pub mod field;

pub mod crew;
pub mod error;
pub mod maths;
pub mod matrix;
pub mod order;
pub mod random;
pub mod simd;
