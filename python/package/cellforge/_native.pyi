import os
from collections.abc import Callable
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "CENSUS_CAP",
    "IDENTIFY_CAP",
    "MAX_SIDE",
    "VERSION",
    "Pattern",
    "PictureOptions",
    "Setup",
    "Simulation",
    "census",
    "census_of_soups",
    "circuit",
    "identify",
    "sweep",
    "take_warnings",
    "truth",
]

_Rectangle: TypeAlias = tuple[int, int, int, int]

VERSION: str
MAX_SIDE: int
IDENTIFY_CAP: int
CENSUS_CAP: int

@final
class Pattern:
    @staticmethod
    def load(name: str | os.PathLike[str]) -> Pattern: ...
    @staticmethod
    def parse(text: str) -> Pattern: ...
    @staticmethod
    def from_states(states: NDArray[np.uint8], rule: str) -> Pattern: ...
    def copy_states(self, x: int, y: int, states: NDArray[np.uint8]) -> None: ...
    def rule(self) -> str: ...
    def name(self) -> str | None: ...
    def population(self) -> str: ...
    def bounding_box(self) -> _Rectangle | None: ...
    def has_same_cells(self, other: Pattern) -> bool: ...
    def moved(self, dx: int, dy: int) -> Pattern: ...
    def rotated(self) -> Pattern: ...
    def flipped_horizontally(self) -> Pattern: ...
    def flipped_vertically(self) -> Pattern: ...
    def overlaid(self, over: Pattern) -> Pattern: ...
    def save(self, path: str | os.PathLike[str]) -> None: ...
    def to_rle(self) -> str: ...

@final
class PictureOptions:
    def __new__(
        cls,
        *,
        fit: str | None = None,
        scale: int | None = None,
        region: _Rectangle | None = None,
        margin: int = 0,
        grid_lines: bool = False,
        palette: str | None = None,
        every: int = 1,
        frame_time: float | None = None,
    ) -> PictureOptions: ...

@final
class Setup:
    def __new__(
        cls,
        start: Pattern | str | os.PathLike[str] | None,
        *,
        rule: str | None = None,
        shape: tuple[int, int] | None = None,
        size: str | None = None,
        edges: str | None = None,
        at: tuple[int, int] | None = None,
        soup: float | None = None,
        seed: int | None = None,
    ) -> Setup: ...

@final
class Simulation:
    def __new__(
        cls, setup: Setup, engine: str, adapter: str | None, memory: int | None
    ) -> Simulation: ...
    def step(self, generations: int) -> None: ...
    def place(self, pattern: Pattern) -> None: ...
    def pattern(self) -> Pattern: ...
    def pattern_from_states(self, states: NDArray[np.uint8]) -> Pattern: ...
    def to_png(self) -> bytes: ...
    def save_picture(self, path: str | os.PathLike[str], options: PictureOptions) -> None: ...
    def film(
        self,
        path: str | os.PathLike[str],
        generations: int,
        options: PictureOptions,
        progress: Callable[[float], object] | None,
    ) -> None: ...
    def report(self) -> str: ...
    def seed(self) -> int | None: ...
    def generation(self) -> int: ...
    def engine(self) -> str: ...
    def layout(self) -> tuple[str, str, int | None, int | None]: ...

def take_warnings() -> list[str]: ...
def identify(pattern: Pattern, cap: int) -> str: ...
def census(pattern: Pattern, cap: int, name: str | os.PathLike[str] | None) -> str: ...
def circuit(formulas: str) -> tuple[str, Pattern]: ...
def truth(
    pattern: Pattern, inputs: list[str] | None, outputs: list[str] | None, delay: int | None
) -> str: ...
def census_of_soups(
    count: int, root: str | None, rule: str, cap: int, symmetry: str, engine: str
) -> str: ...
def sweep(
    *,
    rules: str,
    seeds: str,
    generations: int,
    densities: list[float],
    size: str,
    edges: str,
    engine: str,
) -> list[dict[str, Any]]: ...
