"""The number of threads changes nothing."""

from simulating import run_on

MODEL = """
message V { x: i32 }
component A { out o sends V; var n: i32; fn tick() every 1ms { n += 1; send(o, V(n)) } }
component B {
  in i receives V
  var last: i32
  on V { last = x; if x mod 100 == 0 { print(x) } }
  states { state Even, Odd, Never; Even -> Odd on V; Odd -> Even on V }
}
system S { part a: A; part b: B; link a.o -> b.i { queue 2 } }
property R: b.last < 250
"""
ENDINGS = ("expect b.last > 0", "expect b.last == 0", "at 0ms expect true", "verifies R", "fault freeze b")
# The first cases are the longest, so that later ones end sooner.
CASES = "".join(f"case C{k} {{ wait {20 * (20 - k)}ms; {ENDINGS[k % 5]} }}\n" for k in range(20))
FLAGS = ("--coverage", "--trace", "run.jsonl", "--junit", "junit.xml", "--csv", "all.csv", "--sarif", "all.sarif")


def all_that_is_written(folder, jobs):
    run = run_on(folder, MODEL + CASES, "test", *FLAGS, "--jobs", jobs)
    files = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    for path in files:
        path.unlink()
    return run, files


def test_output_and_files_are_the_same(tmp_path):
    run, files = all_that_is_written(tmp_path, 1)
    assert all(word in run.stdout for word in ("PASS", "FAIL", "ERROR", "queue-overflow", "missed"))
    assert len(files) == 1 + 20 + 3 + 3  # The model, the traces, the reports and what is kept.
    assert all_that_is_written(tmp_path, 2) == (run, files)
    assert all_that_is_written(tmp_path, 8) == (run, files)
