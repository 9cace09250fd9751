//! Sets that are held as the bits of a word.

/// The places of the bits that are 1, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// Implements `&`, `|`, `^` and `-` for a set with a method `combine`, which applies a function to each pair of
/// words.
macro_rules! set_operators {
    ($set:ident<$parameter:ident: $bound:ident>) => {
        set_operators!($set<$parameter: $bound>, BitAnd, bitand, |one, other| one & other);
        set_operators!($set<$parameter: $bound>, BitOr, bitor, |one, other| one | other);
        set_operators!($set<$parameter: $bound>, BitXor, bitxor, |one, other| one ^ other);
        set_operators!($set<$parameter: $bound>, Sub, sub, |one, other| one & !other);
    };
    ($set:ident<$parameter:ident: $bound:ident>, $operator:ident, $method:ident, $word:expr) => {
        impl<$parameter: $bound> std::ops::$operator for $set<$parameter> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.combine(other, $word)
            }
        }
    };
}

pub(crate) use set_operators;
