//! Refusals that begin with the name of the file.

use std::io::ErrorKind;

use super::{MAX_BYTES, MAX_WIDTH};
use crate::{Error, Result};

pub fn fault(name: &str, cause: &str) -> Error {
    Error::Data(format!("{name} {cause}"))
}

pub fn damaged(name: &str, error: &std::io::Error) -> Error {
    match error.kind() {
        ErrorKind::UnexpectedEof => fault(name, "is cut short"),
        ErrorKind::OutOfMemory => fault(name, "does not fit in memory"),
        _ => fault(name, &format!("is damaged: {error}")),
    }
}

pub fn too_large(what: &str) -> Error {
    Error::Data(format!("{what} is larger than the limit of {} MB, unpacked", MAX_BYTES / 1_000_000))
}

pub fn check_width(name: &str, width: usize) -> Result<()> {
    if width > MAX_WIDTH {
        return Err(fault(name, &format!("has {width} numbers in a sample, and the limit is {MAX_WIDTH}")));
    }
    Ok(())
}
