//! The search for proofs.
