"""The laboratory. Results are plain dictionaries, with the command line's fields."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np

from . import _convert, _native
from ._convert import Count, Size
from ._pattern import Pattern, Source
from ._simulation import Simulation

Row = dict[str, Any]


def identify(
    source: Source | Simulation,
    rule: str | None = None,
    *,
    generations: Count = _native.IDENTIFY_CAP,
) -> Row:
    """Says what a pattern is, with the fields of `cellforge identify --json`.

    It is "unsettled" if it has not repeated as a whole within `generations`.
    """
    cap = _convert.count("generations", generations, bits=128)
    found = _row_of(_native.identify(_pattern_of(source, rule)._cells, cap))
    _convert.pass_on_warnings()
    return found


def census(
    source: Source | Simulation | None = None,
    rule: str | None = None,
    *,
    soups: Count | None = None,
    root: str | None = None,
    symmetry: str | None = None,
    engine: str = "auto",
    generations: Count = _native.CENSUS_CAP,
) -> Row:
    """Counts what a pattern, or many soups, leave behind, with the fields of
    `cellforge census --json`. Its "objects" are rows that pandas takes.

    Args:
        source: A pattern or a world. Give this or `soups`.
        rule: A rule of two states and range 1. It overrides the source's, or Life.
        soups: How many soups to run.
        root: What the soups' names begin with. If it is left out, one is drawn.
        symmetry: Catagolue's symmetry for the soups, such as "D8_1". They have none by default.
        engine: What steps the soups: "auto", "cpu" or "gpu". All give the same counts.
        generations: Whatever takes longer than this to settle is listed under "unsettled".
    """
    cap = _convert.count("generations", generations)
    if source is None and soups is not None:
        count = _convert.count("soups", soups)
        rule, symmetry = rule or "life", symmetry or "C1"
        found = _row_of(_native.census_of_soups(count, root, rule, cap, symmetry, engine))
    elif source is not None and soups is None and root is None and symmetry is None:
        name = source if isinstance(source, str | os.PathLike) else None
        found = _row_of(_native.census(_pattern_of(source, rule)._cells, cap, name))
    else:
        raise ValueError("give either a pattern, or `soups` with any `root` and `symmetry`")
    _convert.pass_on_warnings()
    return found


def _row_of(json_text: str) -> Row:
    row: Row = json.loads(json_text)
    return row


def circuit(formulas: str | Iterable[str]) -> Row:
    """Makes a Wireworld circuit from Boolean formulas, such as "sum = a xor b; carry = a and b".

    The result has the fields of `cellforge circuit --json`, and the cells under "pattern".
    """
    text = formulas if isinstance(formulas, str) else "\n".join(formulas)
    report, cells = _native.circuit(text)
    return _row_of(report) | {"pattern": Pattern._of(cells)}


def truth(
    source: Source | Simulation,
    inputs: str | Iterable[str] | None = None,
    outputs: str | Iterable[str] | None = None,
    *,
    delay: Count | None = None,
) -> Row:
    """Runs a Wireworld circuit for every row of inputs, with the fields of
    `cellforge truth --json`.

    Args:
        source: A pattern with probes.
        inputs: Names of probes, as a list or as "A,B". By default they are the pattern's own
            inputs, or else the probes at the left end of a wire.
        outputs: By default, all the other probes.
        delay: The generation at which the outputs are read. By default it is the pattern's own,
            and with none at all, any head counts.
    """
    read_at = None if delay is None else _convert.count("delay", delay)
    cells = _pattern_of(source, None)._cells
    table = _row_of(_native.truth(cells, _names(inputs), _names(outputs), read_at))
    _convert.pass_on_warnings()
    return table


def _names(given: str | Iterable[str] | None) -> list[str] | None:
    if isinstance(given, str):
        return given.replace(",", " ").split()
    return None if given is None else list(given)


def _pattern_of(source: Source | Simulation, rule: str | None) -> Pattern:
    return Pattern(source.pattern() if isinstance(source, Simulation) else source, rule)


def sweep(
    rules: str | Iterable[str],
    seeds: str | SupportsIndex | Iterable[SupportsIndex],
    generations: Count,
    *,
    soup: float | Iterable[float] = 0.25,
    size: Size = (256, 172),
    edges: str = "wrap",
    engine: str = "auto",
) -> list[Row]:
    """Runs a soup for each rule, density and seed, and returns the rows of `cellforge sweep`.

    Args:
        rules: A list of rules, or as on the command line: "life,seeds", "all" or "@FILE".
        seeds: A number, several, or as on the command line: "1-100,250".
        generations: How far to run each world.
        soup: The share of cells that start alive, or several such densities.
        size: Each world's (width, height), or its soup's on the open plane.
        edges: "wrap", "dead", "open", or another bounded grid.
        engine: "auto", "cpu", "gpu" or "reference". All give the same rows.
    """
    densities = soup if np.iterable(soup) and not isinstance(soup, str) else [soup]
    rows = _native.sweep(
        rules=rules if isinstance(rules, str) else "\n".join(rules),
        seeds=_seeds_text(seeds),
        generations=_convert.count("generations", generations),
        densities=[float(density) for density in densities],
        size=_convert.size_text(size),
        edges=edges,
        engine=engine,
    )
    _convert.pass_on_warnings()
    return rows


def _seeds_text(seeds: str | SupportsIndex | Iterable[SupportsIndex]) -> str:
    if isinstance(seeds, str):
        return seeds
    if isinstance(seeds, range) and seeds and seeds.step == 1:
        return f"{_convert.count('a seed', seeds[0])}-{seeds[-1]}"
    several = seeds if np.iterable(seeds) else [seeds]
    return ",".join(str(_convert.count("a seed", seed)) for seed in several)
