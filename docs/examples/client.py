import json
from subprocess import PIPE, Popen

engine = Popen(["zlapmy-lwa"], stdin=PIPE, stdout=PIPE, encoding="utf-8")


def ask(command: str) -> dict[str, str]:
    """Returns the lines that answer one command, each under its first word, or raises its refusal."""
    assert engine.stdin and engine.stdout
    # A command may get no line, one or many. `table` always gets one, so it marks their end.
    print(command, "table", sep="\n", file=engine.stdin, flush=True)
    replies = {}
    for line in engine.stdout:
        word, _, rest = line.strip().replace("info string error:", "error").partition(" ")
        if word == "table" and (command != "table" or word in replies):
            break
        replies[word] = rest
    if "error" in replies:
        raise ValueError(replies["error"])
    return replies


for typed in ["2c2a", "2c2b"]:
    try:
        ask(f"move {typed}")
        ask("move " + ask("go movetime 100")["bestmove"].split()[0])
    except ValueError as refusal:
        print(refusal)
    state = json.loads(ask("state")["state"])
    print(state["board"], state["hands"], state["moves"])
engine.communicate("quit\n")
