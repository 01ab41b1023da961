"""Which results the matrix shows, and that none looks better than it is."""

import csv
import json
import re
import shutil

import pytest

MODEL = """message PRESS
message LIT { on: bool }
component Lamp {
  in button receives PRESS
  out status sends LIT
  fn report(on: bool) { send(status, LIT(on)) }
  states {
    state Off
    state On
    Off -> On on PRESS do { report(true) } satisfies LIGHTS
  }
}
system Room { part lamp: Lamp }
requirement LIGHTS "It lights" { property lamp receives PRESS leads to lamp in On within 1ms; satisfied-by Lamp.report }
requirement DARK "It stays dark" { property never lamp in On; satisfied-by Lamp }
requirement NICE "It pleases" { text "People like it." }
test-plan P {
  case PRESSED "Pressed" { verifies LIGHTS; do send(lamp.button, PRESS()); expect lamp in On }
  case LEFT { verifies LIGHTS; expect lamp in Off }
  case WRONG { verifies DARK; expect lamp in On }
}
"""
SIMULATED = {"P/PRESSED": "pass", "P/LEFT": "pass (monitor inconclusive)", "P/WRONG": "fail"}
NOT_RUN = dict.fromkeys(SIMULATED, "not run")
GEN = "gen: { target: trace-matrix }"


class Matrix:
    def __init__(self, run, folder):
        assert run.status != 2, run.stdout
        self.codes = [code for code in run.codes if code != "code-not-traced"]
        self.run = run
        self.markdown = (folder / "matrix.md").read_text()
        with (folder / "matrix.csv").open(newline="") as file:
            self.rows = list(csv.DictReader(file))

    def results(self, key, judge):
        """By that column, what the rows say of one judge."""
        cells = {row[key]: dict(part.partition(": ")[::2] for part in row["result"].split("; ")) for row in self.rows}
        return {name: cell[judge] for name, cell in cells.items() if judge in cell}

    def cases(self, judge="simulator"):
        return self.results("test_case", judge)

    def gaps(self, kind):
        rows = [line.strip("| ").split(" | ") for line in self.markdown.split("## Gaps")[1].splitlines()]
        return [tuple(row[1:]) for row in rows if row[0] == kind]


@pytest.fixture(autouse=True)
def model(write):
    write("main.arche", MODEL)


@pytest.fixture
def matrix(archec, tmp_path):
    def run(*flags, folder="generated"):
        return Matrix(archec("gen", "--target", "trace-matrix", "--json", *flags), tmp_path / folder / "trace-matrix")

    return run


@pytest.fixture
def pipeline(archec, write, tmp_path):
    def run(*steps, top=""):
        text = top + "steps:\n" + "".join(f"  - {step}\n" for step in (*steps, GEN))
        return Matrix(archec("run", write("pipeline.yaml", text), "--json"), tmp_path / "out/generated/trace-matrix")

    return run


@pytest.fixture
def tested(archec, tmp_path):
    """The results file of a run of all cases, taken out of its usual place."""
    archec("test")
    path = tmp_path / ".archec/test-results.json"
    content = json.loads(path.read_text())
    path.unlink()
    return content


def report(*results, **top):
    keys = ("pass", "id", "verdict")
    return json.dumps({"format": 1, "results": [dict(zip(keys, result, strict=True)) for result in results]} | top)


def test_before_any_run(matrix):
    made = matrix()
    assert (made.run.status, made.codes) == (0, [])
    assert ",".join(made.rows[0]) == "requirement,title,element,element_at,generated,test_case,result"
    unrun = "simulator: not run; C: not run"
    assert [tuple(cell for name, cell in row.items() if name != "generated") for row in made.rows] == [
        ("LIGHTS", "It lights", "Lamp.report", "main.arche:6", "P/PRESSED", unrun),
        ("LIGHTS", "It lights", "Lamp.report", "main.arche:6", "P/LEFT", unrun),
        ("LIGHTS", "It lights", "Lamp: Off -> On on PRESS", "main.arche:10", "P/PRESSED", unrun),
        ("LIGHTS", "It lights", "Lamp: Off -> On on PRESS", "main.arche:10", "P/LEFT", unrun),
        ("DARK", "It stays dark", "Lamp", "main.arche:3", "P/WRONG", unrun),
        ("NICE", "It pleases", "", "", "", "no case"),
    ]
    assert [gap[0] for gap in made.gaps("no element")] == [gap[0] for gap in made.gaps("no case")] == ["NICE"]
    assert len(made.gaps("case not run")) == 6


