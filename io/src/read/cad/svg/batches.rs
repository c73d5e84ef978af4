//! Cuts an XML text into batches of elements, each of which is a document of its own.
//!
//! A batch has the prolog, the start tags of the elements that are open where it begins, a stretch
//! of the text, and the end tags of those that are open where it ends. The scan only looks for
//! places to cut. It is the parser that judges each batch.

/// The least length of a stretch.
const STRETCH_BYTES: usize = 1 << 15;

pub struct Batch {
    pub text: String,
    /// How many of its first elements have begun in an earlier batch.
    pub reopened: usize,
    /// The length of the prolog, which starts both this batch and the whole text.
    prolog: usize,
    /// The offset of the stretch in this batch, and in the whole text.
    starts: [usize; 2],
}

impl Batch {
    /// The offset in the whole text of one in this batch. Text from an XML entity is in the prolog.
    pub fn locate(&self, place: usize) -> usize {
        if place < self.prolog { place } else { place - self.starts[0] + self.starts[1] }
    }
}

pub struct Batches<'a> {
    text: &'a str,
    /// Where the root starts, once that is known.
    prolog: Option<usize>,
    /// Where the next stretch starts.
    start: usize,
    /// The start tags of the elements that are open there.
    open: Vec<&'a str>,
}

/// The length of the tag, comment, instruction or declaration that `rest` starts with. The
/// declarations within a DTD count as ones of their own.
fn markup_length(rest: &str) -> Option<usize> {
    for (opening, closing) in [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")] {
        if let Some(inside) = rest.strip_prefix(opening) {
            return Some(opening.len() + inside.find(closing)? + closing.len());
        }
    }
    let (bytes, mut end) = (rest.as_bytes(), 0);
    loop {
        end += bytes[end..].iter().position(|byte| b"\"'>[".contains(byte))? + 1;
        match bytes[end - 1] {
            b'>' | b'[' => return Some(end),
            quote => end += memchr::memchr(quote, &bytes[end..])? + 1,
        }
    }
}

impl<'a> Batches<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, prolog: None, start: 0, open: Vec::new() }
    }

    /// Scans on to the first start tag within the root that is at `least` or later.
    fn next_cut(&mut self, least: usize) -> Option<usize> {
        let mut place = self.start;
        loop {
            place += memchr::memchr(b'<', &self.text.as_bytes()[place..])?;
            let markup = &self.text[place..place + markup_length(&self.text[place..])?];
            if markup.starts_with("</") {
                self.open.pop();
            } else if !markup.starts_with("<!") && !markup.starts_with("<?") {
                if place >= least && !self.open.is_empty() {
                    return Some(place);
                }
                self.prolog.get_or_insert(place);
                self.open.extend((!markup.ends_with("/>")).then_some(markup));
            }
            place += markup.len();
        }
    }
}

impl Iterator for Batches<'_> {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        if self.start == self.text.len() {
            return None;
        }
        let (prolog, reopened) = (self.prolog.unwrap_or(0), self.open.len());
        let mut text = self.text[..prolog].to_owned() + &self.open.concat();
        let starts = [text.len(), self.start];
        // A stretch is never shorter than what is repeated before it, so the work stays linear.
        let cut = self.next_cut(self.start + STRETCH_BYTES.max(text.len()));
        self.start = cut.unwrap_or(self.text.len());
        text += &self.text[starts[1]..self.start];
        for tag in self.open.iter().rev().filter(|_| cut.is_some()) {
            let name = tag[1..].split([' ', '\t', '\n', '\r', '>']).next().unwrap_or_default();
            text.extend(["</", name, ">"]);
        }
        Some(Batch { text, reopened, prolog, starts })
    }
}
