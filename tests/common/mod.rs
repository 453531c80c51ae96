//! What the test programs share: an oracle that uses nothing of the library, and published data.
#![allow(dead_code)] // Each test program uses its own part.

pub mod oracle;
pub mod published;

/// The 32-bit FNV-1a hash, to pin a long text. Unlike std's hash, it is the same for ever.
pub fn digest(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
