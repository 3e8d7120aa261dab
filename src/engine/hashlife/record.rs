//! How a square is written down: a header word, and then either four quarters or a leaf's cells.

/// The place of a record in the arena, in units.
pub(super) type Id = u32;

/// Empty space, of any level. The arena starts with zeros, which read as its quarters or cells.
pub(super) const EMPTY: Id = 0;

/// The arena is counted in units of this many words. A branch takes one.
pub(super) const UNIT_WORDS: usize = 3;

pub(super) const UNIT_BYTES: usize = UNIT_WORDS * size_of::<u64>();

pub(super) type Unit = [u64; UNIT_WORDS];

/// The first word of a record. A unit that was never filled has 0.
#[derive(Clone, Copy)]
pub(super) struct Header(pub(super) u64);

impl Header {
    pub(super) const BRANCH: u64 = 1 << 40;
    const LEAF: u64 = 1 << 41;
    /// A thread is working out this branch's result.
    pub(super) const BUSY: u64 = 1 << 42;
    /// Its result has been needed again since the last collection.
    pub(super) const REUSED: u64 = 1 << 43;

    /// A leaf keeps its hash, which takes a while to work out.
    pub(super) fn of_leaf(hash: u32) -> Self {
        Self(Self::LEAF | u64::from(hash))
    }

    /// A branch whose middle is `result` after 2^`exponent` generations.
    pub(super) fn with_result(result: Id, exponent: u32) -> Self {
        Self(Self::BRANCH | u64::from(exponent + 1) << 32 | u64::from(result))
    }

    pub(super) fn has(self, flag: u64) -> bool {
        self.0 & flag != 0
    }

    pub(super) fn is_leaf(self) -> bool {
        self.has(Self::LEAF)
    }

    /// The result and its exponent, if one is known.
    pub(super) fn result(self) -> Option<(Id, u32)> {
        let exponent = u32::from((self.0 >> 32) as u8).checked_sub(1)?;
        Some((self.0 as Id, exponent))
    }
}

pub(super) fn pack([nw, ne, sw, se]: [Id; 4]) -> [u64; 2] {
    [u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32]
}

pub(super) fn unpack([north, south]: [u64; 2]) -> [Id; 4] {
    [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id]
}

/// Hashes an even number of words. The products do not wait for each other.
#[inline]
pub(super) fn hash(words: &[u64]) -> u32 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let (mut sum, mut salt) = (0u64, ODD);
    for &[first, second] in words.as_chunks().0 {
        let product = u128::from(first ^ salt) * u128::from(second ^ salt.rotate_left(29));
        sum = sum.wrapping_add(product as u64 ^ (product >> 64) as u64);
        salt = salt.wrapping_add(ODD);
    }
    (sum.wrapping_mul(ODD) >> 32) as u32
}
