//! For tests: a binary on the real executor, with embassy-time's mock driver for its clock.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::pin::Pin;
use std::rc::Rc;

use arche::Time;
use embassy_executor::{Executor, Spawner};
use embassy_time::{Instant, MockDriver};

pub use crate::host::Stepper;
use crate::host::candump;
use crate::{Binary, Bus, CanFrame, Event, Platform, time};

thread_local! {
    static NOTED: RefCell<Vec<(Time, String)>> = const { RefCell::new(Vec::new()) };

    static VALUES: RefCell<BTreeMap<&'static str, String>> = const { RefCell::new(BTreeMap::new()) };
}

fn note(what: String) {
    NOTED.with_borrow_mut(|noted| noted.push((time::now(), what)));
}

/// How a frame stands among what was noted.
pub fn frame(bus: &Bus, frame: impl Display) -> String {
    format!("{} {frame}", bus.name)
}

/// How a message for a port's driver stands among what was noted.
pub fn output(port: &str, message: impl Debug) -> String {
    format!("{port} {message:?}")
}

/// For a test's drivers: they have been given that.
pub fn note_output(port: &str, message: impl Debug) {
    note(output(port, message));
}

/// How a variable's new value stands there.
pub fn value(name: &str, value: impl Debug) -> String {
    format!("{name} = {value:?}")
}

/// For a test's drivers: they see that. It counts only if they saw another value last.
pub fn note_value(name: &'static str, seen: impl Debug) {
    let text = value(name, seen);
    if VALUES.with_borrow_mut(|values| values.insert(name, text.clone())).as_ref() != Some(&text) {
        note(text);
    }
}

/// Has the bus bring a frame such as `123#AABB`.
pub fn bring(bus: &Bus, frame: &str) {
    let frame: Option<CanFrame> = candump::frame(frame).expect("the frame is well-formed");
    bus.receive(&frame.expect("it is a data frame"));
}

#[embassy_executor::task]
async fn direct(script: Pin<Box<dyn Future<Output = ()>>>) {
    script.await;
}

/// Runs the script, which starts the binary and moves its clock. The clock and the links are statics, so a process can
/// do this once.
///
/// It panics unless the binary has sent and shown just what is `expected`, in any order within an instant, and met no error.
pub fn run(
    binary: &'static Binary,
    script: impl AsyncFnOnce(Spawner, &Stepper) + 'static,
    expected: &[(Time, String)],
) {
    Platform::listen(|event| match event {
        // What differs later would hide the cause.
        Event::Failed { .. } => panic!("the binary has met a run-time error: {event}"),
        _ => println!("{event}"),
    });

    let stepper = Stepper {
        binary,
        set_clock: |to| MockDriver::get().advance(to.saturating_duration_since(Instant::now())),
        transmit: |bus, sent| note(frame(bus, sent)),
    };
    let running = Rc::new(());
    let token = Rc::clone(&running);
    Box::leak(Box::new(Executor::new())).run_until(
        |spawner| {
            let script = Box::pin(async move {
                script(spawner, &stepper).await;
                drop(token);
            });
            spawner.spawn(direct(script).expect("this runs once"));
        },
        || Rc::strong_count(&running) == 1,
    );
    compare(NOTED.take(), expected);
}

fn compare(mut noted: Vec<(Time, String)>, expected: &[(Time, String)]) {
    let mut expected = expected.to_vec();
    noted.sort();
    expected.sort();
    let show = |each: Option<&(Time, String)>| match each {
        Some((time, what)) => format!("`{what}` at {}", arche::text::Duration(*time)),
        None => "nothing more".to_owned(),
    };
    if let Some(i) = (0..noted.len().max(expected.len())).find(|i| noted.get(*i) != expected.get(*i)) {
        panic!("the simulator has {}, where the binary has {}", show(expected.get(i)), show(noted.get(i)));
    }
}
