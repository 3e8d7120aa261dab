#!/usr/bin/env python3
"""Times `cellforge circuit` and `cellforge truth`, as whole commands. Each counts its best of three."""

import argparse
import json
import os
import random
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path

# The segments a to g that each hexadecimal digit lights.
SEGMENTS = (
    "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg abcefg cdefg adef bcdeg adefg aefg"
)


def total(columns: list[list[str]]) -> list[str]:
    """Formulas that add bits. Those in column n are worth 2^n."""
    lines, numbers = [], count()
    for place, (bits, carries) in enumerate(zip(columns, [*columns[1:], []], strict=True)):
        while len(bits) > 1:
            n, a, b = next(numbers), bits.pop(0), bits.pop(0)
            c = bits.pop(0) if bits else "0"
            lines += [f"_h{n} = {a} ^ {b}", f"_s{n} = _h{n} ^ {c}"]
            lines += [f"_c{n} = {a} & {b} | _h{n} & {c}"]
            bits.append(f"_s{n}")
            carries.append(f"_c{n}")
        lines.append(f"s{place} = {bits[0]}")
    return lines


def adder(width: int) -> list[str]:
    return total([*([f"a{bit}", f"b{bit}"] for bit in range(width)), []])


def multiplier(width: int) -> list[str]:
    bits = range(width)
    return total([[f"(a{i} & b{n - i})" for i in bits if n - i in bits] for n in range(2 * width)])


def seven_segments() -> list[str]:
    def is_digit(digit: int) -> str:
        return " & ".join(f"{'' if digit >> bit & 1 else '!'}x{bit}" for bit in range(4))

    digits = list(enumerate(SEGMENTS.split()))
    return [
        f"{segment} = " + " | ".join(is_digit(digit) for digit, lit in digits if segment in lit)
        for segment in "abcdefg"
    ]


def random_gates(reach: int) -> list[str]:
    """1,000 gates on 12 inputs. Each reads the signal before it, and one of the last `reach`."""
    chance, names, lines = random.Random(1), [f"x{n}" for n in range(12)], []
    for n in range(1000):
        name = f"y{n}" if n >= 992 else f"_g{n}"
        other = chance.choice(names[-reach:-1])
        lines.append(f"{name} = {names[-1]} {chance.choice('&^|')} {other}")
        names.append(name)
    return lines


CIRCUITS = {
    "A full adder": total([["a", "b", "c"], []]),
    "A 6-bit adder": adder(6),
    "An 8-bit adder": adder(8),
    "A 4x4 multiplier": multiplier(4),
    "A seven-segment decoder": seven_segments(),
    "A 14x14 multiplier, of about 1,100 gates": multiplier(14),
    "1,000 random gates, each on the last 100 signals": random_gates(100),
}


def seconds_and_mebibytes(*command: str) -> tuple[float, float]:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cellforge", help="a release build")
    program = parser.parse_args().cellforge
    print("| Circuit | Inputs | Cells | Built and checked, s | MiB | Truth table, s |")
    print("|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as folder:
        text, cells = Path(folder, "formulas.txt"), str(Path(folder, "circuit.rle"))
        for title, formulas in CIRCUITS.items():
            text.write_text("\n".join(formulas))
            build = [program, "circuit", f"@{text}", "-o", cells]
            made = json.loads(subprocess.check_output([*build, "--json"]))
            seconds, memory = min(seconds_and_mebibytes(*build) for _ in range(3))
            inputs, table = len(made["inputs"]), ""
            if inputs <= 16:
                times = [seconds_and_mebibytes(program, "truth", cells)[0] for _ in range(3)]
                table = f"{min(times):.2f}"
            size = f"{made['width']}x{made['height']}"
            print(f"| {title} | {inputs} | {size} | {seconds:.2f} | {memory:.0f} | {table} |")


if __name__ == "__main__":
    main()
