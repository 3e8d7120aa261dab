"""Life-like cellular automata and Wireworld, very fast, with NumPy arrays in and out.

>>> import cellforge
>>> world = cellforge.Simulation("acorn")
>>> world.step(5206)
>>> world.population
633

Positions are (x, y) and sizes are (width, height), but arrays are indexed [y, x]. y grows
downward, and (0, 0) is the middle of a grid.
"""

from . import _native
from ._lab import census, circuit, identify, sweep, truth
from ._pattern import Pattern, Region
from ._simulation import Simulation

__all__ = ["Pattern", "Region", "Simulation", "census", "circuit", "identify", "sweep", "truth"]
__version__ = _native.VERSION
