//! Standard output, or a file that appears whole or not at all.

use crate::read::{companions, is_dash};
use anyhow::{Context, Result, ensure};
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use tempfile::TempPath;

/// The exit status that shells use for Ctrl-C.
const INTERRUPTED: i32 = 130;

/// The drafts that an interruption must remove.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub struct Destination {
    /// As the user wrote it; `None` for standard output.
    path: Option<PathBuf>,
    writer: BufWriter<Box<dyn Write>>,
    /// The file being written, and the one that it will replace.
    pending: Option<(TempPath, PathBuf)>,
}

impl Destination {
    pub fn open(path: Option<&Path>, inputs: &[&PathBuf]) -> Result<Self> {
        // Only a regular file is opened to be compared, since opening a pipe may block.
        let identity = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let existing = path.and_then(identity);
        let is_existing = |handle: Option<Handle>| existing.is_some() && handle == existing;
        let companions: Vec<_> = inputs.iter().flat_map(|input| companions(input)).collect();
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
        let (mut sink, mut pending): (Box<dyn Write>, _) = (Box::new(io::stdout()), None);
        if let Some(path) = path.filter(|path| !is_standard(path)) {
            // Following a link replaces the file that it points to, and keeps the link.
            let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
            let (file, draft) = create(&target).with_context(|| path.display().to_string())?;
            (sink, pending) = (Box::new(file), draft.map(|draft| (draft, target)));
        }
        let path = path.filter(|path| !is_dash(path));
        let writer = BufWriter::with_capacity(1 << 16, sink);
        Ok(Self { path: path.map(PathBuf::from), writer, pending })
    }

    pub fn name(&self) -> String {
        self.path.as_ref().map_or("standard output".into(), |path| path.display().to_string())
    }

    /// In lower case.
    pub fn extension(&self) -> Option<String> {
        Some(self.path.as_ref()?.extension()?.to_string_lossy().to_lowercase())
    }

    /// Whether both would become one file.
    pub fn collides_with(&self, other: &Self) -> bool {
        let place = |destination: &Self| {
            let (draft, target) = destination.pending.as_ref()?;
            Some(fs::canonicalize(draft).ok()?.with_file_name(target.file_name()?))
        };
        place(self).is_some_and(|ours| Some(ours) == place(other))
    }

    /// From now on, what a closed pipe does not take is dropped, so that other work can finish.
    pub fn outlive_reader(&mut self) {
        let sink = self.writer.get_mut();
        *sink = Box::new(Unheeded(std::mem::replace(sink, Box::new(io::sink()))));
    }

    pub fn is_terminal(&self) -> bool {
        self.path.is_none() && io::stdout().is_terminal()
    }

    /// Puts the file in its place. If this is never called, an old file there stays as it was.
    pub fn commit(mut self) -> Result<()> {
        let name = self.name();
        self.writer.flush().with_context(|| name.clone())?;
        drop(self.writer);
        let Some((draft, target)) = self.pending else { return Ok(()) };
        draft.persist(target).map_err(|failure| failure.error).context(name)
    }
}

/// Opens a draft beside `target`. A device or a pipe cannot be replaced, and is opened itself.
fn create(target: &Path) -> io::Result<(File, Option<TempPath>)> {
    let existing = fs::metadata(target).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Ok((File::create(target)?, None));
    }
    // SQLite would play such a log over the new file.
    let has_log = |suffix: &str| {
        let mut log = target.as_os_str().to_owned();
        log.push(suffix);
        Path::new(&log).exists()
    };
    if existing.is_some() && (has_log("-wal") || has_log("-journal")) {
        return Err(io::Error::other(
            "a program has this database open, or left a log of it behind",
        ));
    }
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    let draft = tempfile::Builder::new()
        .prefix(".toleft-")
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
    let (file, draft) = draft.into_parts();
    let drafts = || DRAFTS.lock().unwrap_or_else(PoisonError::into_inner);
    drafts().push(draft.to_path_buf());
    if drafts().len() == 1 {
        let remove_drafts = move || {
            drafts().iter().for_each(|draft| drop(fs::remove_file(draft)));
            std::process::exit(INTERRUPTED)
        };
        ctrlc::set_handler(remove_drafts).map_err(io::Error::other)?;
    }
    if let Some(existing) = existing {
        file.set_permissions(existing.permissions())?;
    }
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
