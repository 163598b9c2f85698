//! How far a tutorial has come.

/// One lesson of a tutorial, as it was played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lesson {
    /// Its name.
    pub name: String,
    /// The tick at which it began.
    pub start: u64,
    /// The tick at which it ended, if it has.
    pub end: Option<u64>,
}

/// Where a tutorial stands.
#[derive(Clone, Default)]
pub(crate) struct Course {
    pub lessons: Vec<Lesson>,
    /// The step of the objective that is open, and how many loops that is in.
    pub(super) objective: Option<(usize, usize)>,
    /// The `whenever` steps in force.
    pub(super) responses: Vec<usize>,
}
