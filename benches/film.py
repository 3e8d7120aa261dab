#!/usr/bin/env python3
"""Times a film of a large soup against the plain run, and measures its memory.

    cargo build --release && benches/film.py [PROGRAM]

The encoder is left out: a stand-in for ffmpeg reads the frames and drops them. It needs Linux.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WORLD = "run --size 4096x4096 --seed 1 --engine cpu"
FILM = "--fit 1024x1024 --every 10 -o film.mp4"
SAMPLES = 5
STAND_IN = """#!/bin/sh
case "$*" in
  *-encoders) echo ' V..... libx264 stand-in' ;;
  *) exec cat >/dev/null ;;
esac
"""


def measure(program: Path, arguments: str, folder: Path) -> tuple[float, float]:
    """The seconds that a run takes, and its peak memory in MiB."""
    environment = os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
    began = time.perf_counter()
    run = subprocess.Popen(
        [program, *arguments.split()], cwd=folder, env=environment, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(run.pid, 0)
    if status != 0:
        sys.exit(f"{arguments} failed")
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def main() -> None:
    release = Path(__file__).parent.parent / "target/release/cellforge"
    program = (Path(sys.argv[1]) if sys.argv[1:] else release).resolve()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "ffmpeg").write_text(STAND_IN)
        (folder / "ffmpeg").chmod(0o755)
        runs = [f"{WORLD} -g 2990", f"{WORLD} -g 2990 {FILM}"]
        samples = [[measure(program, run, folder) for run in runs] for _ in range(SAMPLES)]
        plain, film = (statistics.median(pair[which][0] for pair in samples) for which in (0, 1))
        memory = max(pair[1][1] for pair in samples)
        _, memory_of_longer = measure(program, f"{WORLD} -g 29990 {FILM}", folder)
    print(f"The plain run       {plain:6.2f} s")
    print(f"With 300 frames     {film:6.2f} s    {film / plain:.2f} times as long (target: 3)")
    print(f"Memory, 300 frames  {memory:6.0f} MiB  (target: 300)")
    print(f"Memory, 3000 frames {memory_of_longer:6.0f} MiB")


if __name__ == "__main__":
    main()
