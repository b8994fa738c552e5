//! Sweeps over settings.
