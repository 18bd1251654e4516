//! Feeds any bytes to the protocol's parser.

#![cfg_attr(not(test), no_main)]
// The brain is a program, so its modules are compiled in here, and not all of each is used.
#![allow(dead_code)]

#[path = "../../src/bin/pbrain-cinque"]
mod brain {
    pub mod command;
    pub mod fuzzing;
    pub mod output;
    pub mod parser;
    pub mod settings;
    pub mod stones;
    pub mod supply;
    pub mod voice;
    pub mod yixin;
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| brain::fuzzing::check_parser(input));