def test_the_usual_file(archec, matrix):
    archec("test")
    made = matrix()
    assert (made.codes, made.cases(), made.cases("C")) == ([], SIMULATED, NOT_RUN)
    assert made.gaps("failed case") == [("DARK", "P/WRONG in the simulator: fail")]
    assert made.gaps("doubtful pass") == [("LIGHTS", "P/LEFT in the simulator: pass (monitor inconclusive)")]
    assert "| LIGHTS | It lights | 2 | 1 of 2 pass, 1 doubtful | not run | not run | not run |" in made.markdown


def test_the_usual_files_under_the_output_folder(archec, matrix, write, tested):
    write("there/c-tests/results.json", json.dumps(tested | {"target": "c"}))
    archec("test", "P/PRESSED", "-o", "there")
    made = matrix("-o", "there", folder="there")
    assert (made.cases(), made.cases("C")) == (NOT_RUN | {"P/PRESSED": "pass"}, SIMULATED)


def test_named_files_take_the_place_of_the_usual_ones(archec, matrix, write, tested):
    archec("test")
    made = matrix("--results", write("c.json", json.dumps(tested | {"target": "c"})))
    assert (made.cases(), made.cases("C")) == (NOT_RUN, SIMULATED)


def test_earlier_steps(pipeline, write):
    write("ride.jsonl", '{"t": 0, "part": "lamp", "state": "Off"}\n{"t": 1, "part": "lamp", "state": "Off"}\n')
    made = pipeline(
        "test: { output: elsewhere, continue-on-error: true }",
        "verify: { continue-on-error: true }",
        "verify: { meaning: true }",
        "replay: { logs: [ride.jsonl], only: DARK }",
    )
    assert made.cases() == SIMULATED
    assert made.results("requirement", "proof") == {"LIGHTS": "pass", "DARK": "fail", "NICE": "not-checkable"}
    assert made.results("requirement", "replay") == {"DARK": "pass"}
    assert made.gaps("failed proof or replay") == [("DARK", "proof: fail")]


def test_an_explanation_is_no_proof(pipeline):
    assert pipeline("verify: { meaning: true }").results("requirement", "proof") == {}


def test_a_failure_under_faults_stands_beside_the_proof(pipeline, write):
    mode = 'failure-mode F { of Room.lamp; inject "drop lamp.status" }'
    write("main.arche", f"{MODEL}{mode}\nproperty TELLS: rises(lamp in On) leads to LIT within 1ms")
    made = pipeline("verify: { ids: TELLS }", "verify: { ids: TELLS, faults: true, continue-on-error: true }")
    assert made.rows[-1]["result"] == "no case; proof: pass; proof under faults: fail"


def test_the_coverage_gate_is_not_a_case_of_its_name(pipeline, write):
    write("main.arche", MODEL + "case coverage { verifies NICE; expect false }")
    assert pipeline("test: { fail-under: 0, continue-on-error: true }").cases()["coverage"] == "fail"


@pytest.mark.parametrize("change", ["text", "define"])
def test_results_of_another_model_never_pass(archec, matrix, write, change):
    write("main.arche", MODEL + "const N = 1")
    archec("test", *(["--define", "N=2"] if change == "define" else []))
    write("main.arche", MODEL + ("const N = 2" if change == "text" else "const N = 1"))
    made = matrix()
    assert (made.codes, made.cases()) == (["outdated-results"], dict.fromkeys(SIMULATED, "out of date"))
    assert "test-results.json is of another version" in made.markdown
    assert len(made.gaps("case not run")) == 6


def test_an_outdated_file_hides_nothing(matrix, write, tested):
    now = write("now.json", json.dumps(tested))
    old = write("old.json", report(("test", "P/WRONG", "pass"), ("verify", "DARK", "pass"), model="0"))
    made = matrix("--results", now, "--results", old)
    assert (made.cases(), made.results("requirement", "proof")) == (SIMULATED, {"DARK": "out of date"})


def test_merged_replays_of_another_model_are_out_of_date(archec, pipeline, write):
    log = write("ride.jsonl", '{"t": 0, "part": "lamp", "state": "Off"}\n')
    write("drives.json", archec("replay", "main.arche", log, "--each", "--only", "DARK", "--json").stdout)
    assert pipeline("merge: { files: [drives.json] }").results("requirement", "replay") == {"DARK": "pass"}
    write("main.arche", MODEL + "const N = 1")
    assert pipeline("merge: { files: [drives.json] }").results("requirement", "replay") == {"DARK": "out of date"}


