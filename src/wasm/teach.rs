//! Bindings: teach.
