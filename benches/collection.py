#!/usr/bin/env python3
"""Runs every file of Golly's collection in cellforge and in bgolly, and compares the cells."""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

# bgolly is given each in turn, until one takes the file's rule.
ALGORITHMS = ["HashLife", "QuickLife", "Generations", "Larger than Life", "JvN", "Super"]
NOT_PATTERNS = {".rule", ".ruel", ".lua", ".py", ".txt"}
# A pattern with a longer side is compared as macrocell.
LONGEST_RLE = 30_000


def runs(path: Path) -> str:
    """The cells of an RLE file, without their position."""
    lines = path.read_text(errors="replace").splitlines()
    return "".join(line for line in lines if not line.startswith(("#", "x ="))).split("!")[0]


def nodes(program: str, path: Path) -> list[str]:
    """The cells of a macrocell file, with their corner moved to 0,0."""
    moved = path.with_name("moved.mc")
    command = [program, "run", str(path), "--at", "0,0", "-o", str(moved), "--replace"]
    subprocess.run(command, check=True, capture_output=True)
    return [line for line in moved.read_text().splitlines() if not line.startswith(("#", "["))]


def unpacked(path: Path, folder: Path) -> Path:
    """bgolly reads no archives, so this writes out their tables and their first pattern."""
    with zipfile.ZipFile(path) as archive:
        files = [name for name in archive.namelist() if not name.endswith("/") and "._" not in name]
        for name in files:
            (folder / Path(name).name).write_bytes(archive.read(name))
    return next(folder / Path(it).name for it in files if Path(it).suffix not in NOT_PATTERNS)


def compare(path: Path, options: argparse.Namespace, folder: Path) -> str:
    """Returns "equal", or what went wrong."""
    command = [options.program, "run", str(path), "-g", str(options.generations)]
    ours = subprocess.run([*command, "--json"], capture_output=True, text=True, check=False)
    if ours.returncode != 0:
        return "refused: " + ours.stderr.strip().split(": ", 2)[-1]
    report = json.loads(ours.stdout)
    box = report["bounding_box"] or {"width": 0, "height": 0}
    is_huge = max(box["width"], box["height"]) > LONGEST_RLE or report["population"] > 10**7
    own, theirs = (folder / f"{name}.{'mc' if is_huge else 'rle'}" for name in ("ours", "theirs"))
    subprocess.run([*command, "-o", str(own)], check=True, capture_output=True)

    rules = options.golly / "Rules"
    if path.suffix == ".zip":
        shutil.copytree(rules, folder, dirs_exist_ok=True)
        path, rules = unpacked(path, folder), folder
    for algorithm in [*ALGORITHMS, "RuleLoader"]:
        # Golly's HashLife does not run B0.
        if algorithm == "HashLife" and report["rule"].startswith("B0"):
            continue
        arguments = ["-q", "-q", "-a", algorithm, "-s", f"{rules}/", "-o", str(theirs)]
        end = ["-m", str(report["generation"]), str(path)]
        subprocess.run([options.bgolly, *arguments, *end], capture_output=True, check=False)
        if theirs.exists() and is_huge:
            cells = [nodes(options.program, file) for file in (own, theirs)]
            return "equal" if cells[0] == cells[1] else "different"
        if theirs.exists():
            return "equal" if runs(own) == runs(theirs) else "different"
    return "bgolly gives no result"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("bgolly")
    parser.add_argument("golly", type=Path, help="the folder that holds Patterns and Rules")
    parser.add_argument("--generations", type=int, default=41)
    options = parser.parse_args()
    os.environ["CELLFORGE_RULES"] = str(options.golly / "Rules")
    verdicts: Counter[str] = Counter()
    for path in sorted(it for it in (options.golly / "Patterns").rglob("*") if it.is_file()):
        with tempfile.TemporaryDirectory() as folder:
            verdict = compare(path, options, Path(folder))
        verdicts[verdict.split(":")[0]] += 1
        if verdict != "equal":
            print(f"{path.name}: {verdict}", flush=True)
    print(dict(verdicts))


if __name__ == "__main__":
    main()
