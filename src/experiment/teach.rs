//! Teaching new classes.
