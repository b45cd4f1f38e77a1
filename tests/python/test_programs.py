"""Tests `serve`, the command that the package installs, and the manual's examples."""

import doctest
import json
import shutil
import sys

from support import ROOT, each_variant, python, run

import zlapmy_lwa

PERFECT_BOT = "import zlapmy_lwa; zlapmy_lwa.serve(lambda game: print('thinking') or next(iter(game.values())))"


def test_serve_answers_usi_and_keeps_prints_out_of_the_protocol():
    commands = ["usi", "", "unknown", "position startpos moves 2c2b", "go infinite", "isready", "stop", "stop"]
    commands += ["position startpos moves 2c2b 3a3b 2b2a+", "go", "quit", "isready"]
    result = python(PERFECT_BOT, text="\n".join(commands))
    assert result.stdout.splitlines()[2:] == ["usiok", "readyok", "bestmove 1a2b", "bestmove resign"]
    assert result.stderr == "thinking\n"


def test_serve_names_an_illegal_move():
    result = python("import zlapmy_lwa; zlapmy_lwa.serve(lambda game: '2c2a')", text="go\n", check=False)
    assert (result.returncode, result.stdout, "2c2a" in result.stderr.splitlines()[-1]) == (1, "", True)


def rate(bot, *flags):
    output = run("zlapmy-lwa", "rate", bot, "--games=4", "--byoyomi=60000", "--json", *flags).stdout
    return json.loads(output.splitlines()[-1])


@each_variant
def test_rate_seats_a_served_function_under_either_rule_set(variant):
    rating = rate(f'"{sys.executable}" -c "{PERFECT_BOT}"', "--variant", variant)
    assert (rating["blunders"], rating["chances"]) == (0, 1000)


def test_the_example_agent_learns(tmp_path):
    agent = shutil.copy(ROOT / "docs/examples/agent.py", tmp_path)
    blunders = []
    for steps in ("1", "150"):
        run(sys.executable, agent, "train", steps)
        blunders.append(rate(f'"{sys.executable}" "{agent}"')["blunders"])
    assert blunders[1] < blunders[0] - 100


def test_the_command_is_the_engine():
    assert run("zlapmy-lwa", "--version").stdout.split()[-1] == zlapmy_lwa.__version__
    replies = run("zlapmy-lwa", text="position startpos\ngo\n").stdout
    assert "score mate -76" in replies and "bestmove" in replies
    assert run("zlapmy-lwa", "--no-such-flag", check=False).returncode == 2
    assert run("zlapmy-lwa", "analyze", "no-such-file", check=False).returncode == 1


def test_the_examples_in_the_docs():
    results = [doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False), doctest.testmod(zlapmy_lwa)]
    assert all(result.attempted and not result.failed for result in results)
