//! Text for people. Nothing that a file holds may steer their terminal, or forge a line.

use crate::progress;
use crate::text::printable;
use std::fmt;
use std::io::{self, Write};

/// One line on standard error. If that is closed there is no one to tell, so it does not panic.
pub fn remark(message: fmt::Arguments<'_>) {
    let line = format!("{}\n", printable(&message.to_string()));
    progress::suspend(|| drop(io::stderr().write_all(line.as_bytes())));
}

/// Makes each line [`printable`]. A format such as CSV has no escapes of its own to do that.
pub struct Screen<W> {
    out: W,
    /// What has come since the last line break. It may end within a character.
    line: Vec<u8>,
}

impl<W: Write> Screen<W> {
    pub fn new(out: W) -> Self {
        Self { out, line: Vec::new() }
    }

    fn show(&mut self, end: &str) -> io::Result<()> {
        let line = std::mem::take(&mut self.line);
        write!(self.out, "{}{end}", printable(&String::from_utf8_lossy(&line)))
    }
}

impl<W: Write> Write for Screen<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for (i, part) in bytes.split(|&byte| byte == b'\n').enumerate() {
            if i > 0 {
                self.show("\n")?;
            }
            self.line.extend(part);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.show("")?;
        self.out.flush()
    }
}

#[test]
fn a_screen_escapes_controls_wherever_the_writes_are_cut() -> io::Result<()> {
    let text = "é\u{9b}2J\n\u{1b}[0m\r\u{202e}x".as_bytes();
    for size in 1..=text.len() {
        let mut screen = Screen::new(Vec::new());
        text.chunks(size).try_for_each(|chunk| screen.write_all(chunk))?;
        screen.flush()?;
        assert_eq!(screen.out, "é\\u009b2J\n\\u001b[0m\\r\\u202ex".as_bytes());
    }
    Ok(())
}
