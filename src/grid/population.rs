//! Numbers of cells, however large.

use std::fmt;

use ethnum::U256;
use serde::{Serialize, Serializer, ser::Error};
use serde_json::Number;

/// An exact number of cells. The whole plane has 2^242, which no built-in integer can hold.
///
/// It prints every digit, and compares with a `u64`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Population(U256);

impl Population {
    /// The number, if it fits.
    pub fn to_u128(self) -> Option<u128> {
        self.0.try_into().ok()
    }

    /// The number, rounded.
    pub fn to_f64(self) -> f64 {
        self.0.as_f64()
    }

    pub(crate) fn to_u64(self) -> Option<u64> {
        self.0.try_into().ok()
    }

    pub(crate) fn sum(parts: impl Iterator<Item = Self>) -> Self {
        Self(parts.map(|part| part.0).sum())
    }

    pub(crate) fn parse(digits: &str) -> Option<Self> {
        digits.parse().ok().map(Self)
    }
}

impl From<u64> for Population {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl PartialEq<u64> for Population {
    fn eq(&self, count: &u64) -> bool {
        self.to_u64() == Some(*count)
    }
}

impl fmt::Display for Population {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Population {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// JSON gets every digit, however many there are.
impl Serialize for Population {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_u128() {
            Some(count) => serializer.serialize_u128(count),
            None => {
                self.to_string().parse::<Number>().map_err(S::Error::custom)?.serialize(serializer)
            }
        }
    }
}
