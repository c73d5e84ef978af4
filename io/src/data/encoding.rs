//! The one place where bytes become text.

use crate::data::{Dataset, Note};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use oem_cp::code_table::DECODING_TABLE_CP_MAP;
use oem_cp::code_table_type::TableType;
use std::borrow::Cow;

/// How much text the detector sees after the first byte that is not UTF-8.
const SAMPLE_BYTES: usize = 1 << 20;

/// A character encoding: one of the WHATWG Encoding Standard, or a DOS code page.
#[derive(Clone, Copy, Debug)]
pub struct Encoding(Decoder);

#[derive(Clone, Copy, Debug)]
enum Decoder {
    Standard(&'static encoding_rs::Encoding),
    Dos(&'static TableType),
}

impl Encoding {
    pub(crate) const UTF_8: Self = Self(Decoder::Standard(UTF_8));

    /// The encoding with a name such as `UTF-8`, `shift_jis`, `1251`, `ANSI_1250` or `cp850`.
    pub fn named(name: &str) -> Option<Self> {
        let labelled = |label: &str| {
            encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
                .map(|encoding| Self(Decoder::Standard(encoding)))
        };
        let number = name.trim().trim_start_matches(|c: char| !c.is_ascii_digit());
        let numbered = || match number.strip_prefix("8859") {
            Some(part) => labelled(&format!("iso-8859-{}", part.trim_matches(['-', '_']))),
            None => Self::of_code_page(number.parse().ok()?),
        };
        labelled(name).or_else(|| labelled(&name.replace(['-', '_'], ""))).or_else(numbered)
    }

    pub(crate) fn of_code_page(number: u16) -> Option<Self> {
        let standard = codepage::to_encoding_no_replacement(number).map(Decoder::Standard);
        standard.or_else(|| DECODING_TABLE_CP_MAP.get(&number).map(Decoder::Dos)).map(Self)
    }

    /// The form of Unicode that a file's first bytes declare. UTF-16 may lack its byte order mark,
    /// and no detector knows it then, but every format here starts with ASCII characters.
    pub(crate) fn of_signature(bytes: &[u8]) -> Option<Self> {
        Some(Self(Decoder::Standard(match bytes {
            [1..=127, 0, 1..=127, 0, ..] => UTF_16LE,
            [0, 1..=127, 0, 1..=127, ..] => UTF_16BE,
            _ => encoding_rs::Encoding::for_bom(bytes)?.0,
        })))
    }

    /// The encoding of `text`: the one that the user gives, or else the one that the file declares,
    /// or else UTF-8. Text that is not UTF-8 is left to the detector, and its guess is noted.
    pub(crate) fn choose(text: &[u8], declared: Option<Self>, data: &mut Dataset) -> Self {
        let declares_code_page = declared.is_some_and(|declared| !declared.is_unicode());
        if declares_code_page && data.request.encoding.is_none() && !text.is_ascii() {
            data.notes.add(Note::LooksLikeUtf8, str::from_utf8(text).is_ok().into());
        }
        data.request.encoding.or(declared).unwrap_or_else(|| {
            let Err(fault) = str::from_utf8(text) else { return Self::UTF_8 };
            let sample = &text[..text.len().min(fault.valid_up_to() + SAMPLE_BYTES)];
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(sample, sample.len() == text.len());
            // A word or two fits many code pages, and Windows-1252 is the default of DXF and dBASE. The
            // detector takes that hint as the top-level domain of a western country.
            let guess = detector.guess(Some(b"fr"), Utf8Detection::Deny);
            data.notes.add(Note::GuessedEncoding(guess.name()), 1);
            Self(Decoder::Standard(guess))
        })
    }

    /// As [`named`](Self::named), for a name that a file gives. One that is not known is noted.
    pub(crate) fn declared(name: &[u8], data: &mut Dataset) -> Option<Self> {
        let encoding = str::from_utf8(name).ok().and_then(Self::named);
        let matters = data.request.encoding.is_none();
        data.notes.add(Note::UnknownEncoding, (matters && encoding.is_none()).into());
        encoding
    }

    pub(crate) fn is_unicode(self) -> bool {
        matches!(self.0, Decoder::Standard(encoding) if encoding.output_encoding() == UTF_8)
    }

    /// The text, and whether any bytes had no character and became U+FFFD.
    pub(crate) fn decode(self, bytes: &[u8]) -> (Cow<'_, str>, bool) {
        match self.0 {
            Decoder::Standard(encoding) => encoding.decode_with_bom_removal(bytes),
            Decoder::Dos(table) => {
                let text = table.decode_string_lossy(bytes);
                let is_lossy = text.contains(char::REPLACEMENT_CHARACTER);
                (text.into(), is_lossy)
            }
        }
    }
}
