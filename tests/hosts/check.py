"""Plays whole games through third-party hosts. docs/hosts.md tells what it needs."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pyffish
from cshogi.usi import Engine

GAMES = 10


def analyzed_results(engine, text, *flags):
    """The result of each game in `text`, by the engine's own rules."""
    run = subprocess.run([engine, "analyze", *flags], input=text, capture_output=True, text=True, check=True)
    return re.findall(r"^Result: (.*)\.$", run.stdout, re.MULTILINE)


def cshogi_games(engine):
    players = [Engine(engine), Engine(engine)]
    for game in range(GAMES):
        for player, level in zip(players, (game, GAMES - game)):
            player.setoption("Skill_Level", level)
            player.isready()
            player.usinewgame()
        moves = []
        while True:
            player = players[len(moves) % 2]
            player.position(moves=moves)
            move, _ponder = player.go(btime=1000, wtime=1000, binc=10, winc=10)
            if move == "resign":
                break
            moves.append(move)
        assert len(analyzed_results(engine, " ".join(moves))) == 1, moves
    for player in players:
        player.quit()
    return f"{GAMES} games"


def pyffish_games(engine):
    start = pyffish.start_fen("dobutsu")
    with subprocess.Popen([engine], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as process:
        print("uci\nsetoption name UCI_Variant value dobutsu", file=process.stdin)
        for game in range(GAMES):
            print(f"ucinewgame\nsetoption name Skill Level value {2 * game}", file=process.stdin)
            moves = []
            while True:
                print(f"position fen {start} moves {' '.join(moves)}\ngo movetime 50", file=process.stdin)
                move = next(line for line in process.stdout if line.startswith("bestmove")).split()[1]
                legal = pyffish.legal_moves("dobutsu", start, moves)
                if not legal:
                    assert move == "(none)", (moves, move)
                    break
                assert move in legal, (moves, move)
                moves.append(move)
                if pyffish.is_optional_game_end("dobutsu", start, moves)[0]:
                    break
        process.stdin.close()
    return f"{GAMES} games"


def xboard_games(engine, opponent, variant, *flags):
    with tempfile.TemporaryDirectory() as folder:
        pgn, debug = Path(folder, "games.pgn"), Path(folder, "debug.txt")
        command = ["xvfb-run", "-a", "timeout", "-k", "5", "600", "xboard", "-fcp", engine, "-scp", opponent]
        command += ["-variant", variant, "-matchGames", str(GAMES), "-matchPause", "100", "-tc", "0:03", "-inc", "0"]
        command += ["-legal", "-autoCallFlag", "true", "-repeatsToDraw", "3", "-saveGameFile", pgn, "-noGUI"]
        command += ["-popupExitMessage", "false", "-saveSettingsOnExit", "false", "-soundMove", ""]
        command += ["-debug", "-nameOfDebugFile", debug, *flags]
        subprocess.run(command, check=True, capture_output=True, env={**os.environ, "PATH": os.environ["PATH"] + ":/usr/games"})
        games, log = pgn.read_text(), debug.read_text(errors="replace")

    faults = re.findall(r".*(?:Forfeit|False|on time|<first *: (?:Illegal|Error)|<second: Illegal).*", games + log)
    assert not faults, faults
    results = analyzed_results(engine, games)
    scores = ["1-0" if "first" in result else "0-1" if "second" in result else "1/2-1/2" for result in results]
    assert len(scores) == GAMES and scores == re.findall(r'\[Result "(.*)"\]', games), games
    endings = {ending: sum(ending in result for result in results) for ending in ("capture", "try", "no legal", "repetition")}
    return f"{GAMES} games, {games.count('@')} drops, {len(re.findall(r'[a-c][14][+]', games))} promotions, {endings}"


def variantfishtest_games(script, engine, peer):
    command = [sys.executable, script, engine, peer, "-v", "dobutsu", "-n", str(GAMES), "-t", "1000", "-i", "10"]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    total = re.findall(r"Total: (\d+) (W: \d+ L: \d+ D: \d+)", run.stdout)[-1]
    assert int(total[0]) >= GAMES and "Traceback" not in run.stderr, run
    return total[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the zlapmy-lwa program")
    parser.add_argument("peer", help="a current Fairy-Stockfish")
    parser.add_argument("variantfishtest", help="the path of variantfishtest.py")
    engine, peer, variantfishtest = (os.path.abspath(path) for path in vars(parser.parse_args()).values())
    for variant in ("zlapmylwa", "dobutsu"):
        subprocess.run([engine, "solve", "--variant", variant], check=True, capture_output=True)

    print("cshogi:", cshogi_games(engine))
    print("pyffish:", pyffish_games(engine))
    print("variantfishtest:", variantfishtest_games(variantfishtest, engine, peer))
    print("XBoard, dobutsu, against the peer:", xboard_games(engine, peer, "dobutsu", "-xponder"))
    weak = ["-firstOptions", "Skill Level=3", "-secondOptions", "Skill Level=3,Tablebase=0"]
    print("XBoard, zlapmylwa, against itself, pondering:", xboard_games(engine, engine, "zlapmylwa", "-ponder", *weak))


if __name__ == "__main__":
    main()
