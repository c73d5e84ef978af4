//! Finds the holes that have no area in common with their shells. Each is an area of its own.

use super::cover::Cover;
use super::source::{Role, Source};
use crate::util::hash::WordMap;

/// Follows a walk that visits every face.
pub(crate) struct StrayHoles {
    meets_shell: Vec<bool>,
    /// By shell, the holes that the walk has entered since it was last inside that shell.
    outside: WordMap<u32, Vec<u32>>,
}

impl StrayHoles {
    pub fn new(curves: usize) -> Self {
        Self { meets_shell: vec![false; curves], outside: WordMap::default() }
    }

    /// The walk has just crossed `ring`, which is `shell` or a hole of it, into the face of `cover`.
    #[inline]
    pub fn crossed(&mut self, ring: u32, shell: u32, cover: &Cover) {
        if cover.is_wound_by(shell) {
            let waiting = if self.outside.is_empty() { None } else { self.outside.remove(&shell) };
            for hole in waiting.into_iter().flatten().chain([ring]) {
                self.meets_shell[hole as usize] |= cover.is_wound_by(hole);
            }
        } else if cover.is_wound_by(ring) {
            self.outside.entry(shell).or_default().push(ring);
        }
    }

    /// Makes each stray hole a shell, once the walk is over.
    pub fn promote(self, sources: &mut [Source]) {
        for (source, meets_shell) in sources.iter_mut().zip(self.meets_shell) {
            if matches!(source.role, Role::Hole { .. }) && !meets_shell {
                source.role = Role::Shell;
            }
        }
    }
}
