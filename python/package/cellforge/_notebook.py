"""A world as an animation in a notebook."""

from __future__ import annotations

import base64
import contextlib
import html
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

GENERATIONS = 120
PIXELS = (480, 480)
# A notebook shows a world unasked, so a larger one stays a picture, and a slow one plays less.
MOST_CELLS = 4096 * 4096
MOST_SECONDS = 2.0


class _TimeIsUp(Exception):
    """Ends a film, which is then saved as far as it got."""


def animation(film: Callable[..., None], description: str) -> str:
    """HTML with a GIF inside it, made by the `film` method of a world that may be used up."""
    deadline = time.monotonic() + MOST_SECONDS

    def watch_the_time(_share: float) -> None:
        if time.monotonic() > deadline:
            raise _TimeIsUp

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "world.gif")
        with contextlib.suppress(_TimeIsUp):
            film(path, GENERATIONS, fit=PIXELS, progress=watch_the_time)
        data = base64.b64encode(path.read_bytes()).decode()
    return f'<img src="data:image/gif;base64,{data}" alt="{html.escape(description)}">'
