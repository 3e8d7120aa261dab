"""Worlds that can be stepped."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _convert, _native, _notebook, _pattern
from ._convert import Count, Size
from ._pattern import Pattern, Region, Source


class Simulation:
    """A world on an engine. Whatever is left out has the default that `cellforge run` gives it.

    Args:
        source: An array indexed [y, x], or anything else that a `Pattern` is made from. Unless a
            size is given, an array's shape is the grid's. With no source, it is a random soup.
        rule: Such as "B3/S23" or "brians-brain", or the path of a rule table.
        size: (width, height), or "WxH".
        edges: "wrap", "dead", "open", or another grid such as "klein".
        at: Where the top-left corner of the source's bounding box goes.
        soup: The share of a soup's cells that start alive: 0.25 by default, or 0 in Wireworld.
        seed: Gives the same soup again. If it is left out, one is drawn.
        engine: "auto", "cpu", "gpu", "hashlife" or "reference". All give the same cells.
        adapter: Runs on the GPU adapter whose name contains this.
        memory: The most bytes that HashLife may use.
    """

    seed: int | None
    """The seed of the soup that it started from, if it did."""

    def __init__(
        self,
        source: Source | None = None,
        rule: str | None = None,
        *,
        size: Size | None = None,
        edges: str | None = None,
        at: tuple[int, int] | None = None,
        soup: float | None = None,
        seed: Count | None = None,
        engine: str = "auto",
        adapter: str | None = None,
        memory: Count | None = None,
    ) -> None:
        if source is None and at is not None:
            raise ValueError("`at` places a pattern, and a soup fills its grid")
        if source is not None and (soup is not None or seed is not None):
            raise ValueError("`soup` and `seed` make a world of their own: give no source")
        start, shape = (None, None) if source is None else _pattern.start_of(source, rule)
        if at is not None:
            x, y = at
            at = _convert.coordinate(x, bits=63), _convert.coordinate(y, bits=63)
        setup = _native.Setup(
            start,
            rule=rule,
            shape=shape,
            size=None if size is None else _convert.size_text(size),
            edges=edges,
            at=at,
            soup=None if soup is None else float(soup),
            seed=None if seed is None else _convert.count("seed", seed),
        )
        memory = None if memory is None else _convert.count("memory", memory)
        self._world = _native.Simulation(setup, engine, adapter, memory)
        self.seed = self._world.seed()
        self._options = {"engine": engine, "adapter": adapter, "memory": memory}
        _convert.pass_on_warnings()

    def step(self, generations: Count = 1) -> None:
        """Advances, while other threads go on. After Ctrl+C the world is whole, part of the way."""
        self._world.step(_convert.count("generations", generations, bits=128))
        _convert.pass_on_warnings()

    def report(self) -> dict[str, Any]:
        """How the world stands, with the fields of `cellforge run --json`."""
        report: dict[str, Any] = json.loads(self._world.report())
        return report | {"seed": self.seed}

    @property
    def generation(self) -> int:
        """The present generation. A file that was saved part-way goes on counting from there."""
        return self._world.generation()

    @property
    def population(self) -> int:
        """The number of cells that are not empty."""
        return int(self.report()["population"])

    @property
    def bounding_box(self) -> Region | None:
        """The smallest rectangle around the cells that are not empty, if there are any."""
        box = self.report()["bounding_box"]
        return None if box is None else Region(**box)

    @property
    def rule(self) -> str:
        """The rule, as Golly spells it."""
        return self._world.layout()[0]

    @property
    def edges(self) -> str:
        """What lies beyond the grid."""
        return self._world.layout()[1]

    @property
    def size(self) -> tuple[int, int] | None:
        """The grid's (width, height), or None if it is endless either way."""
        _, _, width, height = self._world.layout()
        return None if width is None or height is None else (width, height)

    @property
    def engine(self) -> str:
        """The engine at work, which is never "auto"."""
        return self._world.engine()

    def to_numpy(self, region: tuple[int, int, int, int] | None = None) -> NDArray[np.uint8]:
        """A copy of the states, indexed [y, x]: all of a bounded grid, the bounding box on the
        open plane, or else `region`, which is (x, y, width, height).
        """
        pattern = self.pattern()
        if region is None:
            _, _, grid_width, grid_height = self._world.layout()
            x, y, width, height = pattern.bounding_box or (0, 0, 0, 0)
            if grid_width is not None:
                x, width = -(grid_width // 2), grid_width
            if grid_height is not None:
                y, height = -(grid_height // 2), grid_height
            region = x, y, width, height
        return pattern.to_numpy(region)

    def pattern(self) -> Pattern:
        """The present cells, with the rule, grid and generation needed to go on from them."""
        return Pattern._of(self._world.pattern())

    def place(self, source: Source, at: tuple[int, int] | None = None) -> None:
        """Lays a pattern on the world: where it lies, or with its bounding box's corner `at`."""
        pattern = _pattern.pattern_for(source, self._world)
        self._world.place((pattern if at is None else pattern.at(*at))._cells)

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        fit: Size | None = None,
        scale: Count | None = None,
        region: tuple[int, int, int, int] | None = None,
        margin: Count = 0,
        grid_lines: bool = False,
        palette: str | None = None,
    ) -> None:
        """Writes .rle, .mc, .cells or .lif, perhaps followed by .gz, or a .png picture. The
        options are for a picture, and are those of `film`.
        """
        look = _look(fit, scale, region, margin, grid_lines, palette)
        if _pattern.is_picture(path):
            self._world.save_picture(path, _native.PictureOptions(**look))
        elif any(look.values()):
            raise ValueError("only a .png picture takes options")
        else:
            self.pattern().save(path)

    def film(
        self,
        path: str | os.PathLike[str],
        generations: Count,
        *,
        every: Count = 1,
        frame_time: float | None = None,
        fit: Size | None = None,
        scale: Count | None = None,
        region: tuple[int, int, int, int] | None = None,
        margin: Count = 0,
        grid_lines: bool = False,
        palette: str | None = None,
        progress: Callable[[float], object] | None = None,
    ) -> None:
        """Advances, and saves that as .gif, .mp4 or .webm. A video needs ffmpeg on the PATH.
        After Ctrl+C the film is saved as far as it got.

        Args:
            path: The film's file.
            generations: How far to advance.
            every: The generations between frames.
            frame_time: How many seconds a frame lasts: 0.06 in a GIF, and 1/30 in a video.
            fit: The most pixels, as (width, height) or "WxH". It works on any grid.
            scale: The pixels along a cell's side, in place of `fit`.
            region: The cells to show, as (x, y, width, height).
            margin: Empty cells all round.
            grid_lines: Whether to draw lines between cells that are 4 pixels wide or more.
            palette: "twilight", "plain", "colour-blind-safe" or "paper".
            progress: Is told the share that is done, from 0 to 1. If it raises, the film ends
                there and is saved. It cannot use the world.
        """
        options = _native.PictureOptions(
            every=_convert.count("every", every, bits=128),
            frame_time=frame_time,
            **_look(fit, scale, region, margin, grid_lines, palette),
        )
        count = _convert.count("generations", generations, bits=128)
        self._world.film(path, count, options, progress)
        _convert.pass_on_warnings()

    def __getstate__(self) -> dict[str, Any]:
        return {"pattern": self.pattern(), "options": self._options, "seed": self.seed}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Simulation.__init__(self, state["pattern"], **state["options"])
        self.seed = state["seed"]

    def __repr__(self) -> str:
        grid = self.edges if self.size is None else f"{_convert.size_text(self.size)} {self.edges}"
        state = f"generation {self.generation}, population {self.population}"
        return f"<Simulation of {self.rule}, {grid}: {state}>"

    def _repr_png_(self) -> bytes:
        return self._world.to_png()

    def _repr_html_(self) -> str | None:
        """A copy plays the next generations. With None, a notebook shows the picture."""
        box = self.bounding_box
        if box is None:
            return None
        width, height = self.size or (box.width, box.height)
        if width * height > _notebook.MOST_CELLS:
            return None
        return _notebook.animation(Simulation(self.pattern()).film, repr(self))


def _look(
    fit: Size | None,
    scale: Count | None,
    region: tuple[int, int, int, int] | None,
    margin: Count,
    grid_lines: bool,
    palette: str | None,
) -> dict[str, Any]:
    """The options that pictures and films share, as the native module takes them."""
    return {
        "fit": None if fit is None else _convert.size_text(fit),
        "scale": None if scale is None else _convert.count("scale", scale, bits=32),
        "region": None if region is None else tuple(map(_convert.coordinate, region)),
        "margin": _convert.count("margin", margin, bits=16),
        "grid_lines": bool(grid_lines),
        "palette": palette,
    }
