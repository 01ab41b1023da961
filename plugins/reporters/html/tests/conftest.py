import pytest


@pytest.fixture
def report(archec, write, browse, tmp_path):
    """`report(MODEL, "replay", "a.log")` runs that command on the model, and gives the page of its report."""

    def run(model, command, *args, **options):
        archec(command, write("main.arche", model).name, *args, "--html-report", "report.html", **options)
        assert (tmp_path / "report.html").stat().st_size < 5_000_000
        return browse(tmp_path / "report.html")

    return run
