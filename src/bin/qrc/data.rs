//! `--data`: the dataset that a command works on.

use std::path::PathBuf;

use anyhow::Result;
use quantum_reservoir::data::{Dataset, idx};
use quantum_reservoir::experiment::Lab;

use crate::files;

macro_rules! mnist {
    ($($name:literal),*) => { [$(($name, include_bytes!(concat!("../../../assets/mnist/", $name)) as &[u8])),*] };
}

/// MNIST is part of the program, so that it works from any folder.
const MNIST: [idx::File; 4] = mnist!(
    "train-images-idx3-ubyte.gz",
    "train-labels-idx1-ubyte.gz",
    "t10k-images-idx3-ubyte.gz",
    "t10k-labels-idx1-ubyte.gz"
);

#[derive(clap::Args)]
pub struct DataArgs {
    /// A folder with four IDX files named as MNIST's are [default: MNIST]
    #[arg(long, value_name = "PATH")]
    data: Option<PathBuf>,
}

impl DataArgs {
    pub fn dataset(&self) -> Result<Dataset> {
        let Some(folder) = &self.data else { return Ok(idx::dataset(MNIST)?) };
        let contents =
            MNIST.iter().map(|(name, _)| files::read(&folder.join(name))).collect::<Result<Vec<_>>>()?;
        Ok(idx::dataset(std::array::from_fn(|i| (MNIST[i].0, contents[i].as_slice())))?)
    }

    /// A lab on the dataset that may use the memory now free.
    pub fn lab(&self) -> Result<Lab> {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let limit = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
        Ok(Lab::new(self.dataset()?, system.available_memory().min(limit)))
    }
}
