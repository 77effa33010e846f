"""All that is known about a program that has been run."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .budget import Budget
from .outline import Outline, Part
from .record import Record
from .source import Source
from .surroundings import Surroundings
from .variables import Scopes

GENERATIONS = 4
# A program with a large board is watched for fewer generations.
_WORK_FOR_GENERATIONS = 1_000_000


@dataclass
class Options:
    """How to run a program other than just as it is."""

    generations: int = GENERATIONS
    # Stop as soon as this part is reached, by its key.
    stop_at: str = ""
    # Text to use in place of a file's own.
    edited: Mapping[Path, str] = field(default_factory=dict)


class State:
    def __init__(self, source: Source | None, budget: Budget, options: Options) -> None:
        self.source, self.budget, self.options = source, budget, options
        self.outline, self.scopes, self.record = Outline(), Scopes(), Record()
        self.surroundings = Surroundings.current = Surroundings()
        # Each of its own files, and its syntax tree, by the name of its module.
        self.sources: dict[str, Source] = {}
        self.trees: dict[str, ast.Module] = {}
        # The arguments of each function's first call, by its key.
        self.first_arguments: dict[str, dict[str, Any]] = {}
        self._spent_before = budget.spent

    @property
    def work_done(self) -> int:
        return self.budget.spent - self._spent_before

    @property
    def generations_allowed(self) -> int:
        is_slow = self.work_done > _WORK_FOR_GENERATIONS
        return min(self.options.generations, 2) if is_slow else self.options.generations

    @property
    def top_level(self) -> list[ast.stmt]:
        """The statements that run when the files do, as opposed to those that define things."""
        statements = (each for tree in self.trees.values() for each in tree.body)
        return [e for e in statements if not isinstance(e, ast.FunctionDef | ast.ClassDef)]

    def nodes(self) -> Iterator[tuple[Source, Any]]:
        """Everything in the syntax trees of its files."""
        for name, source in self.sources.items():
            yield from ((source, node) for node in ast.walk(self.trees[name]))

    def mentions(self, word: str) -> bool:
        return any(word in each.text for each in self.sources.values())

    def source_at(self, file: str | Path) -> Source | None:
        return next((each for each in self.sources.values() if each.path == Path(file)), None)

    def repeats(self, part: Part) -> bool:
        """Whether it is a main loop, or a function that a timer or a click calls."""
        return self.outline.is_main_loop(part) or part.name in self.surroundings.callbacks

    def never_leaves(self, loop: Part) -> bool:
        """Whether it is a `while True` that nothing could end, short of ending the program."""
        has_a_way_out = any(isinstance(e, ast.Break | ast.Return | ast.Yield) for e in loop.nodes)
        is_for_ever = isinstance(getattr(loop.node, "test", None), ast.Constant)
        return is_for_ever and not has_a_way_out

    def scopes_around(self, part: Part) -> list[str]:
        """Those whose variables it can reach, nearest first."""
        functions = [each.key for each in part.ancestors if each.is_function]
        return [*functions, part.module, *(each for each in self.sources if each != part.module)]
