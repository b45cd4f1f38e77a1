"""Tests the Python examples in docs/examples. The environment variable ZLAPMY_LWA must hold the program's path."""

import ast
import importlib
import json
import os
import random
import re
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "docs/examples"
PROGRAM = Path(os.environ["ZLAPMY_LWA"]).resolve()
BOT = f"'{sys.executable}' '{EXAMPLES / 'bot.py'}'"
VARIANTS = ["zlapmylwa", "dobutsu"]

os.environ["ZLAPMY_LWA_CACHE"] = str(ROOT / "target/tmp/tables")
os.environ["PATH"] = f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}"
sys.dont_write_bytecode = True
sys.path.insert(0, str(EXAMPLES))
bot = importlib.import_module("bot")


def output(*command, text=""):
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True).stdout


def objects(*arguments):
    return [json.loads(line) for line in output(PROGRAM, *arguments).splitlines()]


class StarterBot(unittest.TestCase):
    def test_it_reads_positions_and_knows_their_moves(self):
        for variant in VARIANTS:
            for sample in objects("positions", "--count=3000", "--seed=1", "--variant", variant):
                position = bot.Position.from_sfen(sample["sfen"], variant == "zlapmylwa")
                self.assertCountEqual(position.moves(), [move["move"] for move in sample["moves"]], sample["sfen"])

    def test_a_position_is_a_key_however_it_was_reached(self):
        played = bot.Position.from_sfen("gle/1c1/1C1/ELG b -", True).play("1d1c").play("2b2c").play("2d2c")
        self.assertIn(played, {bot.Position.from_sfen("gle/3/1LG/E2 w Cc", True)})

    def test_its_random_games_end_as_the_engines_do(self):
        rng = random.Random(1)
        for variant in VARIANTS:
            script, expected = [f"setoption name USI_Variant value {variant}"], []
            for _ in range(300):
                position, moves = bot.Position.from_sfen("gle/1c1/1C1/ELG b -", variant == "zlapmylwa"), []
                while not (position.has_won(True) or position.has_won(False)) and position.moves():
                    moves.append(rng.choice(position.moves()))
                    position = position.play(moves[-1])
                script += ["position startpos moves " + " ".join(moves), "state"]
                first_wins = position.has_won(True) or not (position.has_won(False) or position.first)
                expected.append((position.board, "1-0" if first_wins else "0-1"))
            replies = output(PROGRAM, text="\n".join(script)).splitlines()
            states = [json.loads(reply.partition(" ")[2]) for reply in replies]
            self.assertEqual([(state["board"], state["result"]) for state in states], expected)

    def test_it_is_rated_under_either_rule_set_without_a_forfeit(self):
        for variant in VARIANTS:
            [result] = objects("rate", BOT, "--variant", variant, "--games=40", "--byoyomi=60000", "--json")
            self.assertEqual((result["forfeits"], result["chances"], result["other_rules"]), (0, 1000, None))
            self.assertLess(result["level"], 6)
            self.assertFalse({"missed_capture", "missed_try", "hung_lion", "allowed_try"} & result["by_theme"].keys())


class Client(unittest.TestCase):
    def test_it_stays_in_step_after_a_refused_move(self):
        refusal, before, after = output(sys.executable, EXAMPLES / "client.py").splitlines()
        self.assertEqual(refusal, "illegal move '2c2a' at ply 1: the chick does not move that way")
        hands = [ast.literal_eval(re.search(r"\} (\{.*\}) \[", line)[1]) for line in (before, after)]
        self.assertEqual([hand["first"] for hand in hands], [{}, {"C": 1}])

    def test_it_can_ask_what_marks_the_end(self):
        ask = (EXAMPLES / "client.py").read_text("utf-8").partition("for typed")[0]
        asked = output(sys.executable, "-c", ask + "print('table' in ask('table'), 'state' in ask('state'))")
        self.assertEqual(asked, "True True\n")

    def test_the_manual_shows_the_whole_file(self):
        client = (EXAMPLES / "client.py").read_text("utf-8")
        manual = (ROOT / "docs/gui-commands.md").read_text("utf-8")
        self.assertIn(f"```python\n{client}```", manual)


if __name__ == "__main__":
    unittest.main()
