//! The Crossroad format: four counts, and then that many segments, rays, lines and circles.

use super::scene;
use crate::data::Dataset;
use crate::error::located;
use crate::error::{Error, Result};
use crate::input::LineReader;
use crate::input::Words;

const KINDS: [&str; 4] = ["segment", "ray", "line", "circle"];

pub fn read(lines: LineReader, data: &mut Dataset) -> Result<()> {
    let name = lines.name().to_owned();
    // How many of each kind are still to come, and the error if the file ends first.
    let mut header: Option<([u64; 4], Error)> = None;
    // Most real files have no last line end, so a note of that would only be noise.
    lines.visit_lines(|mut words| {
        if words.starts_with("//") {
            return Ok(());
        }
        let Some((left, _)) = &mut header else {
            let counts = counts(&mut words)?;
            header = Some((counts, words.error("the file has fewer shapes than this line counts")));
            return Ok(());
        };
        let Some(kind) = left.iter().position(|&left| left > 0) else {
            return Err(words.error("the file has more shapes than its first line counts"));
        };
        left[kind] -= 1;
        words.expect(KINDS[kind]);
        scene::add(scene::untransformed(&mut words, KINDS[kind]), &mut words, data)
    })?;
    match header {
        Some(([0, 0, 0, 0], _)) => Ok(()),
        Some((_, cut_short)) => Err(cut_short),
        None => Err(located(&name, 1, 1, "a Crossroad file needs a line of four counts")),
    }
}

fn counts(words: &mut Words<'_>) -> Result<[u64; 4]> {
    words.expect("the first line of a Crossroad file");
    let counts = words.numbers::<4>()?;
    words.finish()?;
    if counts.iter().any(|&count| count < 0.0 || count.fract() != 0.0) {
        return Err(
            words.error("a Crossroad file starts with four counts, which are whole numbers")
        );
    }
    Ok(counts.map(|count| count as u64))
}
