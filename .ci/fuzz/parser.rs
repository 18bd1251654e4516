//! Feeds any bytes to the protocol's parser.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| cinque::check_parser(input));
