//! Named starting points for settings.

use super::Settings;
use crate::readout::{Optimiser, ReadoutSettings};

choices! {
    pub enum Preset {
        /// The paper's model, trained as the paper trains it.
        Paper = "paper",
        /// The paper's model, trained with Adam in a fraction of the epochs.
        Fast = "fast",
    }
}

impl Preset {
    pub fn settings(self) -> Settings {
        let paper = Settings::default();
        match self {
            Self::Paper => paper,
            Self::Fast => {
                let readout =
                    ReadoutSettings { optimiser: Optimiser::Adam, rate: 0.003, epochs: 15, ..paper.readout };
                Settings { readout, ..paper }
            }
        }
    }
}
