//! What to tell an author whose value is of the wrong type.

use crate::diagnostic::Diagnostic;
use crate::program::Node;
use crate::syntax::UNITS;
use crate::value::Type;

pub(super) fn mismatch(
    node: &Node,
    wanted: impl std::fmt::Display,
    wanted_type: Option<Type>,
) -> Diagnostic {
    let help = match (wanted_type, node.of, node.constant()) {
        (Some(Type::Duration), Type::Number, Some(number)) => format!(
            "give it a unit: `{number}t` for ticks, `{number}s` for seconds or `{number}m` for minutes"
        ),
        (Some(Type::Duration), ..) => UNITS.to_owned(),
        (Some(Type::Number), Type::Duration, _) => {
            "leave out the unit; only `time` and other seconds compare with a duration".to_owned()
        }
        (Some(Type::Condition), ..) => "compare it with something, as in `kills > 0`".to_owned(),
        (_, Type::Condition, _) => {
            "join comparisons with `and`, as in `1 < kills and kills < 5`".to_owned()
        }
        (Some(Type::Point), ..) => "write `(x, y)`, or a name".to_owned(),
        (Some(Type::Area), ..) => "write its least corner and its size: `(x, y, w, h)`".to_owned(),
        (Some(Type::Checksum), ..) | (_, Type::Checksum, _) => {
            "a checksum is exact, and compares only with another, such as `0x00ff00ff00ff00ff`"
                .to_owned()
        }
        (_, Type::Point, _) => "read `.x` or `.y`, or measure with `distance(A, B)`".to_owned(),
        (_, of, _) if of.is_entity() => "read one of its fields, such as `.hp` or `.x`".to_owned(),
        _ => format!("write {wanted} here"),
    };
    Diagnostic::new(node.span, format!("expected {wanted}, found {}", node.of)).help(help)
}
