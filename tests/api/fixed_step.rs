//! Frames into ticks, and sticks into inputs.

use std::time::Duration;

use bullet_heaven::{Button, Content, Edit, FixedStep, Input};

use crate::support::{Scene, sandbox};

#[test]
fn no_frame_rate_drifts() {
    for rate in [30, 60, 144, 1000] {
        let mut step = FixedStep::default();
        let instant = |frame: u64| Duration::from_nanos(frame * 1_000_000_000 / rate);
        let ticks: usize = (0..rate * 600)
            .map(|frame| step.frame(instant(frame + 1) - instant(frame), &[]).len())
            .sum();
        assert_eq!((ticks, step.fraction()), (36_000, 0.0), "at {rate} frames a second");
    }
}

#[test]
fn catching_up_is_capped_and_the_rest_is_let_go() {
    let mut step = FixedStep::new(5);
    assert_eq!(step.frame(Duration::MAX, &[]).len(), 5);
    assert_eq!(step.frame(Duration::ZERO, &[]).len(), 0);
}

#[test]
fn a_press_and_a_choice_wait_for_a_tick_and_are_taken_once() {
    let mut sim = sandbox(&Content::bundled());
    sim.edit(Edit::GiveLevels { pilot: sim.me(), levels: 1 }).unwrap();
    let choice = sim.first_pilot().offer().unwrap().pick(0);
    let (mut step, walking) = (FixedStep::default(), Input::moving([1.0, 0.0]));

    assert_eq!(
        step.frame(
            Duration::from_millis(2),
            &[Input::default().pressing(Button::Warp).choosing(choice)]
        )
        .len(),
        0
    );
    assert_eq!(step.frame(Duration::from_millis(2), &[]).len(), 0);
    let ticks: Vec<Input> =
        step.frame(Duration::from_millis(30), &[walking]).map(|inputs| inputs[0]).collect();
    assert_eq!(ticks, [walking.pressing(Button::Warp).choosing(choice), walking]);
}

#[test]
fn a_stick_is_quantised_and_never_longer_than_one() {
    let length = |stick: [f32; 2]| glam::Vec2::from(Input::moving(stick).movement()).length();
    assert_eq!(Input::moving([0.5, 0.0]), Input::moving([0.501, 0.0]));
    assert_eq!(
        [length([1.0, 0.0]), length([f32::NAN, 1.0]), length([f32::INFINITY, 0.0])],
        [1.0, 0.0, 0.0]
    );
    for stick in [[1.0, 1.0], [f32::MAX, -f32::MAX], [-30.0, 40.0]] {
        approx::assert_abs_diff_eq!(length(stick), 1.0, epsilon = 1e-6);
    }
    assert_eq!(Input::default().aiming([0.0, -1e30]).aim(), Some([0.0, -1.0].into()));
    assert_eq!(Input::default().aiming([0.0, 0.0]).aim(), None);
}
