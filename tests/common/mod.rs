//! What the test programs share: an oracle that uses nothing of the library, and published data.
#![allow(dead_code)] // Each test program uses its own part.

pub mod oracle;
pub mod published;
