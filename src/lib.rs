//! Quantum reservoir computing with a simulated time crystal.
//!
//! Data flows through the modules in this order: [`data`], [`encode`], [`reservoir`], [`measure`],
//! [`readout`]. [`network`] analyses the reservoir, [`experiment`] ties the stages together, and
//! [`base`] holds what all of them use.

#[macro_use]
pub mod base;

pub mod data;
pub mod encode;
pub mod experiment;
pub mod measure;
pub mod network;
pub mod readout;
pub mod reservoir;

#[cfg(target_arch = "wasm32")]
mod wasm;

pub use base::error::{Error, Result};
