//! Compressed files, and the limit on what they unpack to.

use crate::error::{Error, limit};

/// The most that one file may unpack to. It is the format's limit for a `.shp` and its `.dbf`.
const MAX_BYTES: u64 = 4 << 30;
/// Any file may unpack to `FREE_BYTES`, and a larger one to `MAX_GROWTH` times its size. A `.dbf`
/// of blanks compresses far more than that, but the `.shp` beside it hardly compresses at all.
const FREE_BYTES: u64 = 64 << 20;
const MAX_GROWTH: u64 = 200;

pub fn max_unpacked_bytes(packed: &[u8]) -> u64 {
    (MAX_GROWTH * packed.len() as u64).clamp(FREE_BYTES, MAX_BYTES)
}

/// The same for a file that is unpacked a part at a time, and so may be of any size.
pub fn max_expanded_bytes(packed: &[u8]) -> usize {
    packed.len().saturating_mul(MAX_GROWTH as usize).max(FREE_BYTES as usize)
}

pub fn too_large(packed: &[u8]) -> Error {
    limit!(
        "an archive of this size may unpack to at most {} MiB; if it is sound, unpack it first",
        max_unpacked_bytes(packed) >> 20
    )
}

/// The content of a gzip file. Any other bytes are given back as they are.
#[cfg(feature = "gzip")]
pub fn gunzip(bytes: Vec<u8>) -> crate::error::Result<Vec<u8>> {
    use crate::error::{ensure, malformed};
    use std::io::Read;

    if !bytes.starts_with(b"\x1f\x8b\x08") {
        return Ok(bytes);
    }
    let (allowed, mut content) = (max_unpacked_bytes(&bytes), Vec::new());
    flate2::bufread::MultiGzDecoder::new(&bytes[..])
        .take(allowed + 1)
        .read_to_end(&mut content)
        .map_err(|cause| malformed!("this gzip file is damaged or cut short: {cause}"))?;
    ensure!(content.len() as u64 <= allowed, too_large(&bytes));
    Ok(content)
}

#[cfg(not(feature = "gzip"))]
pub fn gunzip(bytes: Vec<u8>) -> crate::error::Result<Vec<u8>> {
    Ok(bytes)
}
