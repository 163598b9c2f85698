//! Numbers in the text of cards, which are filled in from the definition in force.

use super::defs::bonus::{Bonus, Bonuses};
use super::ids::ContentId;
use super::info::Info;
use super::problem::Faults;
use crate::base::math::as_written;
use crate::base::text::advice;

type Formula = fn(f64) -> f64;

const TOKENS: [(&str, Formula); 4] = [
    ("mag", |magnitude| magnitude),
    ("pct", |magnitude| (magnitude - 1.0) * 100.0),
    ("pct_less", |magnitude| (1.0 - magnitude) * 100.0),
    ("mag_pct", |magnitude| magnitude * 100.0),
];

/// Fills in the text of each definition of a section, from its bonuses.
pub(super) fn fill_section<'a, I: ContentId>(
    infos: &mut [Info],
    bonuses: impl Iterator<Item = &'a Bonuses>,
    faults: &mut Faults,
) {
    for (info, bonuses) in infos.iter_mut().zip(bonuses) {
        match fill(&info.text, bonuses) {
            Ok(text) => info.text = text,
            Err(message) => faults.add(&[I::SECTION, &info.id, "text"], || message),
        }
    }
}

fn fill(mut text: &str, bonuses: &Bonuses) -> Result<String, String> {
    let mut filled = String::new();
    while let Some((before, after)) = text.split_once('{') {
        filled += before;
        if let Some(rest) = after.strip_prefix('{') {
            (filled, text) = (filled + "{", rest);
            continue;
        }
        let (token, rest) =
            after.split_once('}').ok_or("a `{` is never closed; write `{{` for a brace")?;
        // Enough places for any number that a player reads, and few enough to hide binary error.
        let number = libm::round(value(&token.to_lowercase(), bonuses)? * 1e4) / 1e4 + 0.0;
        (filled, text) = (filled + &number.to_string(), rest);
    }
    Ok(filled + text)
}

/// The number for `pct`, `pct:damage` or `pct:damage.mul`.
fn value(token: &str, bonuses: &Bonuses) -> Result<f64, String> {
    let (name, wanted) = token.split_once(':').unwrap_or((token, ""));
    let Some((_, formula)) = TOKENS.iter().find(|(known, _)| *known == name) else {
        return Err(format!(
            "unknown token `{{{name:.40}}}`; {}",
            advice(name, TOKENS.map(|(name, _)| name))
        ));
    };
    let is_wanted =
        |path: &str| wanted.is_empty() || path == wanted || path.split('.').next() == Some(wanted);
    let is_of =
        |stat: &str| ["flat", "add", "mul"].iter().any(|part| is_wanted(&format!("{stat}.{part}")));
    let paths: Vec<(String, f32)> = magnitudes(bonuses).collect();
    let mut matches = paths.iter().filter(|(path, _)| is_wanted(path));
    match (matches.next(), matches.next()) {
        (Some(&(_, magnitude)), None) => Ok(formula(as_written(magnitude))),
        (Some((path, _)), Some(_)) => Err(format!(
            "`{{{token}}}` could be any of several numbers; name one, as in `{{{name}:{path}}}`"
        )),
        // A patch may turn a bonus off, and leave the text as it was.
        (None, _)
            if bonuses
                .0
                .iter()
                .any(|(stat, bonus)| *bonus == Bonus::default() && is_of(&stat.name)) =>
        {
            Ok(0.0)
        }
        (None, _) => Err(format!(
            "`{{{token:.80}}}` has no bonus to take its number from; {}",
            advice(wanted, paths.iter().map(|(path, _)| path.as_str()))
        )),
    }
}

/// Each number that makes a difference, under its stat and its part.
fn magnitudes(bonuses: &Bonuses) -> impl Iterator<Item = (String, f32)> {
    let parts = |Bonus { flat, add, mul }| [("flat", flat), ("add", add), ("mul", mul)];
    bonuses.0.iter().flat_map(move |(stat, bonus)| {
        let stated = parts(*bonus)
            .into_iter()
            .zip(parts(Bonus::default()))
            .filter(|(part, none)| part != none);
        stated.map(|((part, magnitude), _)| (format!("{}.{part}", stat.name), magnitude))
    })
}
