//! What can go wrong in the engine.

use bytesize::ByteSize;

use super::{Kernel, Level, MAX_COORDINATE, MAX_GENERATION_BITS};

/// Why the engine could not do something. Every pattern that existed before is still good.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The live patterns do not fit in the memory budget.
    #[error("the pattern does not fit in the memory budget of {}", ByteSize(*budget as u64))]
    OutOfMemory {
        /// The budget, in bytes.
        budget: usize,
    },
    /// The pattern would reach past the edge of the coordinates.
    #[error("the pattern passes the limit of 2^{} cells across", Level::MAX.get())]
    TooWide,
    /// The pattern is too wide for the flat arrays that run its rule.
    #[error("the pattern passes the limit of 2^{} cells across for a long-range rule", Level::MAX_FLAT.get() - 1)]
    TooWideForLongRange,
    /// The cells are too far apart to be listed, or to be built from a list.
    #[error("the pattern passes the limit of 2^{} cells across for a list of cells", MAX_COORDINATE.ilog2())]
    TooWideToList,
    /// The generation count would pass its limit.
    #[error("the generation passes the limit of 2^{MAX_GENERATION_BITS}")]
    TooLong,
    /// The work was stopped on request.
    #[error("cancelled")]
    Cancelled,
    /// The processor lacks the instructions of the kernel that was asked for.
    #[error("this processor cannot run the {0} kernel")]
    KernelUnavailable(Kernel),
    /// A cell was to get a state that its rule lacks.
    #[error("there is no state {state}: the rule has {states} states")]
    NoSuchState {
        /// The state that was asked for.
        state: u8,
        /// How many the rule has.
        states: u16,
    },
    /// Two patterns were to be combined, but live in different universes.
    #[error("the patterns belong to different universes")]
    ForeignPattern,
}
