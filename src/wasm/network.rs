//! Bindings: network.
