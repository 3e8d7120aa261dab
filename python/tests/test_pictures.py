import subprocess
from pathlib import Path

import pytest
from cellforge import Pattern, Simulation


def frames_of(name):
    """The width, the height and the number of frames, as ffmpeg reads them."""
    probe = "ffprobe -v error -count_frames -of csv=p=0 -show_entries"
    command = [*probe.split(), "stream=width,height,nb_read_frames", name]
    return tuple(map(int, subprocess.check_output(command, text=True).split(",")))


def test_a_film_and_a_picture_are_those_of_the_program(program):
    world, shares = Simulation(size=(300, 200), seed=1), []
    world.film("a.gif", 25, every=10, fit=(90, 90), palette="paper", progress=shares.append)
    world.save("a.png", fit="90x90", palette="paper")
    assert (world.generation, shares[-1]) == (25, 1)
    options = "--size 300x200 --seed 1 -g 25 --every 10 --fit 90x90 --palette paper"
    program(f"run {options} -o b.gif -o b.png")
    for extension in ["gif", "png"]:
        assert Path(f"a.{extension}").read_bytes() == Path(f"b.{extension}").read_bytes()


def test_a_film_that_is_stopped_still_plays():
    world = Simulation(rule="seeds", size=(256, 256), engine="cpu")

    def stop(share):
        with pytest.raises(RuntimeError, match="busy"):
            world.step()
        if share > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        world.film("a.mp4", 10**15, every=1000, fit=(33, 33), progress=stop)
    assert frames_of("a.mp4") == (32, 32, -(-world.generation // 1000) + 1)


@pytest.mark.parametrize("content", ["3o!", "@RULE Mine\n@TABLE\n", "Lesson: Mine\n"])
def test_no_picture_replaces_what_could_be_opened(content):
    world = Simulation("glider")
    for name, save in [
        ("a.png", world.save),
        ("a.png", Pattern("glider").save),
        ("a.gif", lambda name: world.film(name, 1)),
    ]:
        Path(name).write_text(content)
        with pytest.raises(FileExistsError, match="would replace"):
            save(name)
        assert Path(name).read_text() == content


def test_wrong_options_and_a_missing_ffmpeg_are_refused_before_the_first_step(monkeypatch):
    world = Simulation("glider")
    for name, options, cause in [
        ("a.avi", {}, "mp4"),
        ("a.gif", {"fit": (9, 9), "scale": 2}, "either"),
        ("a.gif", {"every": 0}, "from 1"),
        ("a.gif", {"palette": "pink"}, "twilight"),
        ("a.gif", {"region": (0, 0, 0, 5)}, "no region"),
        ("a.mp4", {"frame_time": float("nan")}, "a frame lasts"),
    ]:
        with pytest.raises(ValueError, match=cause):
            world.film(name, 5, **options)
    with pytest.raises(ValueError, match="only a"):
        world.save("a.rle", fit=(9, 9))
    monkeypatch.setenv("PATH", "")
    with pytest.raises(FileNotFoundError, match="install ffmpeg"):
        world.film("a.mp4", 5)
    assert world.generation == 0
