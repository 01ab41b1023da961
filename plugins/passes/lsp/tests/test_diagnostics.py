"""Findings while typing, and that a file which was not checked never looks clean."""

import re
import shutil

import pytest

LAMP = """component Lamp {
  in switch
  states {
    state Off, On
    Off -> On on switch
    On -> Off on switch
  }
}
"""
ISLAND = LAMP.replace("state Off, On", "state Off, On\n    state Island { pseudo end }")
ERROR, WARNING, INFORMATION = 1, 2, 3


def seen(editor, name):
    return [(found.code, found.severity, editor.covered(name, found.range)) for found in editor.diagnostics(name)]


def test_rules_run_on_the_unsaved_text(editor, tmp_path):
    editor.open("main.arche", LAMP)
    assert seen(editor, "main.arche") == []
    editor.replace("main.arche", "state Off, On", "state Off, On\n    state Island { pseudo end }")
    assert seen(editor, "main.arche") == [("unreachable-state", WARNING, "Island")]
    editor.replace("main.arche", "Island { pseudo end }", "Island { pseudo end } // archec: allow unreachable-state")
    assert seen(editor, "main.arche") == []
    assert (tmp_path / "main.arche").read_text() == LAMP


def test_the_findings_are_those_of_check(rich, archec):
    expected = [(d["file"], d["line"], d["code"], d["message"]) for d in archec("check", "--json").diagnostics]
    assert expected
    assert expected == [
        (name, found.range.start.line + 1, found.code, found.message.splitlines()[0])
        for name in sorted(rich.texts)
        for found in rich.diagnostics(name)
    ]


def test_an_error_has_its_mend_and_says_that_the_rules_did_not_run(editor):
    editor.open("main.arche", ISLAND.replace("-> On", "-> Onn"))
    assert seen(editor, "main.arche") == [("unresolved", ERROR, "Onn"), ("rules-not-run", INFORMATION, "")]
    error, notice = editor.diagnostics("main.arche")
    assert error.message == "unknown state `Onn`\ndid you mean `On`?"
    assert notice.related_information[0].location.range == error.range


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("-> Parked", "-> Parkd"), ('"STATUS"', '"STATOS"'), ("MOTION.Speed", "MOTION.Sped"), ("define", "defin")],
)
def test_a_misspelling_has_a_quick_fix(rich, right, wrong):
    whole = rich.text("main.arche")
    rich.replace("main.arche", right, wrong)
    at = rich.position("main.arche", whole.index(right))
    document, span = {"uri": rich.uri("main.arche")}, {"start": at, "end": at}
    (fix,) = rich.ask("textDocument/codeAction", textDocument=document, range=span, context={"diagnostics": []})
    assert rich.edited("main.arche", fix.edit.changes[document["uri"]]) == whole


@pytest.mark.parametrize(
    ("flags", "severities"),
    [(["--deny", "warning"], [ERROR]), (["--rules", "unreachable-state=off"], []), (["--stdio"], [WARNING])],
)
def test_levels(start, flags, severities):
    editor = start(*flags)
    editor.open("main.arche", ISLAND)
    assert [found.severity for found in editor.diagnostics("main.arche")] == severities


def test_a_level_for_no_rule_is_refused_at_the_start(archec):
    run = archec("lsp", "--rules", "unreachable-stat=off")
    assert (run.status, run.stdout) == (2, "")
    assert "did you mean `unreachable-state`?" in run.stderr


@pytest.mark.parametrize("by_flag", [True, False])
def test_an_in_house_rule_runs_with_its_options(start, test_plugins, by_flag):
    folder = test_plugins / "unruly"
    flags, env = (["--plugin-path", folder], {}) if by_flag else ([], {"ARCHEC_PLUGIN_PATH": folder})
    editor = start(*flags, "--plugin-option", "unruly.word=ours", env=env)
    editor.open("main.arche", LAMP)
    (found,) = editor.diagnostics("main.arche")
    assert found.code == "unruly"
    assert "ours" in found.message


def test_a_rule_that_throws_is_an_error_and_the_others_still_run(start, test_plugins):
    editor = start("--plugin-path", test_plugins / "unruly", env={"UNRULY": "rule throw"})
    editor.open("main.arche", ISLAND)
    assert seen(editor, "main.arche") == [("unreachable-state", WARNING, "Island"), ("plugin-failed", ERROR, "")]
    assert "the rule `unruly` failed: out of order" in editor.diagnostics("main.arche")[1].message


