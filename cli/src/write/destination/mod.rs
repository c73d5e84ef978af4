//! Standard output, or a file that appears whole or not at all.

mod companions;
mod draft;
mod replacement;
mod signals;
mod unnamed;

use crate::progress;
use crate::terminal::Screen;
use anyhow::{Context, Result, ensure};
use draft::Draft;
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use toleft_io::internal::{self, is_dash};

pub struct Destination {
    /// As the user wrote it; `None` for standard output.
    path: Option<PathBuf>,
    writer: BufWriter<Box<dyn Write>>,
    is_terminal: bool,
    draft: Option<Draft>,
    /// The files that are put in their places together with this one.
    companions: Vec<Self>,
}

/// Writes to standard output. A closed pipe is no error, so the exit status stays what it was.
pub fn print(text: &str) -> Result<()> {
    let mut out = Destination::open(None, &[])?;
    progress::end();
    out.outlive_reader();
    out.write_all(text.as_bytes()).with_context(|| out.name())?;
    Destination::commit(vec![out])
}

impl Destination {
    pub fn open(path: Option<&Path>, inputs: &[&PathBuf]) -> Result<Self> {
        // Only a regular file is opened to be compared, since opening a pipe may block.
        let identity = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let existing = path.and_then(identity);
        let is_existing = |handle: Option<Handle>| existing.is_some() && handle == existing;
        let companions: Vec<_> =
            inputs.iter().flat_map(|input| internal::companions(input)).collect();
        for input in inputs.iter().copied().chain(&companions) {
            let handle = if is_dash(input) { Handle::stdin().ok() } else { identity(input) };
            ensure!(
                !is_existing(handle),
                "{}: the output would replace an input",
                path.unwrap_or(input).display()
            );
        }
        // A name for standard output, such as /dev/stdout, must not replace the file behind it.
        let is_standard = |path: &Path| is_dash(path) || is_existing(Handle::stdout().ok());
        let named = path.filter(|path| !is_dash(path)).map(PathBuf::from);
        let Some(path) = path.filter(|path| !is_standard(path)) else {
            return Ok(Self::new(named, io::stdout(), None));
        };
        let (file, draft) = create(path).with_context(|| path.display().to_string())?;
        Ok(Self::new(named, file, draft))
    }

    fn new(
        path: Option<PathBuf>,
        sink: impl Write + IsTerminal + 'static,
        draft: Option<Draft>,
    ) -> Self {
        let is_terminal = sink.is_terminal();
        let sink: Box<dyn Write> =
            if is_terminal { Box::new(Screen::new(sink)) } else { Box::new(sink) };
        Self {
            path,
            writer: BufWriter::with_capacity(1 << 16, sink),
            is_terminal,
            draft,
            companions: Vec::new(),
        }
    }

    pub fn name(&self) -> String {
        self.path.as_ref().map_or("standard output".into(), |path| path.display().to_string())
    }

    /// In lower case.
    pub fn extension(&self) -> Option<String> {
        Some(self.path.as_ref()?.extension()?.to_string_lossy().to_lowercase())
    }

    /// The bytes of the SQLite database that this file will replace. They are empty if it replaces
    /// nothing, or something else.
    pub fn existing_database(&mut self) -> io::Result<Vec<u8>> {
        self.draft.as_mut().map_or(Ok(Vec::new()), Draft::existing_database)
    }

    /// Whether both would become one file.
    pub fn collides_with(&self, other: &Self) -> bool {
        let place = |destination: &Self| destination.draft.as_ref()?.place();
        place(self).is_some_and(|ours| Some(ours) == place(other))
            || (!self.is_file() && self.name() == other.name())
    }

    /// From now on, what a closed pipe does not take is dropped, so that other work can finish.
    pub fn outlive_reader(&mut self) {
        let sink = self.writer.get_mut();
        *sink = Box::new(Unheeded(std::mem::replace(sink, Box::new(io::sink()))));
    }

    pub fn is_file(&self) -> bool {
        self.draft.is_some()
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Puts the files in their places, once all are whole. Until then, old files there stay.
    pub fn commit(all: Vec<Self>) -> Result<()> {
        if !all.iter().all(Self::is_file) {
            progress::end();
        }
        let mut drafts = Vec::new();
        let with_companions =
            |mut main: Self| std::mem::take(&mut main.companions).into_iter().chain([main]);
        for mut destination in all.into_iter().flat_map(with_companions) {
            let name = destination.name();
            destination.writer.flush().with_context(|| name.clone())?;
            if let Some(draft) = destination.draft {
                draft.store().with_context(|| name.clone())?;
                drafts.push((name, draft));
            }
        }
        Draft::publish(drafts).map(|()| progress::end())
    }
}

/// A device or a pipe cannot be replaced, and is opened itself.
fn create(path: &Path) -> io::Result<(File, Option<Draft>)> {
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return Ok((File::create(path)?, None));
    }
    // Following a link replaces the file that it points to, and keeps the link.
    let (draft, file) = Draft::beside(fs::canonicalize(path).unwrap_or_else(|_| path.into()))?;
    Ok((file, Some(draft)))
}

/// A writer to which a closed pipe is no error.
struct Unheeded(Box<dyn Write>);

fn or_if_closed<T>(result: io::Result<T>, value: T) -> io::Result<T> {
    result.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(value) } else { Err(error) },
    )
}

impl Write for Unheeded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        or_if_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        or_if_closed(self.0.flush(), ())
    }
}

impl Write for Destination {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
