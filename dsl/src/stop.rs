//! Why a statement did not go through.

use bullet_heaven::{BuyError, EditError, EquipError, Refusal, UnknownId};

/// What a statement or a value returns instead of going on.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The rules of the game said no. It fails the case, unless the statement is under `refuse`.
    #[error("{message}")]
    #[non_exhaustive]
    Refused {
        /// The word that `because` names it by.
        reason: String,
        /// The same, in a sentence.
        message: String,
    },
    /// Anything else. It always fails the case.
    #[error("{0}")]
    Failed(String),
}

impl Stop {
    /// A refusal under a host's own rules. Name the reason to [`Dialect::reason`](crate::Dialect::reason) too.
    pub fn refused(reason: impl Into<String>, message: impl Into<String>) -> Self {
        Self::Refused { reason: reason.into(), message: message.into() }
    }
}

macro_rules! refusals {
    ($($error:ty),+) => {$(
        impl From<$error> for Stop {
            fn from(error: $error) -> Self {
                Self::refused(<&str>::from(&error), error.to_string())
            }
        }
    )+};
}

refusals!(Refusal, BuyError, EquipError);

impl From<EditError> for Stop {
    fn from(error: EditError) -> Self {
        match error {
            EditError::Refused(refusal) => refusal.into(),
            other => Self::Failed(other.to_string()),
        }
    }
}

impl From<UnknownId> for Stop {
    fn from(error: UnknownId) -> Self {
        Self::Failed(error.to_string())
    }
}
