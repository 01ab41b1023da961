//! Ends a run in which one step never does. The simulator counts the passes of loops; compiled code can only be timed.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

/// A model's arrays may be large, and code that is not optimised copies them often. Only what is used takes memory.
const STACK: usize = 256 << 20;

/// How many moves a run has made, which another thread can watch.
#[derive(Clone, Default)]
pub(crate) struct Moves(Arc<AtomicU64>);

impl Moves {
    pub fn count(&self) -> u64 {
        self.0.load(Relaxed)
    }

    pub fn add_one(&self) {
        self.0.fetch_add(1, Relaxed);
    }
}

/// The processor's time that a thread has had, so that neither a busy machine nor a debugger counts. Where the system
/// does not tell, it is the time of the wall clock.
struct Stopwatch {
    thread: Option<PathBuf>,
    started: Instant,
}

impl Stopwatch {
    fn of_this_thread() -> Self {
        Self { thread: fs::canonicalize("/proc/thread-self").ok(), started: Instant::now() }
    }

    fn read(&self) -> Duration {
        self.thread.as_deref().and_then(user_time).unwrap_or_else(|| self.started.elapsed())
    }
}

/// Linux has it in hundredths of a second, as the twelfth field after the thread's name.
fn user_time(thread: &Path) -> Option<Duration> {
    let status = fs::read_to_string(thread.join("stat")).ok()?;
    let ticks: u64 = status.rsplit_once(") ")?.1.split(' ').nth(11)?.parse().ok()?;
    Some(Duration::from_millis(ticks * 10))
}

fn words_of(panic: &(dyn Any + Send)) -> &str {
    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied()).unwrap_or("it panicked")
}

/// Does the work on a thread of its own. Gives why not, if that panics or makes no move for `patience`. Nothing can stop
/// a thread, so it then goes on until the program ends.
pub(crate) fn watch<T: Send + 'static>(
    patience: Duration,
    work: impl FnOnce(Moves) -> T + Send + 'static,
) -> Result<T, String> {
    let moves = Moves::default();
    let (sender, receiver) = mpsc::channel();
    let own = moves.clone();
    let worker = thread::Builder::new().stack_size(STACK).spawn(move || {
        _ = sender.send(Stopwatch::of_this_thread());
        work(own)
    });
    let worker = worker.expect("a run needs a thread");
    let stopwatch = receiver.recv().expect("the thread starts by sending it");
    let mut latest = (0, Duration::ZERO);
    while matches!(receiver.recv_timeout(Duration::from_millis(250)), Err(RecvTimeoutError::Timeout)) {
        let (count, time) = (moves.count(), stopwatch.read());
        if count != latest.0 {
            latest = (count, time);
        }
        if time.saturating_sub(latest.1) > patience && !worker.is_finished() {
            return Err("one step does not end; a loop in it is too long".into());
        }
    }
    worker.join().map_err(|panic| words_of(&*panic).into())
}
