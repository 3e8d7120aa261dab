#!/usr/bin/env python3
"""Times cellforge beside the peer programs that it is given, and against itself.

Each row is a ratio of two rates from this one run, over the first 1,000 generations of the same
50% soup, or else over one long run. The two sides take turns, and each counts its best. Nothing is built here.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

GENERATIONS = 1000
PASS = 32
SOUPS = 30_000
RULES = ["B36/S23", "B3678/S34678", "B1358/S0247"]
Timing = Callable[[], float]


def output(*command: object, simd: str = "") -> str:
    """A run with one instruction set also has one thread."""
    env = {**os.environ, "CELLFORGE_SIMD": simd, "RAYON_NUM_THREADS": "1"} if simd else None
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True, env=env).stdout


def seconds(*command: object) -> float:
    start = time.perf_counter()
    output(*command)
    return time.perf_counter() - start


def seconds_and_mebibytes(*command: object, folder: Path | None = None) -> tuple[float, float]:
    start = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, cwd=folder) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def soup(side: int, rule: str = "life") -> list[str]:
    return ["--size", f"{side}x{side}", "--soup", "0.5", "--seed", "1", "--rule", rule]


def algorithm_for(rule: str) -> str:
    """The one of bgolly's hashing algorithms that runs a rule."""
    if rule.endswith(("History", "Super", "Investigator")):
        return "Super"
    if rule in ("JvN29", "Nobili32", "Hutton32"):
        return "JvN"
    return "HashLife" if rule.startswith("B") else "RuleLoader"


