#!/usr/bin/env python3
"""Counts the instructions in a strip kernel's loop as NVIDIA's compiler makes it, with no GPU.

The kernels come from `cellforge bench --emit-wgsl DIR`, for dead edges or a torus of whole texels.
They are transcribed to CUDA, so a Vulkan driver may count differently. It needs PyPI's
nvidia-cuda-nvrtc and nvidia-cuda-nvdisasm.
"""

import argparse
import ctypes
import re
import subprocess
import sysconfig
import tempfile
from collections import Counter
from pathlib import Path

TOOLS = Path(sysconfig.get_path("purelib")) / "nvidia"
ROWS_A_TEXEL = 4
ENTRY = """extern "C" __global__ void entry(u32 end, u32 rounds, u32 stride) {
    sweep(blockIdx.x * blockDim.x + threadIdx.x, end, rounds, stride);
}"""
STATEMENTS = [
    (r"\bconst (\w+) =", r"constexpr auto \1 ="),
    (r"\blet (\w+) =", r"const auto \1 ="),
    (r"\bvar (\w+) =", r"auto \1 ="),
    (r"\bvar (\w+): (.*);", r"\2 \1;"),
    (r"\bif (.*) \{", r"if (\1) {"),
]


def swizzle(found: re.Match[str]) -> str:
    return f".swizzle<{', '.join(str('xyzw'.index(letter)) for letter in found[1])}>()"


def as_cuda(wgsl: str) -> str:
    """The kernel's `sweep` and all that it calls."""
    wgsl = re.sub(r"//.*", "", wgsl)
    parts = [Path(__file__).with_suffix(".cuh").read_text()]
    parts += [
        f"constexpr auto {c}" for c in re.findall(r"^const (\w+ = (?!vec).*)", wgsl, re.MULTILINE)
    ]
    parts += [f"using {alias}" for alias in re.findall(r"^alias (.*)", wgsl, re.MULTILINE)]
    for struct in re.findall(r"^struct .*?^}", wgsl, re.MULTILINE | re.DOTALL):
        parts.append(re.sub(r"(\w+): (.*),", r"\2 \1;", struct) + ";")
    parts.append("extern __constant__ Job job;")

    pattern = r"^fn (\w+)\(([^{]*?)\)(?: -> (\S+))? (\{.*?^\})"
    functions = {found[1]: found for found in re.finditer(pattern, wgsl, re.MULTILINE | re.DOTALL)}
    # Only a torus that is not of whole texels calls this.
    del functions["across_seam"]
    parts.append("FN vec4u across_seam(vec2i, i32) { return {}; }")

    def add(name: str) -> None:
        _, parameters, result, body = functions.pop(name).groups()
        for called in re.findall(r"(\w+)\(", body):
            if called in functions:
                add(called)
        for old, new in STATEMENTS:
            body = re.sub(old, new, body)
        body = re.sub(r"\.([xyzw]{2,4})\b", swizzle, body)
        parameters = re.sub(r"(\w+): (\w+)", r"\2 \1", parameters)
        parts.append(f"FN {result or 'void'} {name}({parameters}) {body}")

    add("sweep")
    return "\n".join([*parts, ENTRY])


def machine_code(cuda: str, chip: str) -> str:
    library = next(TOOLS.glob("*/lib/libnvrtc.so*"))
    ctypes.CDLL(str(next(library.parent.glob("libnvrtc-builtins.so*"))))
    nvrtc, program, size = ctypes.CDLL(str(library)), ctypes.c_void_p(), ctypes.c_size_t()
    nvrtc.nvrtcCreateProgram(ctypes.byref(program), cuda.encode(), b"kernel.cu", 0, None, None)
    options = (ctypes.c_char_p * 3)(f"-arch={chip}".encode(), b"-std=c++20", b"-w")
    failed = nvrtc.nvrtcCompileProgram(program, len(options), options)
    wanted = "ProgramLog" if failed else "CUBIN"
    nvrtc[f"nvrtcGet{wanted}Size"](program, ctypes.byref(size))
    output = ctypes.create_string_buffer(size.value)
    nvrtc[f"nvrtcGet{wanted}"](program, output)
    if failed:
        raise SystemExit(output.value.decode())
    with tempfile.NamedTemporaryFile() as cubin:
        cubin.write(output.raw)
        cubin.flush()
        nvdisasm = next(TOOLS.glob("*/bin/nvdisasm"))
        return subprocess.check_output([nvdisasm, cubin.name], text=True)


def longest_loop(code: str) -> list[str]:
    """The name of each instruction from a label to the last branch back to it."""
    loops = re.finditer(
        r"^(\.L_x_\d+):(?=(.*BRA\S* [^\n]*`\(\1\)))", code, re.MULTILINE | re.DOTALL
    )
    body = max((loop[2] for loop in loops), key=len)
    return re.findall(r"/\*[0-9a-f]+\*/\s+(?:@\S+ )?([A-Z0-9]+)", body)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", type=Path, nargs="+")
    parser.add_argument("--chip", default="sm_90", help="sm_90 is an H100")
    options = parser.parse_args()
    for path in options.kernels:
        wgsl = path.read_text()
        numbers = {name: int(value) for name, value in re.findall(r"const (\w+) = (\d+);", wgsl)}
        words = numbers["WORDS"] * numbers["GENERATIONS"] * ROWS_A_TEXEL
        code = machine_code(as_cuda(wgsl), options.chip)
        registers = max(map(int, re.findall(r"\bR(\d+)", code))) + 1
        loop = longest_loop(code)
        kinds = ", ".join(f"{n / words:.1f} {name}" for name, n in Counter(loop).most_common(5))
        print(f"{path.name}: {registers} registers, {len(loop) / words:.1f} a word ({kinds})")


if __name__ == "__main__":
    main()
