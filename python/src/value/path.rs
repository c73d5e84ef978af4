//! Paths that are immutable, and yet grow by a leg in constant time.
//!
//! The kernel's `Path` is consumed by each step, but in Python the shorter path lives on. Copying it
//! at every step would make building quadratic. So the paths of one chain of calls share a journal
//! of the steps. The longest path is kept ready for the next step, and a shorter one is replayed
//! from the journal if it is ever used again.

use super::Value;
use pyo3::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::{self, Mutex, MutexGuard, OnceLock};
use toleft::{Arc, Error, ExactPoint, Path};

#[derive(Clone)]
enum Step {
    Line { end: [f64; 2] },
    Through { middle: [f64; 2], end: [f64; 2] },
    Bulge { end: [f64; 2], bulge: f64 },
    Follow(Box<Arc>),
    Close,
}

impl Step {
    fn extend(&self, path: Path) -> Result<Path, Error> {
        match self {
            Self::Line { end } => path.line_to(*end),
            Self::Through { middle, end } => path.arc_to(*middle, *end),
            Self::Bulge { end, bulge } => path.bulge_to(*end, *bulge),
            Self::Follow(arc) => Ok(path.follow(Arc::clone(arc))),
            Self::Close => Ok(path.close()),
        }
    }
}

struct Journal {
    first: Path,
    steps: Vec<Step>,
    /// The path after all the steps. It is missing at first, and after a refused step consumed it.
    longest: Option<Path>,
}

impl Journal {
    fn replay(&self, steps: usize) -> Path {
        let extend = |path, step: &Step| step.extend(path);
        let path = self.steps[..steps].iter().try_fold(self.first.clone(), extend);
        path.expect("each of these steps has succeeded before")
    }
}

/// The path after the first `steps` steps of a journal.
pub struct SharedPath {
    journal: sync::Arc<Mutex<Journal>>,
    steps: usize,
    /// The ends are kept apart, so that a loop which looks at them after each step stays linear.
    start: ExactPoint,
    end: ExactPoint,
    /// It is boxed, since every value is as large as the largest kind.
    whole: OnceLock<Box<Path>>,
}

impl SharedPath {
    pub fn path(&self) -> &Path {
        self.whole.get_or_init(|| {
            let journal = self.journal();
            let longest = journal.longest.as_ref().filter(|_| self.steps == journal.steps.len());
            Box::new(longest.cloned().unwrap_or_else(|| journal.replay(self.steps)))
        })
    }

    pub fn start(&self) -> &ExactPoint {
        &self.start
    }

    pub fn end(&self) -> &ExactPoint {
        &self.end
    }

    pub fn is_closed(&self) -> bool {
        self.start == self.end
    }

    fn journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().expect("no step panics")
    }

    fn then(&self, step: Step) -> Result<Self, Error> {
        let mut journal = self.journal();
        if self.steps < journal.steps.len() {
            // This path was already extended in another way, so the branch gets its own journal.
            drop(journal);
            return step.extend(self.path().clone()).map(Self::from);
        }
        let path = journal.longest.take().unwrap_or_else(|| journal.replay(self.steps));
        let path = step.extend(path)?;
        let (start, end) = (path.start().clone(), path.end().clone());
        journal.steps.push(step);
        journal.longest = Some(path);
        let journal = sync::Arc::clone(&self.journal);
        Ok(Self { journal, steps: self.steps + 1, start, end, whole: OnceLock::new() })
    }
}

impl From<Path> for SharedPath {
    fn from(first: Path) -> Self {
        let (start, end) = (first.start().clone(), first.end().clone());
        let journal = Mutex::new(Journal { first, steps: Vec::new(), longest: None }).into();
        Self { journal, steps: 0, start, end, whole: OnceLock::new() }
    }
}

impl Serialize for SharedPath {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.path().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SharedPath {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Path::deserialize(deserializer).map(Self::from)
    }
}

impl Value {
    fn extended(&self, step: Step) -> PyResult<Self> {
        Self::checked(self.downcast::<SharedPath>()?.then(step))
    }
}

#[pymethods]
impl Value {
    #[staticmethod]
    fn path_at(start: [f64; 2]) -> PyResult<Self> {
        Self::checked(Path::new(start).map(SharedPath::from))
    }

    #[staticmethod]
    fn path_along(arc: &Self) -> PyResult<Self> {
        Ok(Self::new(SharedPath::from(Path::from(arc.downcast::<Arc>()?.clone()))))
    }

    fn line_to(&self, end: [f64; 2]) -> PyResult<Self> {
        self.extended(Step::Line { end })
    }

    fn arc_to(&self, middle: [f64; 2], end: [f64; 2]) -> PyResult<Self> {
        self.extended(Step::Through { middle, end })
    }

    fn bulge_to(&self, end: [f64; 2], bulge: f64) -> PyResult<Self> {
        self.extended(Step::Bulge { end, bulge })
    }

    fn follow(&self, arc: &Self) -> PyResult<Self> {
        self.extended(Step::Follow(Box::new(arc.downcast::<Arc>()?.clone())))
    }

    fn close(&self) -> PyResult<Self> {
        self.extended(Step::Close)
    }
}
