//! What the environment asks of a test. `cargo test` has no other way to hand options on.

use std::env;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// So that the traces of cases that run in parallel are each printed in one piece, unless they are huge.
const TRACE_BUFFER: usize = 64 << 20;

fn setting(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn number(name: &str, usual: u64) -> u64 {
    let Some(given) = setting(name) else { return usual };
    let number = given.to_str().and_then(|text| text.parse().ok()).map(NonZeroU64::get);
    number.unwrap_or_else(|| panic!("{name} takes a number above 0, not `{}`", given.display()))
}

fn or_give_up<T>(result: io::Result<T>, verb: &str, path: &Path) -> T {
    result.unwrap_or_else(|error| panic!("cannot {verb} {}: {error}", path.display()))
}

pub(crate) fn most_steps() -> u64 {
    number("ARCHE_MAX_STEPS", 10_000_000)
}

/// The longest that one step may take.
pub(crate) fn patience() -> Duration {
    Duration::from_secs(number("ARCHE_STEP_SECONDS", 20))
}

/// Where the trace of the run of that number goes, if anywhere.
pub(crate) fn trace(number: usize) -> Option<Box<dyn Write>> {
    if let Some(path) = setting("ARCHE_TRACES").map(|folder| folder.join(format!("{number}.jsonl"))) {
        return Some(Box::new(BufWriter::new(or_give_up(File::create(&path), "write", &path))));
    }
    setting("ARCHE_TRACE").filter(|wanted| wanted.as_os_str() != "0")?;
    // `cargo test` would hold back what `print!` writes, but not this. It may have begun a line.
    let mut out = BufWriter::with_capacity(TRACE_BUFFER, io::stdout());
    out.write_all(b"\n").expect("the buffer is empty");
    Some(Box::new(out))
}

/// Adds the line to the file that archec reads, if it has named one.
pub(crate) fn keep_result(line: &str) {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    if let Some(path) = setting("ARCHE_RESULTS") {
        let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let file = OpenOptions::new().create(true).append(true).open(&path);
        or_give_up(file.and_then(|mut file| file.write_all(line.as_bytes())), "write", &path);
    }
}

pub(crate) fn cues() -> String {
    let path = setting("ARCHE_CUES").expect("ARCHE_CUES names the file of cues that `archec difftest` has written");
    or_give_up(fs::read_to_string(&path), "read", &path)
}
