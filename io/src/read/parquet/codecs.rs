//! The compression of pages.

use crate::error::{Error, ErrorKind, Result, ensure};
use crate::parquet::codec::{BROTLI, GZIP, LZ4, LZ4_RAW, SNAPPY, UNCOMPRESSED, ZSTD};
use std::io::Read;

/// Appends the `size` bytes that `packed` stands for.
pub fn unpack(codec: i64, packed: &[u8], size: usize, out: &mut Vec<u8>) -> Result<()> {
    let start = out.len();
    out.resize(start + size, 0);
    let room = &mut out[start..];
    let length = match codec {
        _ if size == 0 => Some(0),
        UNCOMPRESSED => fill(packed, room),
        SNAPPY => snap::raw::Decoder::new().decompress(packed, room).ok(),
        GZIP => fill(flate2::bufread::MultiGzDecoder::new(packed), room),
        BROTLI => fill(brotli_decompressor::Decompressor::new(packed, 1 << 16), room),
        ZSTD => ruzstd::decoding::FrameDecoder::new().decode_all(packed, room).ok(),
        // The older code stands for Hadoop's frames, but some writers used it for a bare block.
        LZ4 => hadoop_lz4(packed, room).or_else(|| lz4(packed, room)),
        LZ4_RAW => lz4(packed, room),
        _ => {
            let cause = format!("the compression with the code {codec} is not read");
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
    };
    ensure!(length == Some(size), "a page is damaged: it does not unpack to its {size} bytes");
    Ok(())
}

/// Reading on to the end makes the decoder verify its checksum.
fn fill(mut source: impl Read, room: &mut [u8]) -> Option<usize> {
    source.read_exact(room).ok()?;
    Some(room.len() + source.read(&mut [0]).ok()?)
}

fn lz4(packed: &[u8], room: &mut [u8]) -> Option<usize> {
    lz4_flex::block::decompress_into(packed, room).ok()
}

/// Each block comes after its sizes, unpacked and packed.
fn hadoop_lz4(mut packed: &[u8], room: &mut [u8]) -> Option<usize> {
    let mut filled = 0;
    while let Some((&[_, _, _, _, a, b, c, d], rest)) = packed.split_first_chunk() {
        let block;
        (block, packed) = rest.split_at_checked(u32::from_be_bytes([a, b, c, d]) as usize)?;
        filled += lz4(block, &mut room[filled..])?;
    }
    Some(filled).filter(|&filled| filled == room.len())
}
