"""Builds and runs the other engines. They stay under target/, and none is linked into lifescope."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

from timing import BINARY, ROOT, Run, Runner, execute

HERE = Path(__file__).resolve().parent
WORK = ROOT / "target/compare"

# In a file of its own, this would leave `cargo install --git` with two programs to pick from.
GOL_ENGINES_MANIFEST = f"""
workspace = {{}}
package = {{ name = "time-gol-engines", edition = "2024" }}
bin = [{{ name = "time-gol-engines", path = '{HERE}/time_gol_engines.rs' }}]
dependencies = {{ gol_engines = "=0.2.0" }}
profile.release = {{ codegen-units = 1, lto = true }}
"""


@cache
def lifelib_program() -> Path:
    program, site = WORK / "time-lifelib", WORK / "site"
    if not program.exists():
        execute(sys.executable, "-m", "pip", "install", "-qU", "-t", site, "python-lifelib==2.5.6")
        generate = "from lifelib import autocompile; autocompile.reset_tree('b3s23')"
        subprocess.run([sys.executable, "-c", generate], cwd=site, check=True, stdout=sys.stderr)
        flags = ["-std=c++11", "-O3", "-march=native", "-w", f"-I{site}/lifelib"]
        execute("g++", *flags, HERE / "time_lifelib.cpp", "-o", program)
    return program


@cache
def gol_engines_program() -> Path:
    WORK.mkdir(parents=True, exist_ok=True)
    (WORK / "Cargo.toml").write_text(GOL_ENGINES_MANIFEST)
    subprocess.run(
        ["cargo", "build", "--quiet", "--release", "--target-dir", WORK],
        cwd=WORK,
        env={**os.environ, "RUSTFLAGS": "-C target-cpu=native"},
        check=True,
    )
    return WORK / "release/time-gol-engines"


def self_timed(program: Path, work: object, generations: int) -> Runner:
    def run() -> Run:
        output, _, memory = execute(program, work, generations)
        seconds, population = output.split()[-2:]
        return Run(float(seconds), memory, int(population))

    return run


def bgolly(algorithm: str, file: Path, generations: int) -> Runner:
    command = ["bgolly", "-a", algorithm, "-M", 4000, "-i", generations, "-m"]

    def run() -> Run:
        output, seconds, memory = execute(*command, generations, file)
        population = int(output.split()[-1].replace(",", ""))
        return Run(seconds, memory, population, execute(*command, 0, file)[1])

    return run


def pattern(name: str, extension: str) -> Path:
    """One of Golly's patterns, or `soup-SIDE`, as a file that every engine reads."""
    WORK.mkdir(parents=True, exist_ok=True)
    file = WORK / f"{name}.{extension}"
    if side := name.partition("soup-")[2]:
        soup = f"--size {side}x{side} --edges none --density 0.5 --seed 1"
        execute(BINARY, "run", *soup.split(), "-g", 0, "-o", file)
    else:
        paths = execute("dpkg", "-L", "golly")[0].splitlines()
        source = next(path for path in paths if Path(path).name.split(".")[0] == name)
        execute(BINARY, "run", source, "-g", 0, "-o", file)
    return file
