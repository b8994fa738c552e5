//! `bind MODULE FOLDER [--keep-names]`: writes a module's JavaScript binding.
//! This is all that the build needs of wasm-bindgen-cli, which takes minutes to compile.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, flags @ ..] = &arguments[..] else {
        bail!("usage: bind MODULE FOLDER [--keep-names]");
    };
    let strip = flags != ["--keep-names"];
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(strip)
        .remove_producers_section(strip)
        .out_name("core")
        .generate(folder)
}
