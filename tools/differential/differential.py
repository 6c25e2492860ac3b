#!/usr/bin/env python3
"""Runs random expressions on falken and on JVM Clojure, and shows where the two disagree."""

import argparse
import hashlib
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from grammar import Expression, Grammar

HERE = Path(__file__).resolve().parent
EVALUATE = HERE / "evaluate.clj"
BATCH = 10_000
DIED = "? crashed or ran out of time"


@dataclass
class Lisp:
    """A command that runs a Clojure script."""

    command: str
    cache: Path | None = None

    def outcomes(self, sources: list[str]) -> list[str]:
        """What each source gives. After one that kills the process, a new process goes on."""
        results: list[str] = []
        while len(results) < len(sources):
            batch = sources[len(results) : len(results) + BATCH]
            lines = self.run(batch)
            results += lines if len(lines) == len(batch) else [*lines, DIED]
        return results

    def run(self, batch: list[str]) -> list[str]:
        """The whole lines that one process prints for the batch."""
        script = "\n".join(batch).encode()
        key = hashlib.sha256(self.command.encode() + EVALUATE.read_bytes() + script).hexdigest()
        saved = self.cache / key if self.cache else None
        if saved and saved.exists():
            output = saved.read_bytes()
        else:
            output = self.start(script, seconds=30 + len(batch) / 25)
            if saved and output.count(b"\n") == len(batch):
                saved.parent.mkdir(parents=True, exist_ok=True)
                saved.write_bytes(output)
        return output.decode(errors="replace").split("\n")[:-1]

    def start(self, script: bytes, seconds: float) -> bytes:
        """What the process prints before it ends or its time is up."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "expressions.txt"
            path.write_bytes(script)
            command = [*shlex.split(self.command), str(EVALUATE), str(path)]
            try:
                done = subprocess.run(command, capture_output=True, timeout=seconds, check=False)
            except subprocess.TimeoutExpired as timeout:
                return timeout.stdout or b""
        if not done.stdout and script.count(b"\n") > 0:
            sys.exit(f"{self.command} printed nothing:\n{done.stderr.decode(errors='replace')}")
        return done.stdout


def disagreements(jvm: Lisp, falken: Lisp, sources: list[str]) -> dict[str, tuple[str, str]]:
    """The two outcomes of each source on which they differ."""
    rows = zip(sources, jvm.outcomes(sources), falken.outcomes(sources), strict=True)
    return {source: (expected, actual) for source, expected, actual in rows if expected != actual}


def smallest_causes(jvm: Lisp, falken: Lisp, failed: list[Expression]) -> dict[str, tuple[str, str]]:
    """For each failed expression, the shortest call in it that fails by itself."""
    differing = disagreements(jvm, falken, sorted({call for whole in failed for call in whole.calls()}))
    causes = {min((call for call in whole.calls() if call in differing), key=len, default="") for whole in failed}
    return {cause: differing[cause] for cause in sorted(causes) if cause}


def main() -> int:
    """Exits with 1 if any expression differs."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--falken", default="target/release/falken", help="the command for falken")
    parser.add_argument("--jvm", default="clojure -M", help="the command for JVM Clojure 1.12")
    parser.add_argument("--count", type=int, default=10_000, help="how many distinct expressions")
    parser.add_argument("--seed", type=int, default=1, help="the same seed and rules give the same expressions")
    parser.add_argument("--only", default="", metavar="REGEX", help="start only from the rules that match")
    parser.add_argument("--cache", type=Path, default=Path("target/differential"), help="for the JVM's answers")
    options = parser.parse_args()

    jvm, falken = Lisp(options.jvm, options.cache), Lisp(options.falken)
    expressions = Grammar(HERE / "grammar", options.seed).expressions(options.count, options.only)
    differing = disagreements(jvm, falken, [expression.text for expression in expressions])
    failed = [expression for expression in expressions if expression.text in differing]
    for cause, (expected, actual) in smallest_causes(jvm, falken, failed).items():
        print(f"{cause}\n    jvm    {expected}\n    falken {actual}")
    print(f"{len(expressions) - len(failed)} of {len(expressions)} expressions agree")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
