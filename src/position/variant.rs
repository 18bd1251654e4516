//! What the hot path must know of a rule at compile time. The rest is in tables, so rules that
//! differ only there share their code.

use crate::board::Color;

pub trait Variant: Send + Sync + 'static {
    const FOULS: bool = false;
    const CAPS: bool = false;

    #[inline(always)]
    fn restricts(color: Color) -> bool {
        Self::FOULS && color == Color::Black
    }
}

/// Freestyle and standard.
pub struct Gomoku;
pub struct Renju;
/// Caro and standard caro.
pub struct Caro;

impl Variant for Gomoku {}

impl Variant for Renju {
    const FOULS: bool = true;
}

impl Variant for Caro {
    const CAPS: bool = true;
}

/// Evaluates `$body` with the type `$variant` standing for the run-time `$rule`.
macro_rules! with_variant {
    ($rule:expr, $variant:ident => $body:expr) => {
        with_variant!($rule, $variant, $body, Gomoku: Freestyle Standard, Renju: Renju, Caro: Caro StandardCaro)
    };
    ($rule:expr, $variant:ident, $body:expr, $($kind:ident: $($name:ident)+),*) => {
        match $rule {
            $($($crate::rules::Rule::$name)|+ => {
                type $variant = $crate::position::$kind;
                $body
            })*
        }
    };
}
pub(crate) use with_variant;
