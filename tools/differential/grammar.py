"""Random Clojure expressions, from the rules in grammar/. README.md gives their format."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

HOLE = re.compile(r"\$(digit|[a-z]+)([*+#?]?)")
REPEATS = {"": (1, 1), "?": (0, 1), "*": (0, 3), "+": (1, 3), "#": (7, 40)}
ILL_TYPED_SHARE = 0.08
CALL_SHARE = 0.6


@dataclass(frozen=True)
class Expression:
    """Source text, and the expressions that filled its holes."""

    text: str
    parts: tuple["Expression", ...] = ()
    is_call: bool = False

    def calls(self) -> Iterator[str]:
        """The text of each call in here, this one included."""
        if self.is_call:
            yield self.text
        for part in self.parts:
            yield from part.calls()


class Grammar:
    """For each sort of value: its literals, the calls that give it, and its misfits."""

    def __init__(self, folder: Path, seed: int) -> None:
        self.random = random.Random(seed)
        self.rules: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for path in sorted(folder.glob("*.txt")):
            self.read(path.read_text(encoding="utf-8"))

    def read(self, text: str) -> None:
        """Adds the rules of one file."""
        section: list[str] = []
        for line in text.splitlines():
            if line.startswith("== "):
                _, sort, kind = line.split()
                section = self.rules[kind][sort]
            elif line and not line.startswith(";"):
                section.extend(re.split(r"  +", line))

    def expressions(self, count: int, pattern: str) -> list[Expression]:
        """Distinct expressions, each made by a rule that `pattern` matches."""
        calls = [rule for rules in self.rules["calls"].values() for rule in rules]
        chosen = [rule for rule in calls if re.search(pattern, rule)]
        found: dict[str, Expression] = {}
        for _ in range(count * 20 if chosen else 0):
            depth = self.random.choice([0, 1, 1, 2, 2, 3])
            expression = self.fill(self.random.choice(chosen), depth, is_call=True)
            found[expression.text] = expression
            if len(found) == count:
                break
        return list(found.values())

    def fill(self, rule: str, depth: int, *, is_call: bool) -> Expression:
        """The rule, with each hole filled by expressions of at most `depth` nested calls."""
        holes = [hole.start() for hole in HOLE.finditer(rule)]
        is_ill_typed = is_call and bool(holes) and self.random.random() < ILL_TYPED_SHARE
        wrong_hole = self.random.choice(holes) if is_ill_typed else None
        parts: list[Expression] = []

        def fill_hole(hole: re.Match[str]) -> str:
            sort, repeat = hole.groups()
            count = self.random.randint(*REPEATS[repeat])
            fillers = [self.make(sort, 0 if is_ill_typed or repeat == "#" else depth) for _ in range(count)]
            if fillers and hole.start() == wrong_hole:
                misfit = self.random.choice(self.rules["misfits"].get(sort, ["$any"]))
                fillers[self.random.randrange(count)] = self.fill(misfit, 0, is_call=False)
            parts.extend(fillers)
            return " ".join(filler.text for filler in fillers)

        return Expression(HOLE.sub(fill_hole, rule), tuple(parts), is_call)

    def make(self, sort: str, depth: int) -> Expression:
        """An expression of this sort."""
        calls = self.rules["calls"].get(sort)
        if calls and depth > 0 and self.random.random() < CALL_SHARE:
            return self.fill(self.random.choice(calls), depth - 1, is_call=True)
        return self.fill(self.random.choice(self.rules["literals"][sort]), depth, is_call=False)
