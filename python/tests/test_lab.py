import io

import cellforge
import numpy as np
import numpy_life
import pandas as pd
import pytest


@pytest.mark.parametrize("name", ["lwss", "diehard", "r-pentomino", "gosper-gun", "xs4_33"])
def test_identify_and_census_have_the_fields_of_the_program(program, name):
    assert cellforge.identify(name) == program(f"identify {name} --json")
    assert cellforge.census(name, generations=2000) == program(f"census {name} -g 2000 --json")


def test_a_census_of_soups_is_that_of_the_program_and_pandas_takes_it(program):
    found = cellforge.census(soups=50, root="k_", rule="highlife")
    assert found == program("census --soups 50 --root k_ --rule highlife --json")
    assert list(pd.DataFrame(found["objects"])) == ["apgcode", "count", "name", "sample"]
    longest = found["longest"]
    assert (
        cellforge.census("soup:" + longest["soup"], "highlife")["lifespan"] == longest["lifespan"]
    )


def test_a_census_takes_a_symmetry_and_an_engine(program):
    found = cellforge.census(soups=20, root="k_", symmetry="D8_1", engine="gpu")
    assert found == program("census --soups 20 --root k_ --symmetry D8_1 --engine gpu --json")


def test_a_circuit_and_its_truth_table_are_those_of_the_program(program):
    made = cellforge.circuit(["s=a^b", "c=a&b"])
    pattern = made.pop("pattern")
    assert made == program("circuit s=a^b;c=a&b --json")
    table = cellforge.truth(pattern)
    assert table["rows"] == [[0, 0, 0, 0], [0, 1, 1, 0], [1, 0, 1, 0], [1, 1, 0, 1]]
    assert cellforge.truth(pattern, "b, a", ["c"])["inputs"] == ["b", "a"]
    assert cellforge.truth("part-xor") == program("truth part-xor --json")
    with pytest.raises(ValueError, match="line 1, column 7"):
        cellforge.circuit("y = a + b")


def test_a_rule_keeps_its_grid(program):
    rule = "B3/S23:T64,64"
    ash = program(f"census r-pentomino --rule {rule} --json")
    assert cellforge.census("r-pentomino", rule) == ash != cellforge.census("r-pentomino")
    cells = cellforge.Pattern("r-pentomino").to_numpy()
    assert cellforge.census(cells, rule) == ash


def test_arrays_and_worlds_can_be_identified():
    assert cellforge.identify(np.ones((1, 3), dtype=bool))["apgcode"] == "xp2_7"
    world = cellforge.Simulation("acorn")
    world.step(100)
    assert cellforge.census(world)["lifespan"] == 5206


@pytest.mark.parametrize(
    "options, cause",
    [
        ({}, "either"),
        ({"source": "acorn", "soups": 5}, "either"),
        ({"soups": 5, "rule": "seeds"}, "explosive"),
        ({"soups": 5, "rule": "B3/S23:T64,64"}, "cannot name a grid"),
        ({"source": "diode"}, "two states"),
    ],
)
def test_a_wrong_census_is_refused_with_the_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        cellforge.census(**options)


def test_a_sweep_has_the_rows_of_the_program(program):
    options = "--rules life,brians-brain,B2-a/S12 --soup 0.1,0.5 --seeds 1-12 --size 20x9 -g 30"
    table = pd.read_csv(io.StringIO(program(f"sweep {options} --edges dead -o -")))
    rules = ["life", "brians-brain", "B2-a/S12"]
    for seeds in ["1-12", range(1, 13), np.arange(12, 0, -1)]:
        rows = cellforge.sweep(rules, seeds, 30, soup=[0.1, 0.5], size=(20, 9), edges="dead")
        pd.testing.assert_frame_equal(pd.DataFrame(rows), table)


def test_a_sweep_measures_what_numpy_does():
    (row,) = cellforge.sweep(rules="345/2/4", seeds=3, generations=9, size="30x20")
    start = cellforge.Simulation(rule="345/2/4", seed=3, size="30x20").to_numpy()
    meaning = {"birth": [2], "survival": [3, 4, 5], "states": 4}
    last, following = (numpy_life.step(start, n, **meaning) for n in (9, 10))
    assert row["population"] == np.count_nonzero(last)
    assert row["changing"] == (last != following).mean()


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"rules": []}, "empty"),
        ({"rules": ["R5,C2,S33-57,B34-45"]}, "Larger than Life"),
        ({"seeds": []}, "seeds"),
        ({"seeds": range(-1, 5)}, "seed must be"),
        ({"soup": [0.5, 2]}, "from 0 to 1"),
        ({"edges": "tube"}, "bounded grid"),
        ({"engine": "hashlife"}, "hashlife"),
    ],
)
def test_a_wrong_sweep_is_refused_with_the_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        cellforge.sweep(**({"rules": "life", "seeds": 1, "generations": 1} | options))
