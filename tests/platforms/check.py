"""check.py CHECK... -- COMMAND...: tries a built program, each check in an empty folder.

The command ends with the program, which an emulator may come before.
"""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PATIENCE_SECONDS = 120
# One of each kind that has a kernel of its own.
RULES = [
    *["life", "highlife", "B1358/S0247", "B2-a/S12", "B2/S34H", "B2/S013V", "345/2/4", "B03/S23"],
    *["wireworld", "LifeHistory", "JvN29", "W30", "bosco"],
]


def report(*arguments):
    printed = subprocess.run([*COMMAND, *arguments, "--json"], check=True, stdout=subprocess.PIPE)
    return json.loads(printed.stdout)


def cells(path):
    text = Path(path).read_text(encoding="utf-8")
    return "".join(line for line in text.splitlines() if not line.startswith("#"))


def until(what, check):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := check()):
        assert time.monotonic() < deadline, f"still waiting for {what}"
        time.sleep(0.02)
    return found


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def glibc():
    versions = subprocess.check_output(["readelf", "--version-info", COMMAND[-1]], text=True)
    assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", versions))) <= 28


def neon():
    assert report("bench", "--engine", "cpu", "--size", "64x64", "-g", "8")["kernel"] == "neon"


def engines():
    for rule in RULES:
        for edges in ["wrap", "dead"]:
            world = f"--rule {rule} --edges {edges} --size 521x75 --soup 0.4 --seed 7 -g 45".split()
            for engine in ["cpu", "reference"]:
                report("run", *world, "--engine", engine, "-o", f"{engine}.rle", "--replace")
            assert cells("cpu.rle") == cells("reference.rle"), (rule, edges)
    for engine in ["cpu", "hashlife"]:
        assert report("run", "acorn", "-g", "5206", "--engine", engine)["population"] == 633


def saving():
    name = "mi patrón.rle"
    report("run", "acorn", "-g", "5000", "-o", name, "-o", "ash.png")
    assert Path("ash.png").read_bytes().startswith(b"\x89PNG")
    report("run", name, "-g", "206", "-o", name)
    found = report("run", name)
    assert (found["generation"], found["population"]) == (5206, 633)
    assert sorted(os.listdir()) == ["ash.png", name]


def resuming():
    world = ["run", "--rule", "B34/S34", "--size", "256x256", "--seed", "1", "--engine", "cpu"]
    endless = [*COMMAND, *world, "--to", "1e15", "--save-every", "1", "-o", "run.rle"]
    # A background job ignores Ctrl+C, and would pass that on to the program.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    is_windows = sys.platform == "win32"
    group = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP} if is_windows else {}
    with running(*endless, **group) as process:
        until("the first save", Path("run.rle").exists)
        time.sleep(0.3)
        process.send_signal(signal.CTRL_BREAK_EVENT if is_windows else signal.SIGINT)
        assert process.wait(PATIENCE_SECONDS) == 130
    end = str(report("run", "run.rle")["generation"] + 1000)
    report(*world, "--to", end, "-o", "run.rle")
    report(*world, "-g", end, "-o", "whole.rle")
    assert cells("run.rle") == cells("whole.rle")


def package():
    script = (
        "import cellforge; w = cellforge.Simulation('acorn'); w.step(5206); print(w.population)"
    )
    python = Path(COMMAND[-1]).with_name("python")
    assert subprocess.check_output([python, "-c", script], text=True) == "633\n"


@contextlib.contextmanager
def screen():
    """Yields a function that gives the screen's pixels."""
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-fbdir", ".", "-noreset"]
    with running(*server, stdout=subprocess.PIPE, text=True) as process:
        os.environ["DISPLAY"] = ":" + process.stdout.readline().strip()
        try:
            yield Path("Xvfb_screen0").read_bytes
        finally:
            if COMMAND[0] == "wine":
                subprocess.run(["wineserver", "--kill"], check=False)
            del os.environ["DISPLAY"]


def xdotool(words):
    return subprocess.run(
        ["xdotool", *words.split()], check=False, capture_output=True, text=True
    ).stdout


def wait_for_movement(pixels):
    """Only a running soup changes the middle of the screen again and again."""
    seen = set()

    def is_moving():
        picture = pixels()
        seen.add(picture[len(picture) // 2 :][: 4 * 1280 * 8])
        return len(seen) > 5

    until("a moving soup", is_moving)


def use_window(pixels, command):
    """Watches a soup, clears it, draws, saves and quits."""
    began = time.monotonic()
    with running(*command, "--lang", "en", "-o", "drawn.rle") as process:
        wait_for_movement(pixels)
        print(f"  the soup moved after {time.monotonic() - began:.1f} s")
        stroke = ["mousedown 1", "mousemove 800 400", "mouseup 1"]
        focus = "search --onlyvisible --name cellforge|Weston windowfocus"
        for step in ["mousemove 700 400", focus, "key space", "key ctrl+n", *stroke, "key ctrl+s"]:
            xdotool(step)
            time.sleep(0.7)
        until("the saved drawing", Path("drawn.rle").exists)
        xdotool("key ctrl+q")
        assert process.wait(PATIENCE_SECONDS) == 0
    box = report("run", "drawn.rle")["bounding_box"]
    assert 10 < box["width"] < 60 and box["height"] < 10, box


def window():
    with screen() as pixels:
        use_window(pixels, COMMAND)


def wayland():
    """Weston shows its screen in a window of X's, where xdotool can reach it."""
    weston = "weston --backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --socket=wayland"
    weston += " --width=1280 --height=800 --no-config --log=weston.log"
    os.environ["XDG_RUNTIME_DIR"] = os.getcwd()
    with screen() as pixels, running(*weston.split()):
        until("Weston", Path("wayland").exists)
        use_window(pixels, ["env", "-u", "DISPLAY", "WAYLAND_DISPLAY=wayland", *COMMAND])


def no_console():
    """`start` gives a program a console of its own, as a double click does."""
    with screen() as pixels, running("wine", "start", "/wait", "/unix", COMMAND[-1]):
        wait_for_movement(pixels)
        assert xdotool("search --onlyvisible --class cellforge.exe")
        assert not xdotool("search --onlyvisible --class conhost.exe")


if __name__ == "__main__":
    split = sys.argv.index("--")
    COMMAND = [*sys.argv[split + 1 : -1], os.path.abspath(sys.argv[-1])]
    start = os.getcwd()
    for check in sys.argv[1:split]:
        print(check, flush=True)
        with tempfile.TemporaryDirectory() as work, tempfile.TemporaryDirectory() as home:
            for kind in ["CACHE", "CONFIG", "DATA", "STATE"]:
                os.environ[f"XDG_{kind}_HOME"] = home
            os.chdir(work)
            try:
                globals()[check]()
            finally:
                os.chdir(start)