class Comparison:
    def __init__(self, cellforge: Path, rounds: int, folder: Path) -> None:
        self.cellforge, self.rounds, self.folder = cellforge, rounds, folder

    def row(self, title: str, side: int, ours: Timing, theirs: Timing) -> None:
        turns = [(ours(), theirs()) for _ in range(self.rounds)]
        first, second = (side * side * GENERATIONS / min(times) / 1e9 for times in zip(*turns))
        print(f"| {title} | {side}x{side} | {first:,.2f} | {second:,.2f} | {first / second:.2f} |", flush=True)

    def dense(self, engine: str, side: int, rule: str = "life", simd: str = "") -> Timing:
        """The median sample of `bench`."""
        command = [self.cellforge, "bench", "--json", "--engine", engine, *soup(side, rule)]
        return lambda: GENERATIONS / json.loads(output(*command, simd=simd))["generations_per_second"]

    def skipping(self, engine: str, world: list[str]) -> Timing:
        """What `run` takes beyond starting up and a first pass, which compiles the kernel."""
        command = [self.cellforge, "run", "--engine", engine, *world, "-g"]
        return lambda: seconds(*command, PASS + GENERATIONS) - min(seconds(*command, PASS) for _ in range(2))

    def saved(self, world: list[str]) -> Path:
        """A bare RLE file of the world, as every peer can read it."""
        path = self.folder / "soup.rle"
        lines = output(self.cellforge, "run", *world, "-o", "-").splitlines(keepends=True)
        path.write_text("".join(line for line in lines if not line.startswith("#")))
        return path

    def bgolly(self, program: Path, world: list[str], algorithm: str = "QuickLife") -> Timing:
        path = self.saved(world)

        def run(generations: int) -> float:
            return seconds(program, "-q", "-q", "-a", algorithm, "-m", generations, path)

        return lambda: run(GENERATIONS) - run(0)

    def lifealg(self, program: Path, side: int, count_every: int = 1, most_threads: int = os.cpu_count() or 1) -> Timing:
        """Its grid has a dead border, and it is given whichever thread count suits it."""
        grid = ["-w", side, "-h", side, "-m", GENERATIONS, "-f", self.saved([*soup(side - 2), "--edges", "open"])]

        def run(threads: int) -> float:
            report = output(program, "-t", threads, "-i", count_every, *grid, "avx22")
            return float(re.findall(r" time (\S+)", report)[0])

        return lambda: min(run(threads) for threads in {1, most_threads})

    def with_bgolly(self, program: Path) -> None:
        unbounded = self.bgolly(program, [*soup(4096), "--edges", "open"])
        self.row("gpu, Life / bgolly, unbounded", 4096, self.dense("gpu", 4096), unbounded)
        for rule in ["345/2/4", "B2-a/S12", "B2/S34H", "B2/S013V"]:
            theirs = self.bgolly(program, soup(1024, rule), "QuickLife" if rule[0] == "B" else "Generations")
            self.row(f"cpu, {rule} / bgolly", 1024, self.dense("cpu", 1024, rule), theirs)

    def with_lifealg(self, program: Path) -> None:
        for side in [1024, 4096]:
            self.row("cpu, Life / lifealg avx22", side, self.dense("cpu", side), self.lifealg(program, side))

    def across_widths(self, lifealg: Path | None, rules: list[str]) -> None:
        def ours(simd: str, rule: str = "life") -> Timing:
            return self.dense("cpu", 4096, rule, simd)

        def has(simd: str) -> bool:
            report = output(self.cellforge, "bench", "--json", "--engine", "cpu", *soup(64), simd=simd)
            return json.loads(report)["kernel"] == simd

        if not has("avx2"):
            raise SystemExit("--widths needs a processor with AVX2")
        for simd in filter(has, ["avx512", "avx2"] if lifealg else []):
            self.row(f"{simd}, Life / lifealg avx22", 4096, ours(simd), self.lifealg(lifealg, 4096, 1, 1))
            uncounted = self.lifealg(lifealg, 4096, GENERATIONS, 1)
            self.row(f"{simd}, Life / lifealg avx22, counting only once", 4096, ours(simd), uncounted)
        self.row("Life, sse2 / avx2", 4096, ours("sse2"), ours("avx2"))
        for simd in filter(has, ["avx512", "avx2", "sse2"]):
            for rule in rules:
                self.row(f"{simd}, {rule} / Life", 4096, ours(simd, rule), ours(simd))

    def with_itself(self) -> None:
        smaller = self.dense("cpu", 4096)
        self.row("cpu, Life / its rate at 4096x4096", 16384, self.dense("cpu", 16384), lambda: 16 * smaller())
        for engine in ["cpu", "gpu"]:
            for rule in ["B34/S34", "B1358/S0247", "wireworld"]:
                self.row(f"{engine}, {rule} / Life", 4096, self.dense(engine, 4096, rule), self.dense(engine, 4096))
            klein = self.dense(engine, 4096, "life:K4096*,4096")
            self.row(f"{engine}, Life on a Klein bottle / on a torus", 4096, klein, self.dense(engine, 4096))
            busy = self.skipping(engine, soup(16384))
            acorn = self.skipping(engine, ["acorn", "--size", "16384x16384"])
            self.row(f"{engine}, an acorn alone / a soup", 16384, acorn, busy)
            self.row(f"{engine}, a soup with skipping / without", 16384, busy, self.dense(engine, 16384))

    def best_of_turns(self, *commands: list[object], folder: Path | None = None) -> list[tuple[float, float]]:
        turns = [[seconds_and_mebibytes(*command, folder=folder) for command in commands] for _ in range(self.rounds)]
        return [min(runs) for runs in zip(*turns)]

    def long_runs(self, bgolly: Path, table: Path, rules: Path) -> None:
        """Whole commands. The table's rows are a file, its generations as 2^N, and its population then."""
        titles = "Pattern | Generations | Ours, s | On one thread, s | bgolly, s | Ratio | On one thread | Ours, MiB | bgolly, MiB"
        print(f"| {titles} |\n" + "|---" * 9 + "|")
        ratios = []
        for name, generations, population in (row.split("\t") for row in table.read_text().splitlines()[1:]):
            path = table.parent / name
            ours: list[object] = [self.cellforge, "run", path, "-g", generations]
            report = json.loads(output(*ours, "--json"))
            if report["population"] != int(population):
                raise SystemExit(f"{name} has the population {report['population']}, not {population}")
            algorithm = algorithm_for(report["rule"])
            count = 2 ** int(generations.removeprefix("2^"))
            theirs = [bgolly, "-q", "-q", "-a", algorithm, "-s", f"{rules}/", "-M", 8000, "-m", count, path]
            best = self.best_of_turns(ours, ["env", "RAYON_NUM_THREADS=1", *ours], theirs)
            (our_time, our_memory), (time_alone, _), (their_time, their_memory) = best
            ratios.append((their_time / our_time, their_time / time_alone))
            times = f"{our_time:.2f} | {time_alone:.2f} | {their_time:.2f} | {ratios[-1][0]:.1f} | {ratios[-1][1]:.1f}"
            print(f"| {path.name} | {generations} | {times} | {our_memory:.0f} | {their_memory:.0f} |", flush=True)
        print("Geometric means:", *(f"{statistics.geometric_mean(column):.1f}" for column in zip(*ratios)))

    def choices_of_auto(self) -> None:
        print("| run | auto, s | cpu, s | hashlife, s |\n|---|---|---|---|")
        for run in [
            "--size 1024x1024 --seed 1 --edges open -g 50000",
            "--size 4096x4096 --seed 1 --edges open -g 4000",
            "--rule B34/S34 --seed 1 --edges open -g 16000",
            "--rule brians-brain --seed 1 --edges open -g 4000",
            "acorn -g 50000",
            "gosper-gun -g 30000",
        ]:
            engines = ["auto", "cpu", "hashlife"]
            best = self.best_of_turns(*([self.cellforge, "run", *run.split(), "--engine", name] for name in engines))
            print(f"| `{run}` | " + " | ".join(f"{seconds:.2f}" for seconds, _ in best) + " |", flush=True)

    def census(self, apgluxe: Path, symmetry: str) -> None:
        """Whole commands on the same soups. apgluxe has one thread, and we have one and then all."""
        ours: list[object] = [self.cellforge, "census", "--soups", SOUPS, "--root", "k_cellforge"]
        ours += ["--symmetry", symmetry, "--engine", "cpu"]
        theirs: list[object] = [apgluxe, "-n", SOUPS, "-s", "k_cellforge", "-t", 1, "-v", 0]
        # apgluxe writes its log into the current folder.
        best = self.best_of_turns(theirs, ["env", "RAYON_NUM_THREADS=1", *ours], ours, folder=self.folder)
        print("| Program | Soups/s | Ratio | MiB |\n" + "|---" * 4 + "|")
        for title, (taken, memory) in zip(["apgluxe", "Ours, one thread", "Ours, all threads"], best):
            print(f"| {title} | {SOUPS / taken:,.0f} | {best[0][0] / taken:.2f} | {memory:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cellforge", type=Path, help="a release build")
    parser.add_argument("--bgolly", type=Path, help="Golly's command-line program")
    parser.add_argument("--lifealg", type=Path, help="the lifealgo program of rokicki/lifealg")
    parser.add_argument("--itself", action="store_true", help="compare sizes, rules and skipping")
    parser.add_argument("--widths", action="store_true", help="compare instruction sets and lifealg, on one thread")
    parser.add_argument("--compared-rules", nargs="+", default=RULES, help="those that --widths sets against Life")
    parser.add_argument("--long-runs", type=Path, metavar="TSV", help="compare these with --bgolly, and nothing else")
    parser.add_argument("--rules", type=Path, default="/usr/share/golly/Rules", help="where bgolly finds Wireworld")
    parser.add_argument("--auto", action="store_true", help="compare auto with its engines, and nothing else")
    parser.add_argument("--apgluxe", type=Path, help="compare a census with this offline build, and nothing else")
    parser.add_argument("--symmetry", default="C1", help="the one that --apgluxe was built for")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if not (options.bgolly or options.lifealg or options.itself or options.widths or options.auto or options.apgluxe):
        parser.error("give --bgolly, --lifealg, --itself, --widths, --auto or --apgluxe")

    print(output(options.cellforge, "list", "adapters").partition("\n")[0])
    with tempfile.TemporaryDirectory() as folder:
        comparison = Comparison(options.cellforge.resolve(), options.rounds, Path(folder))
        if options.apgluxe:
            return comparison.census(options.apgluxe.resolve(), options.symmetry)
        if options.auto:
            return comparison.choices_of_auto()
        if options.long_runs:
            return comparison.long_runs(options.bgolly, options.long_runs, options.rules)
        print("| First / second | Size | First, G/s | Second, G/s | Ratio |\n|---|---|---|---|---|")
        if options.widths:
            comparison.across_widths(options.lifealg, options.compared_rules)
        elif options.lifealg:
            comparison.with_lifealg(options.lifealg)
        if options.bgolly:
            comparison.with_bgolly(options.bgolly)
        if options.itself:
            comparison.with_itself()


if __name__ == "__main__":
    main()
