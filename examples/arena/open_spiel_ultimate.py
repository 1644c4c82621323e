"""OpenSpiel's MCTSBot as an opponent at ultimate, speaking the match runner's protocol.

Usage, as a player for `arena`: python3 examples/arena/open_spiel_ultimate.py SIMULATIONS
Needs the package open_spiel.
"""

import importlib
import os
import sys
from typing import Any

pyspiel: Any = importlib.import_module("pyspiel")
GAME = pyspiel.load_game("ultimate_tic_tac_toe")


class Player:
    """There, choosing a free board is an action of its own, which is all that differs."""

    def __init__(self, simulations: int) -> None:
        seed = os.getpid()
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        self.bot = pyspiel.MCTSBot(GAME, evaluator, 2.0, simulations, 1000, True, seed, False)
        self.state = GAME.new_initial_state()
        self.board = 0

    def chooses_board(self) -> bool:
        return "Choose" in self.state.action_to_string(self.state.legal_actions()[0])

    def play(self, point: str) -> None:
        x, y = (int(number) for number in point.split(",")[:2])
        if self.chooses_board():
            self.state.apply_action(y // 3 * 3 + x // 3)
        self.board = y % 3 * 3 + x % 3
        self.state.apply_action(self.board)

    def step(self) -> int:
        action: int = self.bot.step(self.state)
        self.state.apply_action(action)
        return action

    def reply(self) -> str:
        board = self.step() if self.chooses_board() else self.board
        place = self.board = self.step()
        return f"{board % 3 * 3 + place % 3},{board // 3 * 3 + place // 3}"


def main() -> None:
    player = Player(int(sys.argv[1]))
    for line in sys.stdin:
        command, _, rest = line.strip().partition(" ")
        if command in ("START", "ABOUT"):
            print("OK", flush=True)
        elif command == "TURN" or "," in command:
            player.play(rest or command)
        if command in ("BEGIN", "TURN", "DONE"):
            print(player.reply(), flush=True)


if __name__ == "__main__":
    main()
