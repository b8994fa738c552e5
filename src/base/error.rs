//! Refusals, worded for the person who will read them.

/// Why a request was refused. The message names the cause.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Settings(String),
    #[error("{0}")]
    Data(String),
    #[error("cannot open the model: {0}")]
    Model(String),
    #[error("this needs about {needed} MB of memory, and {available} MB are available: {advice}")]
    Memory { needed: u64, available: u64, advice: String },
    #[error("training diverged in epoch {epoch}: lower the rate")]
    Diverged { epoch: usize },
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// Refuses work of `needed` bytes that does not fit in `available` bytes.
    pub fn check_memory(needed: u64, available: u64, advice: &str) -> Result<()> {
        if needed <= available {
            return Ok(());
        }
        let (needed, available) = (needed.div_ceil(1_000_000), available / 1_000_000);
        Err(Self::Memory { needed, available, advice: advice.into() })
    }
}
