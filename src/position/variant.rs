//! The rule as a compile-time parameter, so that the hot path has no branch on it.

use crate::board::Color;
use crate::rules::Rule;

pub trait Variant: Send + Sync + 'static {
    const RULE: Rule;
    /// How far along a line a stone matters. Overlines and caps are decided five points away.
    const REACH: i32 = if matches!(Self::RULE, Rule::Freestyle) { 4 } else { 5 };
    const CAPS: bool = Self::RULE.has_caps();

    #[inline(always)]
    fn restricts(color: Color) -> bool {
        Self::RULE.restricts(color)
    }
}

/// The rule at this index of [`Rule::ALL`].
pub struct Fixed<const INDEX: usize>;

impl<const INDEX: usize> Variant for Fixed<INDEX> {
    const RULE: Rule = Rule::ALL[INDEX];
}

/// Evaluates `$body` with the type `$variant` standing for the run-time `$rule`.
macro_rules! with_variant {
    ($rule:expr, $variant:ident => $body:expr) => {
        with_variant!($rule, $variant, $body, Freestyle Standard Renju Caro StandardCaro)
    };
    ($rule:expr, $variant:ident, $body:expr, $($name:ident)*) => {
        match $rule {
            $($crate::rules::Rule::$name => {
                type $variant = $crate::position::Fixed<{ $crate::rules::Rule::$name as usize }>;
                $body
            })*
        }
    };
}
pub(crate) use with_variant;