def test_a_build_without_check_or_verify_says_what_it_lacks(start, program, tmp_path_factory):
    top, build = tmp_path_factory.mktemp("minimal"), program.parents[1]
    plugins = [f"lib/archec/plugins/{name}.so" for name in ("pass-lsp", "frontend-arche", "reporter-text")]
    for file in ("bin/archec", *plugins):
        (top / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(build / file, top / file)
    editor = start(program=top / "bin" / "archec", env={"LD_LIBRARY_PATH": build / "lib"})
    editor.open("main.arche", ISLAND + "property R1: True\n")
    assert seen(editor, "main.arche") == [("rules-not-run", WARNING, "")]
    assert "lacks the pass `check`" in editor.diagnostics("main.arche")[0].message
    assert "lacks the pass \\`verify\\`" in editor.hover("main.arche", "R|1")


def test_a_pipeline_is_told_what_the_server_needs(archec, write):
    write("pipeline.yaml", "steps: [lsp]\n")
    needed = archec("plugins", "--needed", "pipeline.yaml").stdout
    assert all(name in needed for name in ("lsp", "check", "verify", "unreachable-state", "dbc"))


FRAGMENT = "property R1: never lamp in On\n"
WHOLE = LAMP + 'import "parts/fragment.arche"\nsystem Room { part lamp: Lamp }\n'


@pytest.mark.parametrize("model", ["main.arche", "room.arche"])
def test_a_fragment_is_read_as_a_part_of_the_model_that_imports_it(editor, write, model):
    write(model, WHOLE)
    editor.open("parts/fragment.arche", FRAGMENT)
    assert editor.codes("parts/fragment.arche") == []
    assert editor.definitions("parts/fragment.arche", "in O|n") == [f"{model}: state Off, «On»"]


def test_a_main_file_may_itself_be_a_fragment(editor, write):
    write("main.arche", WHOLE.replace("fragment", "main"))
    editor.open("parts/main.arche", FRAGMENT)
    assert editor.codes("parts/main.arche") == []


def test_the_named_model_comes_first_and_has_the_system_and_the_defines(start, write):
    write("main.arche", 'import "parts/fragment.arche"\n')
    write("other.arche", WHOLE + "const N = 0\nsystem Hall { part lamps[N]: Lamp }\n")
    editor = start("other.arche", "--system", "Room", "--define", "N=2")
    editor.open("parts/fragment.arche", FRAGMENT)
    assert editor.codes("parts/fragment.arche") == []
    assert editor.codes("other.arche") == []


def test_an_unsaved_import_moves_a_file_into_the_model(editor):
    editor.open("parts/fragment.arche", FRAGMENT)
    editor.open("room.arche", WHOLE.replace("import", "// import"))
    assert editor.codes("parts/fragment.arche") == ["unresolved", "rules-not-run"]
    editor.replace("room.arche", "// import", "import")
    assert editor.codes("parts/fragment.arche") == []


def test_files_that_import_each_other_are_one_model(editor, write):
    write("a.arche", 'import "b.arche"\nconst A = B\n')
    editor.open("b.arche", 'import "a.arche"\nconst B = 1\nconst C = A\n')
    assert editor.codes("b.arche") == []


def test_findings_in_a_file_that_is_not_open_come_and_go(editor, write):
    write("parts/fragment.arche", FRAGMENT)
    editor.open("main.arche", WHOLE.replace("part lamp", "part light"))
    assert editor.codes("parts/fragment.arche") == ["unresolved"]
    assert editor.codes("main.arche") == ["rules-not-run"]
    editor.close("main.arche")
    editor.until(lambda: not editor.published["parts/fragment.arche"].diagnostics)
    assert not editor.published["main.arche"].diagnostics


def test_a_change_on_the_disk_is_seen(start, write):
    editor = start(capabilities={"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
    editor.open("main.arche", WHOLE)
    assert editor.codes("main.arche") == ["unreadable-file", "rules-not-run"]
    assert {"globPattern": "**/*.[dD][bB][cC]"} in editor.registered[0].register_options["watchers"]
    changes = [{"uri": write("parts/fragment.arche", FRAGMENT).as_uri(), "type": 1}]
    editor.tell("workspace/didChangeWatchedFiles", changes=changes)
    editor.until(lambda: not editor.published["main.arche"].diagnostics)


@pytest.mark.parametrize(
    ("first", "text", "missing", "its_text"),
    [
        ("A.msg", "B b\n", "B.msg", "int32 x\n"),
        ("a.sysml", "package A { import B::*; part def P :> Q; }", "b.sysml", "package B { part def Q; }"),
    ],
)
def test_a_file_that_a_frontend_searched_for_in_vain_is_seen(editor, write, first, text, missing, its_text):
    write(first, text)
    editor.open("main.arche", f'import "{first}"\n')
    before = editor.diagnostics(first)
    assert before
    editor.tell("workspace/didChangeWatchedFiles", changes=[{"uri": write(missing, its_text).as_uri(), "type": 1}])
    editor.until(lambda: list(editor.published[first].diagnostics) != before)
    assert ERROR not in [found.severity for found in editor.diagnostics(first)]


def test_a_shared_file_has_the_findings_of_every_open_model_once(editor, write):
    write("lib.arche", "component C { var x: u8 = K }\nconst J = Nowhere\n")
    write("main.arche", 'import "lib.arche"\nconst K = 1\n')
    editor.open("variant.arche", 'import "lib.arche"\nconst K = 300\n')
    closed = sorted(seen(editor, "lib.arche"))
    assert sorted(text for _, _, text in closed) == ["K", "Nowhere"]
    editor.open("lib.arche")
    assert sorted(seen(editor, "lib.arche")) == sorted([*closed, ("rules-not-run", INFORMATION, "")])


def test_an_editor_may_send_all_that_could_be_imported_and_strangers_are_left_alone(start):
    editor = start(options={"sendsImports": True})
    editor.open("sheet.csv", "id,property\nR1,Nowhere > 0\n")
    assert editor.codes("sheet.csv") == []
    assert not editor.ask("workspace/symbol", query="R1")
    wanted = {each.method: each.register_options["documentSelector"] for each in editor.registered}
    assert set(wanted) == {f"textDocument/did{what}" for what in ("Open", "Change", "Save", "Close")}
    patterns = [each["pattern"] for each in wanted["textDocument/didChange"]]
    assert "**/*.[cC][sS][vV]" in patterns
    assert "**/*.[aA][rR][cC][hH][eE]" not in patterns
    editor.open("main.arche", 'import "sheet.csv"\nmessage M { a: u8 }\n')
    assert editor.codes("sheet.csv") == ["unresolved", "rules-not-run"]
    editor.replace("sheet.csv", "Nowhere", "M.a")
    assert "unresolved" not in editor.codes("sheet.csv")


def test_a_change_that_is_sent_for_two_reasons_is_made_once(start):
    editor = start(options={"sendsImports": True})
    editor.open("main.arche", "const A = 1\n")
    at = editor.position("main.arche", 0)
    for _ in range(2):
        editor.versions["main.arche"] = 1
        change = {"range": {"start": at, "end": at}, "text": "const B = 2\n"}
        editor.send_change("main.arche", change, "const B = 2\nconst A = 1\n")
    assert [heading.name for heading in editor.outline("main.arche")] == ["B", "A"]


def test_quotes_with_no_name_in_them_yet_are_an_error(rich):
    whole = rich.text("main.arche")
    names = list(re.finditer(r'(?:(?<=\(")|(?<=[=!]= "))[\w. ]+(?=")', whole))
    assert len(names) > 2
    for name in names:
        rich.set_text("main.arche", whole[: name.start()] + whole[name.end() :])
        assert "rules-not-run" in rich.codes("main.arche"), name


def test_an_unsaved_database_counts(rich):
    rich.replace("body.dbc", "SG_ Stand", "SG_ Prop")
    assert rich.diagnostics("main.arche")[0].message.startswith("`LAMPS` has no field `Stand`")


def test_a_text_that_its_frontend_reads_only_from_the_disk_does_not_look_clean(editor):
    editor.open("main.arche", 'import "msg/Pose.msg"\n')
    editor.open("msg/Pose.msg", "float64 x\n")
    assert editor.codes("msg/Pose.msg") == []
    editor.set_text("msg/Pose.msg", "flo x\n")
    assert editor.codes("msg/Pose.msg") == ["text-not-read"]


@pytest.mark.parametrize("name", ["new.arche", "untitled:Untitled-1"])
def test_a_text_that_was_never_saved_is_checked(editor, name):
    editor.open_unsaved(name, ISLAND)
    assert editor.codes(name) == ["unreachable-state"]
