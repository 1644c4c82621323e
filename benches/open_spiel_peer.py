"""Times OpenSpiel's two exact solvers beside ours, on the boards that all of them finish.

Usage: python3 benches/open_spiel_peer.py
Needs the packages open_spiel and cvxpy. Only the solve is timed, on both sides.
"""

import subprocess
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module

# OpenSpiel ships no type information.
pyspiel = import_module("pyspiel")
minimax = import_module("open_spiel.python.algorithms.minimax")
value_iteration = import_module("open_spiel.python.algorithms.value_iteration")

BOARDS = [(3, 3, 3), (3, 4, 3), (4, 4, 3)]
# Value iteration visits every position, and is far the slower on 3x3 already.
MOST_CELLS_TO_ITERATE = 9


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def ours(board: str) -> float:
    command = ["cargo", "bench", "-q", "--features", "internals", "--bench", "solver", "--", "--baseline", "0", board]
    row = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()[-1]
    return float(row.split("|")[3])


def main() -> None:
    print("| board | alpha-beta | value iteration | noughts | ratio to the faster |\n|---|---|---|---|---|")
    for rows, columns, win in BOARDS:
        game = pyspiel.load_game("mnk", {"m": columns, "n": rows, "k": win})
        times = [min(seconds(partial(minimax.alpha_beta_search, game)) for _ in range(3))]
        if rows * columns <= MOST_CELLS_TO_ITERATE:
            times.append(seconds(partial(value_iteration.value_iteration, game, -1, 0.01)))
        board = f"{rows}x{columns}x{win}"
        own = ours(board)
        theirs = [*(f"{each:.2f} s" for each in times), "not run"][:2]
        print(f"| {board} | {' | '.join(theirs)} | {own * 1e6:.0f} µs | {min(times) / own:.0f}× |")


if __name__ == "__main__":
    main()
