//! Files that have no name until they are given one, which Linux has on most file systems.
//!
//! Such a file goes when the process does, however that ends. No handler can clear up after the
//! system has killed a process for its memory.

use std::fs::File;
use std::io;
use std::path::Path;

/// The link through which a file with no name can be given one.
#[cfg(target_os = "linux")]
fn link_to(file: &File) -> std::path::PathBuf {
    format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file)).into()
}

/// `None` if the system cannot make such a file in this folder, or could not name it later.
#[cfg(target_os = "linux")]
pub fn create_in(folder: &Path) -> Option<File> {
    use std::os::unix::fs::OpenOptionsExt;
    let file = File::options().read(true).write(true).custom_flags(libc::O_TMPFILE).open(folder);
    file.ok().filter(|file| link_to(file).exists())
}

#[cfg(target_os = "linux")]
pub fn name(file: &File, path: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    Ok(linkat(CWD, link_to(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
pub fn create_in(_: &Path) -> Option<File> {
    None
}

#[cfg(not(target_os = "linux"))]
pub fn name(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
