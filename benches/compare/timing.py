"""Times whole programs, taking turns so that a busy moment hurts all alike."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = ROOT / "target/release/lifescope"


@dataclass(frozen=True)
class Run:
    seconds: float
    mebibytes: float
    population: int
    loading_seconds: float = 0.0

    @property
    def stepping(self) -> float:
        return self.seconds - self.loading_seconds


Runner = Callable[[], Run]
TIME_LIMIT: ContextVar[float | None] = ContextVar("TIME_LIMIT", default=None)
TIMED_OUT = 124


class TooSlowError(Exception):
    pass


def execute(*command: object, simd: str = "") -> tuple[str, float, float]:
    """The output, the seconds on the clock, and the peak memory in MiB."""
    start = time.perf_counter()
    environment = {**os.environ, "LIFESCOPE_SIMD": simd}
    words = [str(word) for word in command]
    if limit := TIME_LIMIT.get():
        words = ["timeout", str(limit), *words]
    with subprocess.Popen(
        words,
        stdout=subprocess.PIPE,
        # Being stopped is expected, and needs no message.
        stderr=subprocess.DEVNULL if limit else None,
        text=True,
        env=environment,
    ) as child:
        output = child.stdout.read() if child.stdout else ""
        _, status, usage = os.wait4(child.pid, 0)
    if limit and os.waitstatus_to_exitcode(status) == TIMED_OUT:
        raise TooSlowError
    if status != 0:
        raise SystemExit(f"failed: {' '.join(words)}")
    return output, time.perf_counter() - start, usage.ru_maxrss / 1024


def lifescope(arguments: str, generations: int, threads: int = 1, simd: str = "") -> Runner:
    command = [BINARY, "run", *arguments.split(), "--threads", threads, "--format", "json", "-g"]

    def run() -> Run:
        output, seconds, memory = execute(*command, generations, simd=simd)
        population = json.loads(output.splitlines()[-1])["population"]
        return Run(seconds, memory, population, execute(*command, 0)[1])

    return run


def dense(arguments: str, generations: int, threads: int = 1, simd: str = "") -> Runner:
    """Steps every cell in every generation, though a soup settles and its periods could be skipped.

    Nothing is skipped in a stage of under 1,024 generations, and a line for each costs little.
    """
    stages = "--every 1000" if generations > 1000 else ""
    return lifescope(f"{arguments} --engine dense {stages}", generations, threads, simd)


def lifescope_search(prefix: str, symmetry: str, soups: int) -> Runner:
    """The run's population is the number of objects."""
    flags = f"--prefix {prefix} --symmetry {symmetry} --soups {soups} --threads 1 --json"

    def run() -> Run:
        output, seconds, memory = execute(BINARY, "search", *flags.split())
        return Run(seconds, memory, sum(entry["count"] for entry in json.loads(output)["census"]))

    return run


def twice_at_once(runner: Runner) -> Runner:
    """The slower of two copies: shows what a second core is worth on this machine."""

    def run() -> Run:
        with ThreadPoolExecutor(2) as pool:
            return max(pool.map(lambda _: runner(), range(2)), key=lambda run: run.seconds)

    return run


def best(runners: Mapping[str, Runner], rounds: int) -> dict[str, Run]:
    runs = [{name: runner() for name, runner in runners.items()} for _ in range(rounds)]
    return {
        name: Run(
            min(turn[name].seconds for turn in runs),
            max(turn[name].mebibytes for turn in runs),
            runs[0][name].population,
            min(turn[name].loading_seconds for turn in runs),
        )
        for name in runners
    }


def fastest(runners: Mapping[str, Runner], limit: float) -> str:
    """The name of the one that steps fastest in a single turn, of those done within `limit`."""
    seconds = {}
    token = TIME_LIMIT.set(limit)
    for name, runner in runners.items():
        with suppress(TooSlowError):
            seconds[name] = runner().stepping
    TIME_LIMIT.reset(token)
    return min(seconds, key=seconds.__getitem__) if seconds else fastest(runners, 2 * limit)


def row(*cells: object) -> None:
    print("| " + " | ".join(str(cell) for cell in cells) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*("---" for _ in cells))