def test_a_report_that_names_no_model_is_marked(archec, matrix, write):
    content = archec("test", "--json").json
    content.pop("model", None)
    made = matrix("--results", write("report.json", json.dumps(content)))
    assert made.codes == ["unconfirmed-results"]
    assert made.cases() == {
        "P/PRESSED": "pass (model unconfirmed)",
        "P/LEFT": "pass (monitor inconclusive, model unconfirmed)",
        "P/WRONG": "fail",
    }


def test_a_report_of_nothing_that_the_matrix_shows_is_named(archec, matrix, write):
    made = matrix("--results", write("lint.json", archec("check", "--json").stdout))
    assert (made.codes, made.cases()) == (["unused-results"], NOT_RUN)


@pytest.mark.parametrize(("first", "last"), [("pass", "fail"), ("fail", "pass"), ("pass", "skip")])
def test_a_case_has_its_last_result(matrix, write, tested, first, last):
    files = [write(f"{it}.json", report(("c-tests", "P/PRESSED", it), model=tested["model"])) for it in (first, last)]
    assert matrix("--results", files[0], "--results", files[1]).cases("C")["P/PRESSED"] == last


@pytest.mark.parametrize(
    ("verdicts", "shown"),
    [(["fail", "pass"], "fail"), (["pass", "error"], "error"), (["pass", "inconclusive"], "pass")],
)
def test_a_replay_that_failed_is_not_made_good(matrix, write, tested, verdicts, shown):
    file = write("r.json", report(*(("replay", "DARK", verdict) for verdict in verdicts), model=tested["model"]))
    assert matrix("--results", file).results("requirement", "replay") == {"DARK": shown}


@pytest.mark.parametrize(("monitor", "shown"), [("fail", "fail"), ("skip", "pass (not monitored)")])
def test_a_pass_is_no_better_than_its_monitor(matrix, write, tested, monitor, shown):
    tested["requirements"][0]["cases"][0]["monitor"] = monitor
    assert matrix("--results", write("r.json", json.dumps(tested))).cases()["P/PRESSED"] == shown


def test_prose_needs_a_case_that_expects_something(pipeline, write):
    write("main.arche", MODEL + "case IDLE { verifies NICE; wait 1ms }\ncase LOOKS { verifies NICE; expect true }")
    cases = pipeline("test: { cases: [IDLE, LOOKS] }").cases()
    assert (cases["IDLE"], cases["LOOKS"]) == ("pass (expects nothing)", "pass")


def test_a_case_verifies_what_its_requirement_contains(matrix, write):
    nested = "requirement OUTER { requirement INNER { property lamp in Off } }\ncase T { verifies OUTER }"
    write("main.arche", MODEL + nested)
    made = matrix()
    assert [row["requirement"] for row in made.rows if row["test_case"] == "T"] == ["OUTER", "INNER"]
    assert "- Part of: OUTER" in made.markdown


def test_a_requirement_that_does_not_apply_has_no_gaps(matrix, write):
    write("main.arche", MODEL + 'const DIM = false\nrequirement X { text "Where DIM, lamp shall be in Off." }')
    made = matrix()
    assert made.rows[-1]["result"] == "does not apply"
    assert [gap[0] for gap in made.gaps("no case")] == ["NICE"]


def test_a_model_without_requirements_says_so(matrix, write):
    write("main.arche", "message M")
    made = matrix()
    assert (made.codes, made.rows) == (["nothing-to-write"], [])


def test_without_the_c_backend_nothing_is_said_to_lack_code(pipeline):
    made = pipeline(top="plugins: { only: [arche, gen, trace-matrix, json] }\n")
    assert (made.run.status, made.run.codes, made.gaps("no code")) == (0, ["code-not-traced"], [])
    assert {row["generated"] for row in made.rows if row["element"]} == {"unknown: no C was generated"}
    assert "lacks the plugin" in made.markdown


def test_users_text_stays_text(matrix, write):
    title = '=1+1, "x" | <b>&amp; [a](b) *c* _d_ e_f \\\nnext'
    write("more.csv", 'id,title,text\nR,"{}",Prose.\n'.format(title.replace('"', '""')))
    write("main.arche", MODEL + 'import "more.csv"')
    made = matrix()
    (row,) = [row for row in made.rows if row["requirement"] == "R"]
    assert row["title"].split() == ("'" + title).split()
    assert r'| R | =1+1, "x" \| &lt;b>&amp;amp; \[a\](b) \*c\* \_d\_ e_f \\ next | 0 |' in made.markdown


