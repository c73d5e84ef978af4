//! Features that are not in a file, for the Python package.

use super::format::Format;
use super::gis::wkb;
use super::input::Input;
use super::options::Request;
use super::{Dataset, Family, Keep};
use anyhow::{Result, ensure};
use toleft::{Curve, Point};

impl Dataset {
    pub fn in_memory(name: String, keep: Keep) -> Self {
        Self::new(name, Format::Scene, Request::keeping(keep))
    }

    /// Adds a curve, or else the place where it is not finite.
    pub fn add_curve(&mut self, curve: Result<Curve, Point>) {
        self.push_plain(curve);
    }

    pub fn add_wkb(&mut self, bytes: &[u8]) -> Result<()> {
        let input = Input { name: "WKB".into(), path: "".into(), bytes: bytes.into() };
        let before = self.curves.len();
        self.family = Family::Gis;
        wkb::read(&input, self)?;
        ensure!(self.curves.len() == before + 1, "the WKB is not one geometry");
        Ok(())
    }
}
