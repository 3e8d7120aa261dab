import numpy as np
import numpy_life
import pytest
from cellforge import Simulation
from numpy.testing import assert_array_equal


@pytest.mark.parametrize("engine", ["auto", "cpu", "gpu", "reference"])
@pytest.mark.parametrize("edges", ["wrap", "dead"])
def test_life_equals_life_in_numpy(engine, edges):
    cells = numpy_life.soup((45, 131))
    world = Simulation(cells, rule="B3/S23", edges=edges, engine=engine)
    world.step(40)
    expected = numpy_life.step(cells, 40, wraps=edges == "wrap")
    assert_array_equal(world.to_numpy(), expected, strict=True)
    assert (world.generation, world.population) == (40, expected.sum())
    assert (world.rule, world.edges, world.size) == ("B3/S23", edges, (131, 45))


@pytest.mark.parametrize("engine", ["cpu", "hashlife"])
def test_the_open_plane_equals_a_grid_with_room(engine):
    cells = numpy_life.soup((10, 12))
    world = Simulation(cells, edges="open", engine=engine)
    world.step(30)
    expected = numpy_life.step(np.pad(cells, 31), 30)
    assert_array_equal(world.to_numpy((-6 - 31, -5 - 31, 74, 72)), expected)
    rows, columns = expected.nonzero()
    cropped = expected[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    assert_array_equal(world.to_numpy(), cropped)
    assert (world.size, world.engine) == (None, engine)


@pytest.mark.parametrize(
    "rule, meaning",
    [
        ("345/2/4", {"birth": [2], "survival": [3, 4, 5], "states": 4}),
        ("2/3/256", {"birth": [3], "survival": [2], "states": 256}),
        ("B03/S238", {"birth": [0, 3], "survival": [2, 3, 8]}),
        ("B01/S2", {"birth": [0, 1], "survival": [2]}),
    ],
)
def test_other_rules_equal_numpy_with_cells_as_they_are(rule, meaning):
    cells = numpy_life.soup((20, 70), states=meaning.get("states", 2))
    world = Simulation(cells, rule)
    for generations in range(4):
        assert_array_equal(world.to_numpy(), numpy_life.step(cells, generations, **meaning))
        world.step()


@pytest.mark.parametrize("shape", [(1, 1), (1, 64), (65, 1), (7, 8), (8, 7), (3, 129)])
def test_margins_are_kept(shape):
    for y, x, state in [(0, 0, 0), (0, 0, 1), (-1, -1, 1), (0, -1, 1)]:
        cells = np.zeros(shape, dtype=np.uint8)
        cells[y, x] = state
        assert_array_equal(Simulation(cells).to_numpy(), cells)


@pytest.mark.parametrize("dtype", [*"?bBhHiIqQ", ">i4", ">u2", "f2", "f8"])
def test_any_type_and_memory_order_give_the_same(dtype):
    cells = numpy_life.soup((18, 70)).astype(dtype)
    cells.setflags(write=False)
    views = [cells, np.asfortranarray(cells), cells.T, cells[::-1, ::3], cells.tolist()]
    for view in [*views, np.broadcast_to(cells[0], (4, 70))]:
        assert_array_equal(Simulation(view).to_numpy(), view)


def test_arrays_are_copies():
    cells = np.ones((4, 4), dtype=np.uint8)
    world = Simulation(cells)
    cells[:] = 0
    world.to_numpy()[:] = 0
    assert world.population == 16


def test_a_size_puts_the_array_in_the_middle_of_the_grid():
    cells = numpy_life.soup((4, 6))
    expected = np.pad(cells, [(3, 3), (7, 7)])
    for options in [{"size": (20, 10)}, {"size": "20x10"}, {"rule": "B3/S23:P20,10"}]:
        assert_array_equal(Simulation(cells, **options).to_numpy(), expected)


def test_a_tube_gives_its_whole_breadth():
    assert Simulation("glider", "B3/S23:T0,20").to_numpy().shape == (20, 3)


def test_an_empty_plane_is_an_empty_array():
    world = Simulation([[1]], edges="open")
    world.step()
    assert (world.to_numpy().shape, world.bounding_box) == ((0, 0), None)


@pytest.mark.parametrize(
    "cells, cause",
    [
        (np.zeros(5, int), r"two dimensions.*\(5,\)"),
        (np.zeros((2, 2, 3), int), r"two dimensions.*\(2, 2, 3\)"),
        (np.zeros((0, 3), int), r"from 1 to 65536.*\(0, 3\)"),
        (np.broadcast_to(1, (10**6, 10**6)), "from 1 to 65536"),
        ([[0, 1], [2, 0]], "row 1, column 0 has state 2, and B3/S23 has only states 0 to 1"),
        ([[0, 256]], "row 0, column 1 has state 256"),
        (np.array([[0, -1]], np.int8), "state -1"),
        (np.array([[2**63 + 1]], np.uint64), "state 9223372036854775809"),
        ([[1.0, 0.5]], "column 1 has state 0.5"),
        ([[np.nan]], "state nan"),
    ],
)
def test_a_wrong_array_is_refused_with_the_cause(cells, cause):
    with pytest.raises(ValueError, match=cause):
        Simulation(cells)


def test_what_is_no_array_of_numbers_is_refused():
    for source in [[["a"]], object(), b"bo$2bo$3o!"]:
        with pytest.raises(TypeError, match="integers or Booleans"):
            Simulation(source)


def test_an_array_on_the_open_plane_is_the_cells_that_differ_from_the_background():
    cells = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])
    world = Simulation(cells, "antilife", edges="open")
    world.step(4)
    assert_array_equal(world.to_numpy(), cells)
    assert world.report()["background"] == 1
