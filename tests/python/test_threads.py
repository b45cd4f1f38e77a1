"""Tests seeds, Ctrl-C and forks, each in a process of its own."""

import os

import pytest
from support import python

unix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")


def test_a_seed_repeats_a_run_on_any_number_of_threads():
    script = """
        import hashlib, os, zlapmy_lwa
        batch = zlapmy_lwa.Batch(3000, seed=int(os.environ["SEED"]))
        for level in [0, 3, 8, 12, 15, 19]:
            batch.step(batch.random_actions())
            batch.step(batch.choose(level))
        print(hashlib.sha256(batch.observation).hexdigest())
    """
    runs = [("1", "1"), ("1", "5"), ("2", "5")]
    one, five, other = (python(script, SEED=seed, RAYON_NUM_THREADS=threads).stdout for seed, threads in runs)
    assert one == five != other


# The signal comes from another Python thread, which can only run if the call has released the interpreter's lock.
INTERRUPTED = """
    import itertools, signal, threading, zlapmy_lwa
    signal.signal(signal.SIGINT, signal.default_int_handler)
    batch = zlapmy_lwa.Batch(2**18, seed=1)
    {setup}
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    try:
        {call}
    except KeyboardInterrupt:
        print("interrupted", set(batch.sfens()))
"""


@unix_only
@pytest.mark.parametrize(
    "call", ["batch.choose(20)", "zlapmy_lwa.values(itertools.repeat(zlapmy_lwa.Game().sfen(), 10**9))"]
)
def test_ctrl_c_ends_a_long_call(call):
    script = INTERRUPTED.format(setup="zlapmy_lwa.Game().values()", call=call)
    assert python(script).stdout == "interrupted {'gle/1c1/1C1/ELG b - 1'}\n"


@unix_only
def test_ctrl_c_ends_a_solve(tmp_path):
    script = INTERRUPTED.format(setup="", call="batch.move_values()")
    assert python(script, ZLAPMY_LWA_CACHE=str(tmp_path)).stdout.startswith("interrupted")
    assert all(file.stat().st_size == 0 for file in tmp_path.rglob("*") if file.is_file())


@unix_only
def test_a_forked_process_has_threads_of_its_own():
    script = """
        import multiprocessing, zlapmy_lwa
        def play(seed):
            return zlapmy_lwa.Batch(5000, seed).choose(3).tolist()
        expected = [play(1), play(2)]
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(play, [1, 2]) == expected)
    """
    assert python(script).stdout == "True\n"


def test_an_unwritable_cache_gives_a_warning_and_the_right_value(tmp_path):
    (tmp_path / "file").touch()
    script = "import zlapmy_lwa; print(zlapmy_lwa.values(['l2/3/1L1/3 b - 1'], 'dobutsu'))"
    result = python(script, ZLAPMY_LWA_CACHE=str(tmp_path / "file/cache"))
    assert (result.stdout, str(tmp_path) in result.stderr) == ("[3]\n", True)
