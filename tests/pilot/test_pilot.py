"""The OMG's pilot implementation of SysML v2 finds no error in what `archec sysml` writes."""

import os
import subprocess
from pathlib import Path

import pytest
from archec_fixtures import BUILD, run_archec
from random_models import Size, generate, to_arche

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PILOT = Path(os.environ.get("ARCHEC_PILOT", BUILD / "pilot"))
KERNEL = PILOT / "share" / "jupyter" / "kernels" / "sysml"

MODELS = {
    **{main.parent.name: main for main in sorted(ROOT.glob("examples/*/main.arche"))},
    "spreadsheet": ROOT / "examples" / "spreadsheet" / "requirements.csv",
    **{model.stem: model for model in sorted(HERE.glob("models/*.arche"))},
}
SEEDS = {f"random-{seed}": seed for seed in range(int(os.environ.get("ARCHEC_SEEDS", "3")))}
SMALL = Size(parts=2, states=5, actions=2, depth=1, case_lines=5)  # The pilot reads only some 50 lines a second.
# Each spoils an export, and gives words of the error that it must cause.
DAMAGE = {
    "syntax": ("part def Controller {", "part def Controller {{", "ERROR"),
    "name": ("then Braking;", "then Breaking;", "Breaking"),
    "type": ("part ctrl : Controller;", "port ctrl : Controller;", "must be typed by port definitions"),
    "library": ("library package Archec", "library package Other", "Archec"),
}


def export(model, folder):
    run = run_archec("sysml", model, "-o", folder, cwd=folder.parent)
    assert run.status == 0, run.stdout + run.stderr
    (written,) = folder.glob("sysml/*.sysml")
    return written


@pytest.fixture(scope="module")
def issues(tmp_path_factory):
    """The pilot's findings for each file. It is started only once, since that takes long."""
    jars = list(KERNEL.glob("*.jar"))
    if not jars:
        pytest.skip("the SysML pilot is not installed; .ci/pilot fetches it")
    folder = tmp_path_factory.mktemp("exports")
    files = {name: export(model, folder / name) for name, model in MODELS.items()}
    for name, seed in SEEDS.items():
        model = folder / f"{name}.arche"
        model.write_text(to_arche(generate(seed, size=SMALL)))
        files[name] = export(model, folder / name)
    for name, (good, bad, _) in DAMAGE.items():
        files[name] = folder / f"{name}.sysml"
        files[name].write_text(files["brake-by-wire"].read_text().replace(good, bad))

    java = [PILOT / "bin" / "java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xss16m", "-cp", jars[0]]
    done = subprocess.run(
        [*java, HERE / "Validate.java", KERNEL / "sysml.library", *files.values()],
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return {name: Path(f"{file}.issues").read_text().splitlines() for name, file in files.items()}


@pytest.mark.parametrize("name", [*MODELS, *SEEDS])
def test_an_export_has_no_error(issues, name):
    assert [issue for issue in issues[name] if not issue.startswith("WARNING")] == []


@pytest.mark.parametrize("name", [*MODELS, *SEEDS])
def test_no_two_elements_of_a_namespace_share_a_name(issues, name):
    """The pilot only warns of that, and then takes either."""
    assert [issue for issue in issues[name] if "Duplicate of other owned member" in issue] == []


@pytest.mark.parametrize("name", DAMAGE)
def test_a_damaged_export_has_errors(issues, name):
    assert any(issue.startswith("ERROR") and DAMAGE[name][2] in issue for issue in issues[name]), issues[name]
