//! Bindings: sweep.
