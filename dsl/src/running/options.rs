//! The ways to run a case.

/// How to run a case. The default is the plain way.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Beside the run, play a twin that is restored from a snapshot every tick, and fail if the two differ.
    pub paranoid: bool,
    /// Keep a line for each statement and each event.
    pub trace: bool,
    /// Let a `pin` pass whatever its value, so that [`bless`](crate::bless) can rewrite it.
    pub bless: bool,
}

impl Options {
    /// Sets [`paranoid`](field@Self::paranoid).
    #[must_use]
    pub fn paranoid(self, paranoid: bool) -> Self {
        Self { paranoid, ..self }
    }

    /// Sets [`trace`](field@Self::trace).
    #[must_use]
    pub fn trace(self, trace: bool) -> Self {
        Self { trace, ..self }
    }

    /// Sets [`bless`](field@Self::bless).
    #[must_use]
    pub fn bless(self, bless: bool) -> Self {
        Self { bless, ..self }
    }
}
