"""Result files of `replay --each`, written without archec, for the tests of `merge` and the reporters."""

import json


def drive(log, verdict="pass", **fields):
    violations = len(fields.get("intervals", [])) if "intervals" in fields else int(verdict == "fail")
    return {"log": log, "verdict": verdict, "message": f"as in {log}", "triggers": 2, "violations": violations} | fields


def worst(value, worse="higher"):
    return {"of": "M.x", "value": value, "unit": "N", "at": 1.5, "worse": worse}


def problem(log, code="bad-log", severity="error", **fields):
    return {"code": code, "severity": severity, "message": f"trouble in {log}", "log": log} | fields


def result_file(checks, diagnostics=(), **top):
    """`checks` has each id's drives. A text that starts with `#` is written as a number, with all its digits."""
    results = [
        {"pass": "replay", "id": id, "verdict": drives[0]["verdict"], "title": "T", "drives": drives}
        for id, drives in checks.items()
    ]
    count = len(results[0]["drives"])
    stats = {"events": 10 * count, "drives": count}
    whole = {"format": 1, "model": "abc", "diagnostics": list(diagnostics), "results": results, "stats": stats} | top
    first, *rest = json.dumps(whole).split('"#')
    return first + "".join(text.replace('"', "", 1) for text in rest)
