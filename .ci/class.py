#!/usr/bin/env python3
"""Compares `falken grade` with the JVM's verdicts on a class: class.py FALKEN FOLDER."""
import csv
import json
import subprocess
import sys
from pathlib import Path


def main(falken: str, folder: Path) -> int:
    with open(folder / "expected.tsv", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    paths = [str(folder / row["submission"]) for row in rows]
    command = [falken, "grade", "--format", "json", "--tests", str(folder / "release_test.clj"), *paths]
    reports = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    marks = [(row, test) for row, report in zip(rows, reports, strict=True) for test in report["tests"]]
    wrong = [(row, test) for row, test in marks if row[test["name"]] != test["status"]]
    for row, test in wrong:
        print(f"FAIL {row['submission']} {test['name']}: {test['status']}")
    print(f"{len(marks) - len(wrong)} of {len(marks)} marks agree with the JVM")
    return 1 if wrong or not marks else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
