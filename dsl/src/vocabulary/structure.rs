//! The statements that the checker and the interpreter carry out themselves.

use crate::dialect::{Control, Dialect, Item, Meaning, SetUp, Teaching};
use crate::form::BadForm;

pub(super) fn add(dialect: &mut Dialect) -> Result<(), BadForm> {
    let forms = [
        ("scenario <name:text> [for <variables:axes>] <block>", Meaning::Item(Item::Scenario)),
        ("tutorial <name:text> <block>", Meaning::Item(Item::Tutorial)),
        ("define <name:signature> <block>", Meaning::Item(Item::Define)),
        ("include <file:text>", Meaning::Item(Item::Include)),
        ("seed <n:value>", Meaning::SetUp(SetUp::Seed)),
        ("mode <id:sandbox|survival|story|dungeon>", Meaning::SetUp(SetUp::Mode)),
        ("difficulty <id:difficulty>", Meaning::SetUp(SetUp::Difficulty)),
        ("stage <id:stage>", Meaning::SetUp(SetUp::Stage)),
        ("ship <id:ship>", Meaning::SetUp(SetUp::Ship)),
        ("pilots <n:count>", Meaning::SetUp(SetUp::Pilots)),
        ("endless", Meaning::SetUp(SetUp::Endless)),
        ("reshuffled", Meaning::SetUp(SetUp::Reshuffled)),
        ("depth <n:count>", Meaning::SetUp(SetUp::Depth)),
        ("story <file:text>", Meaning::SetUp(SetUp::Story)),
        ("content <file:text>", Meaning::SetUp(SetUp::Content)),
        ("patch <file:text>", Meaning::SetUp(SetUp::Patch)),
        ("set <path> = <value:json>", Meaning::SetUp(SetUp::Set)),
        ("let <name:new> = <value>", Meaning::Control(Control::Let)),
        ("expect <condition>", Meaning::Control(Control::Expect)),
        ("always <condition>", Meaning::Control(Control::Always)),
        ("until <condition> within <duration>", Meaning::Control(Control::Until)),
        ("pin <value> = <literal:value>", Meaning::Control(Control::Pin)),
        ("refuse <statement> [because <reason:new>]", Meaning::Control(Control::Refuse)),
        ("wait <duration>", Meaning::Control(Control::Wait)),
        ("idle <duration>", Meaning::Control(Control::Idle)),
        ("goto <place:point>", Meaning::Control(Control::Goto)),
        ("repeat <n:count> <block>", Meaning::Control(Control::Repeat)),
        ("pilot <n:count> : <statement>", Meaning::Control(Control::Pilot)),
        ("lesson <name:text> <block>", Meaning::Teaching(Teaching::Lesson)),
        ("objective <text> until <condition>", Meaning::Teaching(Teaching::Objective)),
        ("solve <block>", Meaning::Teaching(Teaching::Solve)),
        ("whenever <condition> : <statement>", Meaning::Teaching(Teaching::Whenever)),
    ];
    forms.into_iter().try_for_each(|(form, meaning)| dialect.add(form, meaning))
}
