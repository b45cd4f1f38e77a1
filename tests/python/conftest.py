"""The tests run against the installed package. `.ci/python-test` builds and installs it first."""

import os
import sys
from pathlib import Path

os.environ["ZLAPMY_LWA_CACHE"] = str(Path(__file__).resolve().parents[2] / "target/tmp/tables")
# The command `zlapmy-lwa` must be the one that the package has installed.
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
