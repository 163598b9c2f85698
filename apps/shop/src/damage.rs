//! Ways in which real saves come to harm.

#[derive(Clone, Copy, PartialEq, strum::EnumIter)]
pub(crate) enum Damage {
    CutShort,
    Zeroed,
    Emptied,
    BadField,
    Newer,
}

impl Damage {
    /// Its name, and what does it in real life.
    pub(crate) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::CutShort => ("Cut it short", "A copy or a cloud sync that stopped half way."),
            Self::Zeroed => {
                ("Fill it with zeros", "What some file systems leave after a power cut.")
            }
            Self::Emptied => ("Empty it", "A program that opened it to write, and crashed."),
            Self::BadField => ("Spoil the gold", "A slip while editing it by hand."),
            Self::Newer => ("Make it newer", "A save from a later version of the game."),
        }
    }

    pub(crate) fn apply(self, save: &str) -> Vec<u8> {
        let with_field = |key: &str, value: &str| {
            let key = format!("  \"{key}\":");
            let change = |line: &str| {
                if line.starts_with(&key) {
                    format!("{key} {value},\n")
                } else {
                    format!("{line}\n")
                }
            };
            save.lines().map(change).collect::<String>().into_bytes()
        };
        match self {
            Self::CutShort => save.as_bytes()[..save.len() / 2].to_vec(),
            Self::Zeroed => vec![0; save.len()],
            Self::Emptied => Vec::new(),
            Self::BadField => with_field("banked_gold", "\"lots\""),
            Self::Newer => with_field("schema_version", "99"),
        }
    }
}
