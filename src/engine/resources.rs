//! The memory and threads that an engine may use.

pub const MEGABYTE: usize = 1 << 20;

/// The memory and threads that an engine may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    /// The size of the table. The search for long wins takes up to as much again, and 32 MiB at most.
    pub table_bytes: usize,
    /// The threads that search, the caller's included.
    pub threads: usize,
}

impl Resources {
    /// More are never started.
    pub const MAX_THREADS: usize = 256;
    /// A generous bound on what each thread needs beside the table.
    pub const THREAD_BYTES: usize = 2 * MEGABYTE;
    /// The stack to reserve for a thread that searches. Little of it is ever touched.
    pub const STACK_BYTES: usize = 8 * MEGABYTE;
    const MOST_PROVER_BYTES: usize = 32 * MEGABYTE;

    /// What the prover may use beside the table.
    pub(super) fn prover_bytes(self) -> usize {
        self.table_bytes.min(Self::MOST_PROVER_BYTES)
    }

    /// The largest table that leaves the prover its part of `bytes`.
    pub fn table_within(bytes: usize) -> usize {
        bytes - (bytes / 2).min(Self::MOST_PROVER_BYTES)
    }
}

impl Default for Resources {
    fn default() -> Self {
        Self { table_bytes: 16 * MEGABYTE, threads: 1 }
    }
}
