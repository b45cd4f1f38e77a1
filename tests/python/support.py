import csv
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
START = "gle/1c1/1C1/ELG b - 1"
each_variant = pytest.mark.parametrize("variant", ["zlapmylwa", "dobutsu"])


def reference(variant, kind):
    with open(ROOT / f"tests/data/{variant}-{kind}.tsv", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def move_values(row):
    return {move: int(value) for move, value in (item.split("=") for item in row["moves"].split())}


def run(*command, text="", check=True, **environment):
    env = {**os.environ, **environment}
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=check, env=env, timeout=300)


def python(script, **options):
    return run(sys.executable, "-c", textwrap.dedent(script), **options)
