use crate::report::Report;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<Report> {
    anyhow::bail!("network is not built yet")
}
