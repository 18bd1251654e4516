//! Runs wasm-bindgen: `glue FOLDER MODULE...`.
//!
//! Its own command must be installed at the very version that the modules were built with. As a
//! library, it shares their lock file.

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let folder = arguments.next().context("usage: glue FOLDER MODULE...")?;
    // A profiler needs the functions' names, and a visitor does not.
    let drops_names = std::env::var_os("CINQUE_KEEP_NAMES").is_none();
    arguments.try_for_each(|module| {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(false);
        bindgen.remove_name_section(drops_names).remove_producers_section(true).generate(&folder)
    })
}
