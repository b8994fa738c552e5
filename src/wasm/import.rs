//! Bindings: import.
