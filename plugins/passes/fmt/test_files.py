"""What `archec fmt` does to files, and what it says of them."""

import os
import stat

import pytest

UNTIDY = "const A = 1\ncomponent C {\nvar x:u8 // note\n}\n"
TIDY = "const A = 1\ncomponent C {\n  var x: u8 // note\n}\n"


def test_it_formats_main_arche_and_not_its_imports(archec, write):
    main, other = write("main.arche", 'import  "other.arche"\n'), write("other.arche", UNTIDY)
    run = archec("fmt", "--json")
    assert (run.status, run.json["stats"]) == (0, {"files": 1, "changed": 1})
    assert (main.read_text(), other.read_text()) == ('import "other.arche"\n', UNTIDY)


def test_a_second_run_does_not_touch_the_file(archec, write):
    main = write("main.arche", UNTIDY)
    archec("fmt")
    os.utime(main, ns=(10**9, 10**9))
    inode = main.stat().st_ino
    assert archec("fmt").status == archec("fmt", "--check").status == 0
    assert (main.read_text(), main.stat().st_mtime_ns, main.stat().st_ino) == (TIDY, 10**9, inode)


def test_check_names_each_file_and_its_first_change_and_writes_nothing(archec, write):
    files = [write("a.arche", UNTIDY), write("b.arche", TIDY), write("c.arche", TIDY + "\n")]
    run = archec("fmt", "--check", ".", "--json")
    assert run.status == 1
    assert [(d["code"], d["file"], d["line"]) for d in run.diagnostics] == [
        ("not-formatted", "a.arche", 3),
        ("not-formatted", "c.arche", 5),
    ]
    assert "`  var x: u8 // note`" in run.diagnostics[0]["mend"]
    assert [file.read_text() for file in files] == [UNTIDY, TIDY, TIDY + "\n"]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("const A = 1", (1, 12)),
        ("const Ä= 1\n", (1, 8)),
        ("const A = 1\r\nconst B = 2\nconst C = 3\r\n", (2, 12)),
        ("const A = 1\r\nconst B = 2\rconst C = 3\r\n", (2, 12)),
        ("const A = 1\r const B = 2\r", (2, 1)),
    ],
)
def test_the_place_of_the_first_change(archec, write, text, place):
    write("main.arche", text)
    (found,) = archec("fmt", "--check", "--json").diagnostics
    assert (found["line"], found["column"]) == place


def test_a_folder_gives_its_arche_files_at_any_depth_but_no_hidden_ones(archec, write):
    taken = [write(name, UNTIDY) for name in ("m/a.arche", "m/deep/er/B.ARCHE", "m/x.arche/c.arche")]
    left = [write(name, UNTIDY) for name in ("m/.git/a.arche", "m/.#a.arche", "m/a.txt", "outside.arche")]
    run = archec("fmt", "m", "m/a.arche", "--json")
    assert (run.status, run.json["stats"]["files"]) == (0, 3)
    assert {file.read_text() for file in taken} == {TIDY}
    assert {file.read_text() for file in left} == {UNTIDY}


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_line_endings_and_the_byte_order_mark_stay(archec, write, mark, ending):
    def saved(text):
        return mark + ("/* two\n   lines */\n" + text).encode().replace(b"\n", ending)

    main = write("main.arche", saved(UNTIDY))
    assert archec("fmt").status == archec("fmt", "--check").status == 0
    assert main.read_bytes() == saved(TIDY)


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_permissions_and_links_stay(archec, write, tmp_path, mode):
    real = write("shared/model.txt", UNTIDY)
    real.chmod(mode)
    (tmp_path / "main.arche").symlink_to("shared/model.txt")
    assert archec("fmt").status == 0
    assert (tmp_path / "main.arche").is_symlink()
    assert (real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (TIDY, mode)
    assert os.listdir(real.parent) == ["model.txt"]


def test_a_read_only_file_is_refused(archec, write):
    main = write("main.arche", UNTIDY)
    main.chmod(0o444)
    run = archec("fmt", "--json")
    assert (run.status, run.codes, main.read_text()) == (2, ["unwritable-file"], UNTIDY)


@pytest.mark.parametrize("flags", [[], ["--check"]])
@pytest.mark.parametrize(
    ("text", "code"), [(b"const A=1\nconst B = = 2\n", "syntax"), (b"const A=1\n// \xe4\n", "encoding")]
)
def test_a_file_with_an_error_is_left_and_the_others_are_done(archec, write, flags, text, code):
    broken, other = write("a.arche", text), write("b.arche", TIDY if flags else UNTIDY)
    run = archec("fmt", ".", "--json", *flags)
    assert run.status == 1
    assert [(d["code"], d["file"], d["line"]) for d in run.diagnostics] == [(code, "a.arche", 2)]
    assert (broken.read_bytes(), other.read_text()) == (text, TIDY)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("\n\nfn f() { if ready\nreturn }\n", 3),  # Indented, `return` would seem to be the body.
        ("component C { satisfies R1,\nvar x: u8 }\n", 2),  # Indented, `var` would be one more id.
    ],
)
def test_a_layout_that_would_change_the_meaning_is_not_written(archec, write, text, line):
    main = write("main.arche", text)
    assert "syntax" not in archec("check", "--json").codes
    run = archec("fmt", "--json")
    assert (run.status, [(d["code"], d["line"]) for d in run.diagnostics]) == (1, [("not-formattable", line)])
    assert main.read_text() == text


@pytest.mark.parametrize(
    ("name", "code"), [("bus.dbc", "unknown-file-type"), ("gone.arche", "unreadable-file"), ("docs", "no-match")]
)
def test_a_name_that_gives_no_arche_file_stops_it_before_any_is_written(archec, write, name, code):
    main = write("main.arche", UNTIDY)
    write("bus.dbc", 'VERSION ""\n')
    write("docs/a.md", "")
    run = archec("fmt", "main.arche", name, "--json")
    assert (run.status, run.codes, main.read_text()) == (2, [code], UNTIDY)
    assert name in run.diagnostics[0]["message"]


def test_standard_input(archec):
    assert archec("fmt", "-", input=UNTIDY.encode()).stdout == TIDY
    checked = archec("fmt", "--check", "-", input=UNTIDY.encode())
    assert (checked.status, checked.stdout) == (1, "")
    assert "standard input:3:1" in checked.stderr
    broken = archec("fmt", "-", input=b"const =")
    assert (broken.status, broken.stdout) == (1, "")
    assert archec("fmt", "-", "--json", input=UNTIDY.encode()).codes == ["usage"]


def test_it_is_a_step_of_a_pipeline(archec, write):
    write("project/main.arche", TIDY)
    write("project/parts/a.arche", UNTIDY)
    write("project/pipeline.yaml", "steps:\n  - fmt: { files: [.], check: true }\n")
    run = archec("run", "project/pipeline.yaml", "--json")
    assert (run.status, [d["file"] for d in run.diagnostics]) == (1, ["project/parts/a.arche"])


def test_in_a_pipeline_the_default_is_its_model_and_never_one_in_the_current_folder(archec, write):
    write("main.arche", TIDY)
    write("project/car.arche", UNTIDY)
    write("project/with.yaml", "model: car.arche\nsteps:\n  - fmt: { check: true }\n")
    write("project/without.yaml", "steps:\n  - fmt: { check: true }\n")
    run = archec("run", "project/with.yaml", "--json")
    assert (run.status, [d["file"] for d in run.diagnostics]) == (1, ["project/car.arche"])
    assert archec("run", "project/without.yaml", "--json").codes == ["missing-option"]