def test_it_is_the_same_from_any_folder(archec, tmp_path):
    made = []
    for name, path in [("a", "main.arche"), ("b/deep", tmp_path / "b/main.arche")]:
        (folder := tmp_path / name).mkdir(parents=True)
        shutil.copy(tmp_path / "main.arche", folder / path)
        archec("test", path, cwd=folder)
        archec("gen", path, "--target", "trace-matrix", cwd=folder)
        made.append([(folder / "generated/trace-matrix" / file).read_bytes() for file in ("matrix.md", "matrix.csv")])
    assert made[0] == made[1]
    assert b"simulator: fail" in made[0][1]


CASE = {"id": "P/LEFT", "verdict": "pass"}


@pytest.mark.parametrize(
    ("content", "line", "said"),
    [
        ("", 0, "empty"),
        ('{\n"format": 1,\n"cases": [', 3, "cut off"),
        ('{"format": 1, "cases": []}\n{"format": 1}', 2, "not JSON"),
        ('{"format": 1}'.encode("utf-16"), 0, "UTF-16"),
        ([], 0, "not an object"),
        ({"format": 2, "cases": []}, 0, "format 2"),
        ({"format": 1, "states": {}}, 0, "`cases` or `results`"),
        ({"format": 1, "target": "rust", "cases": []}, 0, "`rust`"),
        ({"format": 1, "model": None, "cases": []}, 0, "`model` is not a text"),
        ({"format": 1, "cases": [CASE, {"id": "B", "verdict": "OK"}]}, 0, "item 2 of `cases`, `OK` is no verdict"),
        ({"format": 1, "cases": [CASE | {"verdict": "fail"}, CASE]}, 0, "`P/LEFT` comes a second time"),
        ({"format": 1, "results": [CASE]}, 0, "item 1 of `results`, `pass` is missing"),
    ],
)
def test_a_bad_file_is_an_error_at_its_place(archec, write, tmp_path, content, line, said):
    write("r.json", content if isinstance(content, (str, bytes)) else json.dumps(content))
    run = archec("gen", "--target", "trace-matrix", "--results", "r.json", "--json")
    (found,) = run.diagnostics
    assert (run.status, found["code"], found["file"], found["line"]) == (2, "bad-results", "r.json", line)
    assert said in found["message"]
    assert not (tmp_path / "generated").exists()


def test_a_named_file_must_be_there(archec):
    run = archec("gen", "--target", "trace-matrix", "--results", "gone.json")
    assert run.status == 2 and "gone.json" in run.stderr


def test_each_element_leads_to_its_c_and_each_case_to_its_result_there(pipeline, tmp_path):
    made = pipeline(
        "gen: { target: c, defensive: true }", "gen: { target: c-tests, run: true, continue-on-error: true }"
    )
    assert made.cases("C") == SIMULATED
    wanted = {"Lamp.report": "lamp_report(", "Lamp: Off -> On on PRESS": "case LAMP_OFF_TO_ON", "Lamp": "lamp_init("}
    for row in made.rows[:-1]:
        file, line, function = re.fullmatch(r"(\S+):(\d+) \(?(\w+)\)?", row["generated"]).groups()
        code = (tmp_path / "out/generated" / file).read_text().splitlines()[: int(line)]
        assert wanted[row["element"]] in code[-1]
        assert f" {function}(" in next(text for text in reversed(code) if re.match(r"\w.*\{$", text))
    assert (made.gaps("no code"), made.codes) == ([], [])


def test_c_that_the_model_no_longer_gives_is_named(archec, matrix, write):
    archec("gen", "--target", "c")
    write("main.arche", MODEL.replace("report(true)", "report(false)"))
    assert matrix().codes == ["outdated-code"]


def test_what_speaks_against_a_requirement_beside_its_own_cases_is_shown(archec, matrix, write):
    inner = (
        "requirement OUTER { requirement INNER { property never lamp in On }; property lamp in On or lamp in Off }\n"
    )
    cases = "case A { verifies OUTER; expect True }\ncase B { verifies INNER; do send(lamp.button, PRESS()) }\n"
    write("main.arche", MODEL + inner + cases)
    archec("test")
    made = matrix()
    assert "| 0 of 1 pass, 1 failed; broken in P/PRESSED and B |" in made.markdown
    assert "| OUTER |  | 0 | 1 of 1 pass; INNER inside it failed |" in made.markdown
    assert made.rows[4]["result"].endswith("; note: in the simulator, broken in P/PRESSED and B")


