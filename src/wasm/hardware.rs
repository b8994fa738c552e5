//! Bindings: hardware.
