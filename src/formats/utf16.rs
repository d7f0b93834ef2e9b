//! Giving UTF-16 the byte-order mark that it was saved without, since the transcoder goes by that alone.

use std::collections::VecDeque;
use std::io::{self, Read};

use encoding_rs::Encoding;

const SAMPLE_BYTES: usize = 1024;

/// An input, with a mark before it if it is UTF-16 and has none.
pub(super) struct Marked<R> {
    input: R,
    /// What has been looked at, and not yet handed on.
    start: VecDeque<u8>,
    is_sampled: bool,
}

impl<R> Marked<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, start: VecDeque::new(), is_sampled: false }
    }
}

impl<R: Read> Read for Marked<R> {
    fn read(&mut self, block: &mut [u8]) -> io::Result<usize> {
        while !self.is_sampled {
            // More than the sample, but no more than the transcoder takes at once.
            let mut more = [0; 4 * SAMPLE_BYTES];
            let length = self.input.read(&mut more)?;
            self.start.extend(&more[..length]);
            self.is_sampled = length == 0 || self.start.len() >= 4;
            if self.is_sampled {
                let start = self.start.make_contiguous();
                self.start = [missing_mark(&start[..start.len().min(SAMPLE_BYTES)]), start].concat().into();
            }
        }
        if self.start.is_empty() { self.input.read(block) } else { self.start.read(block) }
    }
}

/// In UTF-16 every other byte of ASCII is zero.
fn missing_mark(sample: &[u8]) -> &'static [u8] {
    let zeros = |parity| sample.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let are_zeros_at = |parity: usize| zeros(parity) > sample.len() / 4 && zeros(1 - parity) <= sample.len() / 8;
    match Encoding::for_bom(sample) {
        None if are_zeros_at(1) => b"\xff\xfe",
        None if are_zeros_at(0) => b"\xfe\xff",
        _ => b"",
    }
}
