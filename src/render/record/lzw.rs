//! GIF's compression, with a short cut for long runs of one value.
//!
//! Between two gliders that fly apart lie a million unchanged pixels. The `gif` crate looks up each
//! one in the dictionary. This knows the codes of the runs, and takes one step for each code.

const LONGEST_CODE: u32 = 12;
const CODES: usize = 1 << LONGEST_CODE;

pub(super) struct Compressor {
    /// The bits of a pixel.
    depth: u32,
    /// The value that comes in long runs.
    filler: u8,
    /// For each code and pixel, the code of the two together, or 0.
    dictionary: Vec<u16>,
    /// The places in `dictionary` that are in use.
    defined: Vec<usize>,
    /// The codes of one filler, two fillers and so on.
    runs: Vec<u16>,
    /// The code of the pixels that are not yet written.
    pending: Option<u16>,
    /// Their number if all are fillers, or else 0.
    pending_run: usize,
    code_length: u32,
    bytes: Vec<u8>,
    spare_bits: u32,
    spare_length: u32,
}

impl Compressor {
    /// For pixels from 0 to `filler`.
    pub(super) fn new(filler: u8) -> Self {
        let depth = (u8::BITS - filler.leading_zeros()).max(2);
        let mut compressor = Self {
            depth,
            filler,
            dictionary: vec![0; CODES << depth],
            defined: Vec::new(),
            runs: vec![filler.into()],
            pending: None,
            pending_run: 0,
            code_length: depth + 1,
            bytes: vec![depth as u8],
            spare_bits: 0,
            spare_length: 0,
        };
        compressor.clear();
        compressor
    }

    #[inline]
    pub(super) fn push(&mut self, pixel: u8) {
        let is_filler = pixel == self.filler;
        if let Some(pending) = self.pending {
            let extends_run = is_filler && self.pending_run > 0;
            let place = usize::from(pending) << self.depth | usize::from(pixel);
            if self.dictionary[place] != 0 {
                self.pending = Some(self.dictionary[place]);
                self.pending_run = if extends_run { self.pending_run + 1 } else { 0 };
                return;
            }
            let code = self.write_and_take_code(pending);
            if code == CODES {
                self.clear();
            } else {
                self.dictionary[place] = code as u16;
                self.defined.push(place);
                if extends_run {
                    self.runs.push(code as u16);
                }
            }
        }
        self.pending = Some(pixel.into());
        self.pending_run = is_filler.into();
    }

    pub(super) fn push_fillers(&mut self, mut count: usize) {
        while count > 0 {
            if (1..self.runs.len()).contains(&self.pending_run) {
                let known = count.min(self.runs.len() - self.pending_run);
                self.pending_run += known;
                self.pending = Some(self.runs[self.pending_run - 1]);
                count -= known;
            } else {
                self.push(self.filler);
                count -= 1;
            }
        }
    }

    /// The depth and then the codes, as a frame of a GIF holds them. Another frame may follow.
    pub(super) fn finish(&mut self) -> Vec<u8> {
        if let Some(pending) = self.pending.take() {
            self.write_and_take_code(pending);
        }
        self.write(self.clear_code() + 1);
        if self.spare_length > 0 {
            self.bytes.push(self.spare_bits as u8);
        }
        let bytes = std::mem::replace(&mut self.bytes, vec![self.depth as u8]);
        self.spare_bits = 0;
        self.spare_length = 0;
        self.pending_run = 0;
        self.code_length = self.depth + 1;
        self.clear();
        bytes
    }

    fn clear_code(&self) -> u16 {
        1 << self.depth
    }

    fn clear(&mut self) {
        self.write(self.clear_code());
        self.code_length = self.depth + 1;
        self.runs.truncate(1);
        for place in self.defined.drain(..) {
            self.dictionary[place] = 0;
        }
    }

    /// Each code that is written defines a new one, which may be a bit longer.
    fn write_and_take_code(&mut self, code: u16) -> usize {
        self.write(code);
        let new = usize::from(self.clear_code()) + 2 + self.defined.len();
        if new == 1 << self.code_length && self.code_length < LONGEST_CODE {
            self.code_length += 1;
        }
        new
    }

    fn write(&mut self, code: u16) {
        self.spare_bits |= u32::from(code) << self.spare_length;
        self.spare_length += self.code_length;
        while self.spare_length >= 8 {
            self.bytes.push(self.spare_bits as u8);
            self.spare_bits >>= 8;
            self.spare_length -= 8;
        }
    }
}
