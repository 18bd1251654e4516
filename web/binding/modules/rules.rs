//! The module of the rules alone. All of it is in the library, which the engine's module has too.

use cinque_binding as _;
