//! The Gomocup brain.

fn main() {}
