"""The command `zlapmy-lwa`, which is the same program that `cargo install` builds."""

import signal
import sys

from ._native import run_program


def main() -> int:
    """Runs the program with this process's arguments, and returns its exit status."""
    # Python's own handler of Ctrl-C would not run until the program had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return 0 if run_program(sys.argv[1:]) else 1


if __name__ == "__main__":
    sys.exit(main())
