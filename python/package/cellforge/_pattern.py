"""Patterns: cells in their places, with no engine behind them."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _native


class Region(NamedTuple):
    """A rectangle of cells, whose top-left cell is (x, y)."""

    x: int
    y: int
    width: int
    height: int


class Pattern:
    """Cells in their places on the plane, with a rule. A pattern never changes: each method
    gives a new one, and `a | b` lays b on top of a.

    `source` is a path, a bundled name, an apgcode, a soup's name, the text of a pattern file, or
    an array, whose middle goes to (0, 0). `rule` overrides the source's, or Life.
    """

    _cells: _native.Pattern

    def __init__(self, source: Source, rule: str | None = None) -> None:
        start, shape = start_of(source, rule)
        # An array has its rule already, but not the grid that follows a colon.
        if rule is not None and (shape is None or ":" in rule):
            self._cells = _simulation_of(start, rule).pattern()
            _convert.pass_on_warnings()
        else:
            self._cells = _loaded(start)

    @classmethod
    def _of(cls, cells: _native.Pattern) -> Pattern:
        pattern = cls.__new__(cls)
        pattern._cells = cells
        return pattern

    @property
    def rule(self) -> str:
        """The rule, as Golly spells it."""
        return self._cells.rule()

    @property
    def name(self) -> str | None:
        """The name that its file gives it."""
        return self._cells.name()

    @property
    def population(self) -> int:
        """The number of cells that are not empty."""
        return int(self._cells.population())

    @property
    def bounding_box(self) -> Region | None:
        """The smallest rectangle around the cells that are not empty, if there are any."""
        box = self._cells.bounding_box()
        return None if box is None else Region(*box)

    def at(self, x: int, y: int) -> Pattern:
        """With the top-left corner of its bounding box at (x, y)."""
        box = self.bounding_box or Region(0, 0, 0, 0)
        return self.moved(_convert.coordinate(x) - box.x, _convert.coordinate(y) - box.y)

    def moved(self, dx: int, dy: int) -> Pattern:
        """`dx` cells further right and `dy` further down."""
        return self._of(self._cells.moved(_convert.coordinate(dx), _convert.coordinate(dy)))

    def rotated(self, turns: int = 1) -> Pattern:
        """So many quarter turns clockwise, about the middle of its bounding box."""
        cells = self._cells
        for _ in range(turns % 4):
            cells = cells.rotated()
        return self._of(cells)

    def flipped_horizontally(self) -> Pattern:
        """With left and right swapped."""
        return self._of(self._cells.flipped_horizontally())

    def flipped_vertically(self) -> Pattern:
        """With top and bottom swapped."""
        return self._of(self._cells.flipped_vertically())

    def __or__(self, over: Pattern) -> Pattern:
        if not isinstance(over, Pattern):
            return NotImplemented
        return self._of(self._cells.overlaid(over._cells))

    __add__ = __or__

    def to_numpy(self, region: tuple[int, int, int, int] | None = None) -> NDArray[np.uint8]:
        """The states, indexed [y, x], of the bounding box or of `region`: (x, y, width, height)."""
        x, y, width, height = (self.bounding_box or (0, 0, 0, 0)) if region is None else region
        if not 0 <= min(width, height) <= max(width, height) <= _native.MAX_SIDE:
            raise ValueError(
                f"an array cannot hold {width}x{height} cells: "
                f"ask for a region with sides from 0 to {_native.MAX_SIDE}"
            )
        states = np.empty((height, width), dtype=np.uint8)
        if states.size:
            self._cells.copy_states(_convert.coordinate(x), _convert.coordinate(y), states)
        return states

    def to_rle(self) -> str:
        """As RLE, or as macrocell if it is too large for that."""
        return self._cells.to_rle()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes .rle, .mc, .cells or .lif, perhaps followed by .gz, or a .png picture."""
        if is_picture(path):
            _simulation_of(self._cells, None).save_picture(path, _native.PictureOptions())
            _convert.pass_on_warnings()
        else:
            self._cells.save(path)

    def __eq__(self, other: object) -> bool:
        """Whether the same cells lie in the same places, under the same rule."""
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._cells.has_same_cells(other._cells)

    def __hash__(self) -> int:
        return hash((self.bounding_box, self.population))

    def __reduce__(self) -> tuple[type[Pattern], tuple[str]]:
        return Pattern, (self.to_rle(),)

    def __repr__(self) -> str:
        return f"<Pattern of {self.population} cells under {self.rule}, in {self.bounding_box}>"

    def _repr_png_(self) -> bytes:
        world = _simulation_of(self._cells, None)
        _convert.pass_on_warnings()
        return world.to_png()


Source = Pattern | str | os.PathLike[str] | ArrayLike
_Start = _native.Pattern | str | os.PathLike[str]


def start_of(
    source: Source, rule: str | _native.Simulation | None
) -> tuple[_Start, tuple[int, int] | None]:
    """The cells of `source` or the name to open, and its shape if it is an array.

    A name stays a name, so that it is opened together with the rule as on the command line. Only an
    array needs the rule here. That can be a world's, as a table cannot always be found by its name.
    """
    if isinstance(source, Pattern):
        return source._cells, None
    if isinstance(source, str) and _is_file_text(source):
        return _native.Pattern.parse(source), None
    if isinstance(source, str | os.PathLike):
        return source, None
    states = _convert.states(source)
    height, width = states.shape
    if isinstance(rule, _native.Simulation):
        return rule.pattern_from_states(states), (height, width)
    return _native.Pattern.from_states(states, "life" if rule is None else rule), (height, width)


def pattern_for(source: Source, world: _native.Simulation) -> Pattern:
    """`source` as a pattern. An array takes the rule of `world`."""
    return Pattern._of(_loaded(start_of(source, world)[0]))


def _loaded(start: _Start) -> _native.Pattern:
    return start if isinstance(start, _native.Pattern) else _native.Pattern.load(start)


def _simulation_of(start: _Start, rule: str | None) -> _native.Simulation:
    return _native.Simulation(_native.Setup(start, rule=rule), "auto", None, None)


def is_picture(path: str | os.PathLike[str]) -> bool:
    return Path(path).suffix.lower() == ".png"


def _is_file_text(source: str) -> bool:
    """A file's text has several lines, or is RLE, whose rows end in `$` and whose last in `!`."""
    looks_so = "\n" in source or "$" in source or source.rstrip().endswith("!")
    return looks_so and not os.path.exists(source)
