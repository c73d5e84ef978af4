//! Why a file could not be read, and where in it.

use std::fmt::{self, Display};

/// The result of reading a file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A message quotes at most this many characters of a word.
const LONGEST_QUOTE: usize = 40;

/// Why a file could not be read. It is displayed as `plan.dxf:12:1: cause`, or for a binary file
/// as `roads.shp: byte 108: cause`.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    file: Option<String>,
    position: Option<Position>,
    message: String,
}

/// The class of an [`Error`], from which a caller can choose a remedy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file could not be opened, or its bytes could not be read.
    Io(std::io::ErrorKind),
    /// The file breaks the rules of its format, or is cut short.
    Malformed,
    /// The format is not one that is read, or its Cargo feature is off.
    Unsupported,
    /// The file nests too deeply, or would expand to too much data.
    Limit,
    /// Flattening the splines takes too many segments. A larger
    /// [tolerance](crate::Reader::spline_tolerance) takes fewer.
    TooManySegments,
    /// The file lacks a layer that was asked for.
    NoSuchLayer,
    /// Some numbers make no shape, such as a circle with a negative radius.
    Shape(toleft::Error),
}

/// A position in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Position {
    /// In a text file.
    Line {
        /// Counts from 1.
        line: usize,
        /// Counts characters, from 1.
        column: usize,
    },
    /// In a binary file, counting from 0.
    Byte(usize),
}

impl Error {
    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The name of the file at fault, which may be a Shapefile's `.dbf`, or a member of a zip.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// Where in that file the fault is, if it is at one position.
    pub fn position(&self) -> Option<Position> {
        self.0.position
    }

    /// The cause, without the file and the position.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Whether the fault lies in one entity, so that the rest of the file can be read without it.
    /// A limit is the whole file's, and a number that is not finite has a rule of its own.
    pub(crate) fn is_local(&self) -> bool {
        match self.kind() {
            ErrorKind::Shape(cause) => cause != toleft::Error::NotFinite,
            kind => kind == ErrorKind::Malformed,
        }
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self(Box::new(Details { kind, file: None, position: None, message: message.to_string() }))
    }

    pub(crate) fn malformed(message: impl Display) -> Self {
        Self::new(ErrorKind::Malformed, message)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { file, position, message, .. } = &*self.0;
        let Some(file) = file else { return f.write_str(message) };
        match position {
            Some(Position::Line { line, column }) => write!(f, "{file}:{line}:{column}: {message}"),
            Some(Position::Byte(offset)) => write!(f, "{file}: byte {offset}: {message}"),
            None => write!(f, "{file}: {message}"),
        }
    }
}

impl std::error::Error for Error {}

impl From<toleft::Error> for Error {
    fn from(error: toleft::Error) -> Self {
        Self::new(ErrorKind::Shape(error), error)
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error)
    }
}

/// Whatever can become an [`Error`]. Plain text becomes a malformed-file error.
pub(crate) trait Cause: Sized {
    fn into_error(self) -> Error;

    /// Puts `context` before the message. The kind is kept, and any earlier file and position
    /// become part of the message, as when a cell of a table holds WKB.
    fn within(self, context: impl Display) -> Error {
        let error = self.into_error();
        Error::new(error.kind(), format_args!("{context}: {error}"))
    }

    /// Names the file, and perhaps a position in it. Any earlier ones become part of the message.
    fn at(self, file: &str, position: Option<Position>) -> Error {
        let error = self.into_error();
        let (kind, message) = (error.kind(), error.to_string());
        Error(Box::new(Details { kind, file: Some(file.into()), position, message }))
    }
}

macro_rules! impl_cause {
    ($convert:path: $($cause:ty),+) => {$(
        impl Cause for $cause {
            fn into_error(self) -> Error {
                $convert(self)
            }
        }
    )+};
}

impl_cause!(Error::from: Error, toleft::Error, std::io::Error);
impl_cause!(Error::malformed: &str, String);
#[cfg(feature = "svg")]
impl_cause!(Error::malformed: svgtypes::Error);

/// Adds words to an error, or makes one from a missing value.
pub(crate) trait Context<T>: Sized {
    fn with_context<C: Display>(self, context: impl FnOnce() -> C) -> Result<T>;

    fn context(self, context: impl Display) -> Result<T> {
        self.with_context(|| context)
    }
}

impl<T, E: Cause> Context<T> for Result<T, E> {
    fn with_context<C: Display>(self, context: impl FnOnce() -> C) -> Result<T> {
        self.map_err(|cause| cause.within(context()))
    }
}

impl<T> Context<T> for Option<T> {
    fn with_context<C: Display>(self, context: impl FnOnce() -> C) -> Result<T> {
        self.ok_or_else(|| Error::malformed(context()))
    }
}

/// Formats an error of the kind [`ErrorKind::Malformed`].
macro_rules! malformed {
    ($($message:tt)+) => { $crate::error::Error::malformed(format_args!($($message)+)) };
}

/// Formats an error of the kind [`ErrorKind::Limit`].
macro_rules! limit {
    ($($message:tt)+) => {
        $crate::error::Error::new($crate::error::ErrorKind::Limit, format_args!($($message)+))
    };
}

/// Returns an error, which is given as a format string or as a [`Cause`].
macro_rules! bail {
    ($message:literal $($rest:tt)*) => { return Err($crate::error::malformed!($message $($rest)*)) };
    ($cause:expr) => { return Err($crate::error::Cause::into_error($cause)) };
}

/// Returns an error as [`bail`] does, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($error:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            $crate::error::bail!($($error)+)
        }
    };
}

pub(crate) use {bail, ensure, limit, malformed};

/// An error in a text file. Lines and columns count from 1.
pub(crate) fn located(file: &str, line: usize, column: usize, cause: impl Cause) -> Error {
    cause.at(file, Some(Position::Line { line, column }))
}

/// A word from a file as a message shows it: in quotes, escaped, and cut if it is long.
pub(crate) fn quote(word: &str) -> String {
    let shown: String = word.chars().take(LONGEST_QUOTE).collect();
    format!("{shown:?}{}", if shown.len() < word.len() { "..." } else { "" })
}
