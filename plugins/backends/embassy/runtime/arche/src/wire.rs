//! Signals in the bytes of a frame, and the checksums that a model can name.

use core::fmt;

/// Why a frame gave no message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecodeError {
    /// The frame ends before the message does.
    TooShort,
    /// A checksum is wrong. Only code that was generated with `--defensive` says so.
    Damaged,
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooShort => "the frame is too short for its message",
            Self::Damaged => "a checksum is wrong",
        })
    }
}

impl core::error::Error for DecodeError {}

/// The id of a classic or CAN FD frame with 11 bits. Any higher bits are dropped.
pub const fn standard_id(bits: u16) -> embedded_can::Id {
    embedded_can::Id::Standard(match embedded_can::StandardId::new(bits & 0x7FF) {
        Some(id) => id,
        None => embedded_can::StandardId::MAX,
    })
}

/// The same with 29 bits.
pub const fn extended_id(bits: u32) -> embedded_can::Id {
    embedded_can::Id::Extended(match embedded_can::ExtendedId::new(bits & 0x1FFF_FFFF) {
        Some(id) => id,
        None => embedded_can::ExtendedId::MAX,
    })
}

/// The bits of an id of either kind.
pub fn id_bits(id: embedded_can::Id) -> u32 {
    match id {
        embedded_can::Id::Standard(id) => id.as_raw().into(),
        embedded_can::Id::Extended(id) => id.as_raw(),
    }
}

/// Where one scalar lies in a frame. Bits beyond the frame's end read as zero, and are not written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signal {
    start: u32,
    bits: u32,
    is_big_endian: bool,
}

/// `start` is its lowest bit, as in a DBC file.
pub const fn little(start: u32, bits: u32) -> Signal {
    Signal { start, bits, is_big_endian: false }
}

/// `start` is its highest bit, as in a DBC file.
pub const fn big(start: u32, bits: u32) -> Signal {
    Signal { start, bits, is_big_endian: true }
}

/// The bits of a signal that lie in one byte.
struct Slice {
    byte: usize,
    shift: u32,
    /// Of as many lowest bits as it has.
    mask: u8,
    /// How many of the signal's bits lie below it.
    below: u32,
}

impl Signal {
    /// The one that many places on, in a row of its like.
    pub const fn nth(self, index: usize) -> Self {
        Self { start: self.start.wrapping_add(self.bits.wrapping_mul(index as u32)), ..self }
    }

    pub fn get(self, data: &[u8]) -> u64 {
        self.slices().fold(0, |raw, slice| {
            let byte = data.get(slice.byte).copied().unwrap_or(0);
            raw | u64::from(byte.wrapping_shr(slice.shift) & slice.mask).wrapping_shl(slice.below)
        })
    }

    /// In two's complement.
    pub fn get_signed(self, data: &[u8]) -> i64 {
        let spare = u64::BITS.wrapping_sub(self.bits);
        self.get(data).wrapping_shl(spare).cast_signed().wrapping_shr(spare)
    }

    /// Takes the lowest bits of `raw`, and leaves the frame's other bits alone.
    pub fn put(self, data: &mut [u8], raw: u64) {
        for slice in self.slices() {
            if let Some(byte) = data.get_mut(slice.byte) {
                let own = raw.wrapping_shr(slice.below) as u8 & slice.mask;
                *byte = (*byte & !slice.mask.wrapping_shl(slice.shift)) | own.wrapping_shl(slice.shift);
            }
        }
    }

    /// Whether the frame has the lowest bits of `raw` there.
    pub fn holds(self, data: &[u8], raw: u64) -> bool {
        (self.get(data) ^ raw).wrapping_shl(u64::BITS.wrapping_sub(self.bits)) == 0
    }

    /// The first `N` bytes of the frame, with its own bits as zeros.
    pub fn blanked<const N: usize>(self, data: &[u8]) -> [u8; N] {
        let mut bytes = [0; N];
        bytes.iter_mut().zip(data).for_each(|(to, from)| *to = *from);
        self.put(&mut bytes, 0);
        bytes
    }

    /// What a checksum here covers: the frame's bytes with its own bits as zeros, less those that are all its own.
    pub fn others(self, data: &[u8]) -> impl Iterator<Item = u8> {
        data.iter().enumerate().filter_map(move |(index, byte)| {
            let own = self.slices().find(|slice| slice.byte == index);
            let mask = own.map_or(0, |slice| slice.mask.wrapping_shl(slice.shift));
            (mask != u8::MAX).then_some(byte & !mask)
        })
    }

    /// From its lowest bits up.
    fn slices(self) -> impl Iterator<Item = Slice> {
        let mut done = 0;
        core::iter::from_fn(move || {
            let left = self.bits.checked_sub(done).filter(|left| *left > 0)?;
            // A big-endian signal runs from its highest bit down each byte, and on into the top of the next.
            let at = if self.is_big_endian {
                (self.start ^ 7).wrapping_add(left).wrapping_sub(1) ^ 7
            } else {
                self.start.wrapping_add(done)
            };
            let bits = left.min(8_u32.wrapping_sub(at % 8));
            let mask = u8::MAX.wrapping_shr(8_u32.wrapping_sub(bits));
            let slice = Slice { byte: (at / 8) as usize, shift: at % 8, mask, below: done };
            done = done.wrapping_add(bits);
            Some(slice)
        })
    }
}

/// For a counter that runs through `cycle`.
pub fn next_count(count: u64, cycle: core::ops::RangeInclusive<u64>) -> u64 {
    if (*cycle.start()..*cycle.end()).contains(&count) { count.wrapping_add(1) } else { *cycle.start() }
}

/// The bytes that a checksum takes of one of a list of data ids: the second only if it is not zero.
pub fn listed_id(id: u16) -> impl Iterator<Item = u8> {
    id.to_le_bytes().into_iter().take(if id > 0xFF { 2 } else { 1 })
}

// Each of these gives a checksum's register after one more byte.

pub fn xor8(sum: u32, byte: u8) -> u32 {
    sum ^ u32::from(byte)
}

pub fn sum8(sum: u32, byte: u8) -> u32 {
    sum.wrapping_add(byte.into()) & 0xFF
}

pub fn crc8_j1850(sum: u32, byte: u8) -> u32 {
    highest_bit_first(sum ^ u32::from(byte), 0x1D, 0x80)
}

pub fn crc8_autosar(sum: u32, byte: u8) -> u32 {
    highest_bit_first(sum ^ u32::from(byte), 0x2F, 0x80)
}

pub fn crc16_ccitt(sum: u32, byte: u8) -> u32 {
    highest_bit_first(sum ^ (u32::from(byte) << 8), 0x1021, 0x8000)
}

pub fn crc32(sum: u32, byte: u8) -> u32 {
    (0..8).fold(sum ^ u32::from(byte), |crc, _| if crc & 1 == 0 { crc >> 1 } else { (crc >> 1) ^ 0xEDB8_8320 })
}

/// `top` is the register's highest bit.
fn highest_bit_first(sum: u32, polynomial: u32, top: u32) -> u32 {
    (0..8).fold(sum, |crc, _| if crc & top == 0 { crc << 1 } else { ((crc ^ top) << 1) ^ polynomial })
}
