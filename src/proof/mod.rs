//! Proofs of wins, and their checker.
