//! Sets of squares as machine words, one bit a square.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

pub trait Bits:
    Copy
    + Eq
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const EMPTY: Self;

    fn only(square: usize) -> Self;
    fn count(self) -> u32;
    fn pop(&mut self) -> Option<usize>;

    fn of(squares: impl Iterator<Item = usize>) -> Self {
        squares.fold(Self::EMPTY, |set, square| set | Self::only(square))
    }

    #[inline(always)]
    fn squares(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop())
    }
}

macro_rules! implement_bits {
    ($word:ty) => {
        impl Bits for $word {
            const EMPTY: Self = 0;

            #[inline(always)]
            fn only(square: usize) -> Self {
                1 << square
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn pop(&mut self) -> Option<usize> {
                (*self != 0).then(|| {
                    let square = self.trailing_zeros() as usize;
                    *self &= *self - 1;
                    square
                })
            }
        }
    };
}

implement_bits!(u64);
implement_bits!(u128);

/// One set for each square of the white king, side by side, so that operations compile to vector
/// instructions.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Lanes<B, const N: usize>(pub [B; N]);

impl<B: Bits, const N: usize> Lanes<B, N> {
    pub const EMPTY: Self = Lanes([B::EMPTY; N]);

    #[inline(always)]
    pub fn all(set: B) -> Self {
        Lanes([set; N])
    }

    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(B, B) -> B) -> Self {
        for lane in 0..N {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(B) -> B) -> Self {
        self.zip(self, |set, _| change(set))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(B::EMPTY, |all, set| all | set) == B::EMPTY
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl<B: Bits, const N: usize> BitOr for Lanes<B, N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<B: Bits, const N: usize> BitAnd for Lanes<B, N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}
