//! From a file's bytes to its text: gzip, UTF-16 and the limit on size.

use std::{
    io::{self, Chain, Cursor, Read, Seek},
    path::Path,
    rc::Rc,
};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::{Fault, MAX_BYTES};
use crate::platform::{
    files::{self, File},
    tasks,
};

type Input<'a> = Box<dyn Read + 'a>;

/// Opens a file, unless it can be seen to pass the limit without being parsed.
pub(super) fn open(path: &Path) -> io::Result<File> {
    let mut file = File::open(path)?;
    let length = files::length(&file)?.unwrap_or(0);
    if length > MAX_BYTES {
        return Err(too_large());
    }
    if length > Gunzip::KEPT_BYTES {
        check_inflated_size(&mut file)?;
        file.rewind()?;
    }
    Ok(file)
}

/// Whatever else is wrong, such as not being gzip at all, is left to the real reading.
fn check_inflated_size(compressed: impl Read) -> io::Result<()> {
    let mut inflated = MultiGzDecoder::new(compressed).take(MAX_BYTES + 1);
    while let Ok(1..) = io::copy(&mut inflated.by_ref().take(1 << 20), &mut io::sink()) {
        tasks::give_way_if_due();
    }
    if inflated.limit() == 0 { Err(too_large()) } else { Ok(()) }
}

/// The text in UTF-8 or Latin-1.
pub(super) fn text_of<'a>(input: impl Read + 'a) -> Result<Input<'a>, Fault> {
    let (mut start, mut input) = peek(input)?;
    // A web server may compress a file that was compressed already.
    for _ in 0..2 {
        if start.starts_with(&[0x1F, 0x8B]) {
            (start, input) = peek(Limited::new(Gunzip::new(input)?))?;
        }
    }
    let input = Limited::new(input);
    // The decoder finds a byte-order mark itself. UTF-16 without one has to be named.
    let unmarked = match start[..] {
        [1..=127, 0, 1..=127, 0] => Some(UTF_16LE),
        [0, 1..=127, 0, 1..=127] => Some(UTF_16BE),
        _ => None,
    };
    Ok(Box::new(
        DecodeReaderBytesBuilder::new().encoding(unmarked).utf8_passthru(true).build(input),
    ))
}

/// A zip's index is at its end, so one that comes as a stream has to be held whole.
pub(super) fn zip_of(input: impl Read) -> Result<Vec<u8>, Fault> {
    const MAX_HELD_BYTES: u64 = 128 << 20;
    let mut bytes = Vec::new();
    if input.take(MAX_HELD_BYTES).read_to_end(&mut bytes)? as u64 == MAX_HELD_BYTES {
        return Err(Fault::new("a zip in a pipe passes the limit of 128 MiB: open it as a file"));
    }
    Ok(bytes)
}

/// The first bytes, and the whole of the input.
pub(super) fn peek<'a>(mut input: impl Read + 'a) -> io::Result<(Vec<u8>, Input<'a>)> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

/// Fails at the limit, where `Take` would end in silence.
struct Limited<R>(io::Take<R>);

impl<R: Read> Limited<R> {
    fn new(input: R) -> Self {
        Self(input.take(MAX_BYTES + 1))
    }
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        match self.0.limit() {
            0 => Err(too_large()),
            _ => Ok(count),
        }
    }
}

fn too_large() -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, "the file passes the limit of 1 GiB, decompressed")
}

/// Inflating is far quicker than parsing. So when a stream turns out to be long or to swell
/// fast, its start is inflated again just to be measured, and passing the limit fails early.
struct Gunzip<'a> {
    decoder: MultiGzDecoder<Chain<Cursor<Rc<[u8]>>, Input<'a>>>,
    unmeasured: Option<Rc<[u8]>>,
    inflated: u64,
}

impl<'a> Gunzip<'a> {
    const KEPT_BYTES: u64 = 8 << 20;
    const MEASURE_AFTER: u64 = 32 << 20;
    /// Real patterns shrink by less than this.
    const SUSPECT_RATIO: u64 = 16;

    fn new(mut input: Input<'a>) -> io::Result<Self> {
        let mut start = Vec::new();
        input.by_ref().take(Self::KEPT_BYTES).read_to_end(&mut start)?;
        let start: Rc<[u8]> = start.into();
        let decoder = MultiGzDecoder::new(Cursor::new(Rc::clone(&start)).chain(input));
        Ok(Self { decoder, unmeasured: Some(start), inflated: 0 })
    }
}

impl Read for Gunzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let consumed = self.decoder.get_ref().get_ref().0.position();
        let is_suspect = self.inflated > Self::MEASURE_AFTER.min(Self::SUSPECT_RATIO * consumed);
        if let Some(start) = self.unmeasured.take_if(|_| is_suspect) {
            check_inflated_size(&*start)?;
        }
        self.decoder.read(buffer).inspect(|&count| self.inflated += count as u64)
    }
}
