use crate::report::Report;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<Report> {
    anyhow::bail!("sweep is not built yet")
}