@pytest.mark.parametrize("flags", [[], ["--defensive"], ["--monitors"], ["--defensive", "--monitors"]])
def test_the_options_of_c_with_a_checksum_function_are_found(archec, matrix, write, flags):
    checked = "fn sum(id: u32, length: u8, data: u8[8]) -> u8 { return data[0] }\n"
    write("main.arche", MODEL + checked + "message SUMMED { x: u8; crc: u8 checksum sum }\n")
    assert archec("gen", "--target", "c", *flags).status == 0
    assert matrix().codes == []


def test_results_in_rust_are_shown_apart_from_those_in_c_and_only_if_there_are_any(matrix, tested, write):
    assert "Rust" not in matrix().markdown
    write("generated/embassy/results.json", json.dumps(tested | {"target": "embassy"}))
    made = matrix()
    assert (made.cases("Rust"), made.cases("C")) == (SIMULATED, NOT_RUN)
    assert ("DARK", "P/WRONG in Rust: fail") in made.gaps("failed case")
    assert "| Simulator | C | Rust | Proof |" in made.markdown


def test_a_report_of_the_cases_in_rust_is_read(matrix, tested, write):
    file = write("r.json", report(("embassy-tests", "P/PRESSED", "pass"), model=tested["model"]))
    assert matrix("--results", file).cases("Rust") == NOT_RUN | {"P/PRESSED": "pass"}


def test_no_pass_speaks_for_a_sentence_that_was_not_understood(pipeline, write):
    slip = 'requirement SLIP { text "When lamp receives PRESS, lamp shall be in On within one ms." }\n'
    half = 'requirement HALF { text "lamp shall be in Off quickly."; property lamp in Off or lamp in On }\n'
    write("main.arche", MODEL + slip + half + "case T { verifies SLIP, HALF, NICE; expect lamp in Off }")
    made = pipeline("test: { cases: T }", "verify: { ids: HALF }")
    doubted = "pass (text not judged)"
    by_case = {row["requirement"]: row["result"].split("; ")[0] for row in made.rows if row["test_case"] == "T"}
    assert by_case == {"NICE": "simulator: pass", "SLIP": f"simulator: {doubted}", "HALF": f"simulator: {doubted}"}
    assert made.results("requirement", "proof") == {"HALF": doubted}


def test_prose_is_not_verified_by_a_line_that_checked_nothing(pipeline, write):
    blind = "case BLIND { verifies NICE; expect never LIT.on }\n"
    aside = "case ASIDE { verifies NICE; do send(lamp.button, PRESS()); expect lamp in On }\n"  # It breaks DARK.
    write("main.arche", MODEL + blind + aside)
    cases = pipeline("test: { cases: [BLIND, ASIDE] }").cases()
    assert (cases["BLIND"], cases["ASIDE"]) == ("pass (doubtful case)", "pass")


def test_a_monitor_that_read_another_messages_field_is_doubted(pipeline, write):
    write(
        "main.arche",
        """message M { x: i8 }
        component P { out o sends M; init { send(o, M(-1)); send(o, M(1)) } }
        component Q { in i receives M }
        system S { part p: P; part q: Q; link p.o -> q.i { latency 1ms } }
        property POSITIVE: always (q receives M implies M.x > 0)
        case T { verifies POSITIVE; wait 2ms }""",
    )
    assert pipeline("test").cases() == {"T": "pass (doubtful case)"}


def test_another_checker_can_break_a_proof_and_cannot_make_one(matrix, write):
    write("r.json", report(("verify", "DARK", "pass"), ("gen", "DARK", "fail"), ("gen", "LIGHTS", "pass")))
    assert matrix("--results", "r.json").results("requirement", "proof") == {"DARK": "fail"}


def test_merged_replays_do_not_borrow_the_model_of_another_step(archec, pipeline, write):
    log = write("ride.jsonl", '{"t": 0, "part": "lamp", "state": "Off"}\n')
    write("drives.json", archec("replay", "main.arche", log, "--each", "--only", "DARK", "--json").stdout)
    write("main.arche", MODEL.replace("never lamp in On", "never lamp in Off") + "property LIT_UP: lamp in On")
    merge = "merge: { files: [drives.json] }"
    replay = "replay: { logs: [ride.jsonl], each: true, only: LIT_UP, continue-on-error: true }"
    for steps in ((merge, replay), (replay, merge)):
        assert pipeline(*steps).results("requirement", "replay") == {
            "DARK": "pass (model unconfirmed)",
            "LIT_UP": "fail",
        }
        assert "model" not in archec("run", "pipeline.yaml", "--json").json
