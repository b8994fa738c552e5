//! A sample to the 2N angles of N qubits: a fixed front end, PCA, then scaling.

mod angles;
mod front_end;
mod pca;
pub mod product_state;

pub use angles::AngleScale;
pub use front_end::FrontEnd;
pub use pca::{Moments, Pca};

use crate::base::field::whole;

/// A tab holds the features of 12 qubits; natively there is room for more.
pub const MAX_QUBITS: usize = if cfg!(target_arch = "wasm32") { 12 } else { 16 };

settings! {
    /// How a sample becomes a state.
    pub struct EncodeSettings {
        /// The fixed transform applied before PCA.
        front_end: FrontEnd = FrontEnd::None, FrontEnd::DOMAIN;
        /// N, the number of qubits. Each takes two principal components.
        qubits: usize = 11, whole(2, MAX_QUBITS as u32);
    }
}
