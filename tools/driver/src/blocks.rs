//! A writer that hands on whole blocks. A file takes twice as long to write in pieces that begin and
//! end inside its pages, which is how `BufWriter` and the line buffer of standard output cut them.

use std::io::{self, Write};

const BLOCK: usize = 64 << 10;

/// What is left of the last block is written only by `flush`.
pub(crate) struct BlockWriter<W> {
    inner: W,
    pending: Vec<u8>,
}

impl<W: Write> BlockWriter<W> {
    pub fn new(inner: W) -> Self {
        Self { inner, pending: Vec::new() }
    }
}

impl<W: Write> Write for BlockWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.pending.len() == BLOCK {
            self.flush()?;
        }
        if self.pending.is_empty() && bytes.len() >= BLOCK {
            return self.inner.write(&bytes[..bytes.len() / BLOCK * BLOCK]);
        }
        let taken = bytes.len().min(BLOCK - self.pending.len());
        self.pending.extend_from_slice(&bytes[..taken]);
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.write_all(&self.pending)?;
        self.pending.clear();
        self.inner.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Keeps each write apart.
    struct Writes(Vec<Vec<u8>>);

    impl Write for Writes {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.push(bytes.to_vec());
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn every_write_but_the_last_is_whole_blocks() {
        let text: Vec<u8> = (0..7 * BLOCK + 9).map(|at| (at % 251) as u8).collect();
        for piece in [1000, BLOCK, BLOCK + 1, 3 * BLOCK + 5] {
            let mut writer = BlockWriter::new(Writes(Vec::new()));
            text.chunks(piece).for_each(|piece| writer.write_all(piece).unwrap());
            writer.flush().unwrap();
            let writes = writer.inner.0;
            assert_eq!(writes.concat(), text);
            assert!(writes.iter().rev().skip(1).all(|write| write.len().is_multiple_of(BLOCK)));
        }
    }
}
