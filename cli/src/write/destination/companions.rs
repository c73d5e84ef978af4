//! The files beside a `.shp`, which are written with it, all or none.

use super::Destination;
use anyhow::{Result, ensure};
use std::io::{self, Write};
use std::path::PathBuf;
use toleft_io::write::Companion;

const WRITTEN: [&str; 4] = ["shx", "dbf", "cpg", "prj"];

/// Other programs keep indexes and a reference system in these, which would describe the old file.
const OUTDATED: [&str; 4] = ["qix", "sbn", "sbx", "qpj"];

impl Destination {
    /// Opens every file that a Shapefile may need, so that a bad name costs no work.
    pub fn open_companions(&mut self, inputs: &[&PathBuf]) -> Result<()> {
        let (Some(path), Some(draft)) = (&self.path, &mut self.draft) else { return Ok(()) };
        let is_upper_case = path.extension().is_some_and(|extension| extension == "SHP");
        let in_case = |extension: &str, is_upper: bool| {
            path.with_extension(if is_upper { extension.to_uppercase() } else { extension.into() })
        };
        for extension in WRITTEN {
            let companion = Self::open(Some(&in_case(extension, is_upper_case)), inputs)?;
            ensure!(companion.is_file(), "{}: this is not a regular file", companion.name());
            self.companions.push(companion);
        }
        // Readers take a companion in either case. Where the file system has one file for both
        // names, the old one goes just before the new one takes its place.
        draft.outdates(WRITTEN.map(|extension| in_case(extension, !is_upper_case)));
        for is_upper in [false, true] {
            draft.outdates(OUTDATED.map(|extension| in_case(extension, is_upper)));
        }
        Ok(())
    }

    /// A companion that gets no bytes is not written, and an old file of its name is removed.
    pub fn fill_companions(&mut self, files: Vec<Companion>) -> io::Result<()> {
        for mut companion in std::mem::take(&mut self.companions) {
            let extension = companion.extension();
            match files.iter().find(|(wanted, _)| Some(*wanted) == extension.as_deref()) {
                Some((_, bytes)) => {
                    companion.write_all(bytes)?;
                    self.companions.push(companion);
                }
                None => {
                    self.draft.iter_mut().for_each(|draft| draft.outdates(companion.path.take()))
                }
            }
        }
        Ok(())
    }
}
