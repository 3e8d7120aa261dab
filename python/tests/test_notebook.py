import base64
import re
from pathlib import Path

import pytest
from cellforge import Simulation, _notebook


def gif_in(page):
    return base64.b64decode(re.fullmatch(r'<img src="data:image/gif;base64,(.*)" alt=.*', page)[1])


@pytest.mark.parametrize(
    "options",
    [{"source": "gosper-gun"}, {"size": (64, 40), "seed": 1}, {"source": "adder"}],
)
def test_a_world_plays_its_next_generations_and_stays_where_it_is(options, monkeypatch):
    monkeypatch.setattr(_notebook, "MOST_SECONDS", float("inf"))
    world = Simulation(**options)
    world.step(7)
    before, page = world.pattern(), world._repr_html_()
    assert (world.generation, world.pattern()) == (7, before)
    assert "&lt;Simulation of" in page
    world.film("next.gif", 120, fit=(480, 480))
    assert gif_in(page) == Path("next.gif").read_bytes()


def test_a_slow_world_plays_less(monkeypatch):
    monkeypatch.setattr(_notebook, "MOST_SECONDS", 0)
    monkeypatch.setattr(_notebook, "GENERATIONS", 10**9)
    gif = gif_in(Simulation(size=(64, 64), seed=1)._repr_html_())
    assert gif.startswith(b"GIF89a") and gif.endswith(b";")


def test_an_empty_or_huge_world_stays_a_picture():
    far = Simulation("gosper-gun")
    far.step(10**12)
    assert far._repr_html_() is None
    assert Simulation([[0]])._repr_html_() is None
