"""The Python package's benchmark. docs/performance.md has the results.

Usage: python tests/python/benchmark.py [PROGRAM]
PROGRAM is the build whose `analyze --json` is compared with `values`. If pgx is installed, it is timed too.
"""

import csv
import importlib
import importlib.util
import json
import os
import random
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from zlapmy_lwa import Batch, Env, values

Step = Callable[[], object]
SIZES = [1, 16, 64, 256, 1024, 4096, 100_000]


def seconds(step: Step, duration: float = 1) -> float:
    """Returns the mean time of `step`, after it has run for as long again to warm up."""
    for _ in range(2):
        began, count = time.perf_counter(), 0
        while time.perf_counter() < began + duration:
            step()
            count += 1
    return (time.perf_counter() - began) / count


def random_step(batch: Batch) -> object:
    return batch.step(batch.random_actions()), batch.observation, batch.mask


def step_with_values(batch: Batch) -> object:
    return random_step(batch), batch.move_values()


def step_against_level(batch: Batch) -> object:
    """One step of the agent, which includes the level's reply."""
    return batch.step(batch.choose(3)), random_step(batch)


def pgx_step(size: int) -> Step:
    jax, pgx, auto_reset = map(importlib.import_module, ["jax", "pgx", "pgx.experimental"])
    env = pgx.make("animal_shogi")
    step = jax.vmap(auto_reset.auto_reset(env.step, env.init))

    def advance(state: object, key: object) -> tuple[object, object]:
        key, choice, reset = jax.random.split(key, 3)
        actions = jax.random.categorical(choice, jax.numpy.log(getattr(state, "legal_action_mask")))
        return step(state, actions, jax.random.split(reset, size)), key

    compiled, key = jax.jit(advance), jax.random.PRNGKey(1)
    carried = list(compiled(jax.vmap(env.init)(jax.random.split(key, size)), key))

    def run() -> None:
        carried[:] = jax.block_until_ready(compiled(*carried))

    return run


def measure_steps() -> None:
    for step in (random_step, step_with_values, step_against_level):
        rates = [size / seconds(partial(step, Batch(size, seed=1))) for size in SIZES]
        print(step.__name__, *(f"{size}: {rate:,.0f}/s" for size, rate in zip(SIZES, rates)), sep="  ", flush=True)
    if importlib.util.find_spec("pgx"):
        print("pgx", *(f"{size}: {size / seconds(pgx_step(size)):,.0f}/s" for size in SIZES[1:-1]), sep="  ")


def measure_single_games() -> None:
    sys.path.insert(0, str(Path(__file__).parents[2] / "docs/examples"))
    start = importlib.import_module("bot").Position.from_sfen("gle/1c1/1C1/ELG b -", True)
    in_plain_python = seconds(lambda: start.play(random.choice(start.moves())))
    print(f"a step of the starter bot's rules: {in_plain_python * 1e6:.1f} µs")
    print(f"a step of a batch of one: {seconds(partial(random_step, Batch(1))) * 1e6:.1f} µs")
    env = Env(level=3)
    env.reset(seed=1)
    print(f"Env: {1 / seconds(lambda: env.step(env.action_space.sample())[2] and env.reset()):,.0f} steps/s")


def measure_memory(size: int) -> None:
    """Prints how much a new process grows while it plays 100 steps."""
    before, batch = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, Batch(size)
    for _ in range(100):
        random_step(batch)
    print(f"a batch of {size}: {(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024:.1f} MB")


def measure_values(program: str) -> None:
    lines = subprocess.check_output(["zlapmy-lwa", "positions", "--count=1000000", "--csv"], text=True).splitlines()
    sfens = [row["sfen"] for row in csv.DictReader(lines)]
    ours, began = seconds(lambda: values(sfens)), time.perf_counter()
    output = subprocess.check_output([program, "analyze", "--json"], input="\n".join(sfens), text=True)
    piped = np.array([json.loads(line)["value"] for line in output.splitlines()])
    theirs = time.perf_counter() - began
    assert np.array_equal(piped, values(sfens))
    print(f"a million values: {ours:.3f} s; through analyze --json: {theirs:.1f} s, which is {theirs / ours:.0f} times")


def in_child(measure: Step) -> None:
    if os.fork() == 0:
        measure()
        sys.stdout.flush()
        os._exit(0)
    os.wait()


if __name__ == "__main__":
    for size in (1, 1024, 100_000):
        in_child(partial(measure_memory, size))
    in_child(lambda: measure_values(sys.argv[1] if sys.argv[1:] else "zlapmy-lwa"))
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    measure_single_games()
    measure_steps()
