import copy
import struct
from pathlib import Path

import numpy_life
import pytest
from cellforge import Pattern, Simulation
from numpy.testing import assert_array_equal

INVERTER = "@RULE Swap\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
INVERTER += "1,0,0,0,0,2\n2,0,0,0,0,1\n"


def test_a_soup_is_the_one_that_the_program_runs(program):
    world = Simulation(rule="highlife", size=(50, 30), soup=0.4)
    world.step(1e2)
    options = f"--rule highlife --size 50x30 --soup 0.4 --seed {world.seed}"
    program(f"run {options} -g 100 -o run.rle")
    assert world.pattern() == Pattern("run.rle")


@pytest.mark.parametrize("rule", ["life", "wireworld"])
def test_the_default_density_is_that_of_the_program(program, rule):
    expected = program(f"run --rule {rule} --seed 1 --json")["population"]
    assert Simulation(rule=rule, seed=1).population == expected


@pytest.mark.parametrize("name", ["later.rle", Path("later.mc.gz")])
@pytest.mark.parametrize("rule", ["life", "B01/S2"])
def test_a_saved_or_copied_world_goes_on_as_before(name, rule):
    world = Simulation(numpy_life.soup((21, 30)), rule, edges="klein")
    world.step(7)
    world.save(name)
    twins = [Simulation(name), copy.deepcopy(world), Simulation(world.pattern())]
    world.step(5)
    for twin in twins:
        twin.step(5)
        assert (twin.generation, twin.edges) == (12, "klein")
        assert_array_equal(twin.to_numpy(), world.to_numpy())


def test_a_rule_table_serves_arrays_and_copies(tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/Swap.rule").write_text(INVERTER)
    world = copy.deepcopy(Simulation([[1, 0, 0, 0]], "rules/Swap.rule", edges="dead"))
    world.place([[2]], at=(1, 0))
    world.step()
    assert world.to_numpy().tolist() == [[2, 0, 0, 1]]


def test_numbers_keep_every_digit():
    world = Simulation("gosper-gun")
    world.step(30 * 10**25)
    assert (world.generation, world.population) == (30 * 10**25, 36 + 5 * 10**25)


def picture_size(png):
    assert png.startswith(b"\x89PNG")
    return struct.unpack(">II", png[16:24])


def test_a_world_of_any_size_shows_as_a_picture():
    assert picture_size(Simulation(size=(30, 20))._repr_png_()) == (480, 320)
    assert picture_size(Pattern("lwss")._repr_png_()) == (80, 64)
    assert picture_size(Pattern([[0]])._repr_png_()) == (16, 16)
    far = Simulation("gosper-gun")
    far.step(10**12)
    for world in [far, Simulation(size=(5000, 40))]:
        world.save("world.PNG")
        assert 1000 < max(picture_size(Path("world.PNG").read_bytes())) < 2100


def test_what_had_to_be_assumed_is_a_warning_at_the_call():
    with pytest.warns(UserWarning, match="so it is centred") as caught:
        assert Simulation(Pattern("glider").at(50, 0), size=(9, 9)).population == 5
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"rule": "B9/S"}, "B9/S"),
        ({"edges": "round"}, "wrap, dead or open"),
        ({"engine": "fast"}, "hashlife"),
        ({"engine": "hashlife"}, "edges open"),
        ({"size": (0, 5)}, "from 1 to 65536"),
        ({"size": (-1, 5)}, "not a size"),
        ({"size": 5}, "width, height"),
        ({"soup": 25}, "from 0 to 1"),
        ({"seed": -1}, "seed must be"),
        ({"source": "glider", "seed": 1}, "no source"),
        ({"source": "glider", "size": (2, 2)}, "at least 3x3"),
        ({"source": "glider", "at": (2**70, 0)}, "too far"),
    ],
)
def test_wrong_options_are_refused_with_the_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        Simulation(**options)


def test_a_refusal_leaves_the_world_as_it_was():
    world = Simulation("glider")
    world.step()
    for generations in [-1, 0.5, 1e30, 2**128, 2**128 - 1]:
        with pytest.raises(ValueError, match="generations"):
            world.step(generations)
    with pytest.raises(ValueError, match=r"\.rle"):
        world.save("glider.doc")
    with pytest.raises(FileNotFoundError):
        world.save("absent/glider.rle")
    assert (world.generation, world.population) == (1, 5)


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ("acorn", {"source": "acorn"}),
        ("spirals --size 64x48", {"source": "spirals", "size": (64, 48)}),
        ("--rule wireworld --soup 0.5 --seed 3", {"rule": "wireworld", "soup": 0.5, "seed": 3}),
    ],
)
def test_the_report_is_the_command_lines(program, arguments, options):
    world = Simulation(**options, engine="cpu")
    world.step(40)
    assert world.report() | {"cycle": None} == program(f"run {arguments} -g 40 --engine cpu --json")
