//! A binary as a process. Its frames are lines of `candump -L` on standard input and output.

pub(crate) mod candump;
mod clock;
mod lines;
mod options;
mod stepper;

use std::fmt::Display;
use std::io::Write;
use std::sync::OnceLock;
use std::{io, process, thread};

use arche::Time;
use embassy_executor::Spawner;
use embassy_futures::select::select_slice;
use embassy_time::Timer;
use options::{Options, Request};
pub use stepper::Stepper;

use crate::{Binary, Errors, Event, Platform, time};

static NAME: OnceLock<&str> = OnceLock::new();

/// Reads the command line, starts the clock, and joins the binary's buses to standard input and output. Call it before
/// the binary's own `start`. It ends the process when the run is over.
pub fn start(spawner: Spawner, binary: &'static Binary) {
    NAME.get_or_init(|| binary.name);
    let options = match Options::read(std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned())) {
        Ok(Request::Run(options)) => options,
        Ok(Request::Help) => process::exit(write!(io::stdout(), "{}", options::help(binary)).map_or(1, |()| 0)),
        Err(problem) => give_up(2, problem),
    };
    if cfg!(feature = "mock") {
        give_up(2, "this was built for tests, and has no clock; build it with a plain `cargo build`");
    }
    Platform::listen(|event| match event {
        Event::Printed(line) => _ = writeln!(io::stderr(), "{line}"),
        _ => say(event),
    });
    let spawned = if options.replays {
        replay(binary, options.end).map(|task| spawner.spawn(task))
    } else {
        clock::start(options.slowness);
        thread::spawn(|| lines::read().for_each(|line| lines::deliver(binary, &line)));
        run_live(binary, options.end).map(|task| spawner.spawn(task))
    };
    spawned.unwrap_or_else(|_| give_up(2, "it has been started twice"));
}

/// In one piece, so that no other process's line can break into it.
fn say(what: impl Display) {
    _ = io::stderr().write_all(format!("{}: {what}\n", NAME.get().unwrap_or(&"binary")).as_bytes());
}

fn end(status: i32) -> ! {
    if Platform::errors() != Errors::default() {
        say(format_args!("errors: {}", Platform::errors()));
    }
    process::exit(status)
}

fn give_up(status: i32, why: impl Display) -> ! {
    say(why);
    end(status)
}

#[embassy_executor::task]
async fn run_live(binary: &'static Binary, last: Option<Time>) {
    let transmitting = async {
        loop {
            let mut outgoing = Box::into_pin(binary.buses.iter().map(|bus| bus.outgoing()).collect::<Box<[_]>>());
            let (frame, index) = select_slice(outgoing.as_mut()).await;
            lines::write(binary.buses[index], &frame);
        }
    };
    let ending = Timer::at(time::instant_at(last.unwrap_or(arche::NEVER)));
    embassy_futures::select::select(transmitting, ending).await;
    end(0);
}

/// With no time but that of the input's stamps, so that the same input gives the same output.
#[embassy_executor::task]
async fn replay(binary: &'static Binary, last: Option<Time>) {
    let stepper = Stepper { binary, set_clock: clock::set, transmit: lines::write };
    let mut input = lines::read().peekable();
    let origin = input.peek().map_or(0, |line| line.stamp);
    clock::date_from(origin);
    for line in input.take_while(|line| last.is_none_or(|last| line.stamp - origin <= last)) {
        stepper.reach(line.stamp - origin).await;
        lines::deliver(binary, &line);
    }
    stepper.reach(last.unwrap_or(0)).await;
    stepper.settle().await;
    end(0);
}
