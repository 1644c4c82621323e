"""Retakes the pictures in this folder from the real program in a real xterm, with its default palette.

Usage: xvfb-run -s "-screen 0 1920x1200x24" python3 assets/record.py target/release/noughts
Needs xterm, xdotool, the font DejaVu Sans Mono and the package pillow.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageGrab

# A picture, and the milliseconds for which the animation shows it.
Frame = tuple[Image.Image, int]


def xdotool(*arguments: str) -> str:
    return subprocess.run(["xdotool", *arguments], check=True, capture_output=True, text=True).stdout


class Game:
    """The program in an xterm at the top left of the screen."""

    def __init__(self, process: int) -> None:
        window = xdotool("search", "--sync", "--onlyvisible", "--pid", str(process)).split()[-1]
        geometry = dict(line.split("=") for line in xdotool("getwindowgeometry", "--shell", window).split())
        self.area = (0, 0, int(geometry["WIDTH"]), int(geometry["HEIGHT"]))
        # With no window manager, the keys go to the window under the pointer.
        xdotool("mousemove", "2", "2")

    def press(self, keys: str, wait: float = 0.5) -> Image.Image:
        """The window, `wait` seconds after the keys."""
        for key in keys:
            xdotool("key", {"\r": "Return", "\x1b": "Escape"}.get(key, key))
        time.sleep(wait)
        return ImageGrab.grab(self.area)


@contextmanager
def running(*arguments: str, geometry: str = "80x24", points: int = 12) -> Iterator[Game]:
    with tempfile.TemporaryDirectory() as home:
        environment = {name: os.environ[name] for name in ("PATH", "DISPLAY", "XAUTHORITY") if name in os.environ}
        environment |= {"NOUGHTS_HOME": home, "LC_ALL": "C.UTF-8"}
        font = ["-fa", "DejaVu Sans Mono", "-fs", str(points)]
        terminal = ["xterm", "-tn", "xterm-256color", "-b", "0", "-bw", "0", *font, "-geometry", f"{geometry}+0+0"]
        with subprocess.Popen([*terminal, "-e", sys.argv[1], *arguments], env=environment) as xterm:
            try:
                game = Game(xterm.pid)
                game.press("")
                yield game
            finally:
                xterm.terminate()


def coaching() -> list[Frame]:
    """A loss to a fork and its review, a win with its stars, the list of games and the daily puzzles."""
    with running("play", "--level", "master", "--seed", "1") as game:
        frames = [(game.press(""), 700)]
        for key in "287":
            frames += [(game.press(key, 0.05), 300), (game.press(""), 500)]
        frames += [(game.press("6"), 2200), (game.press("w"), 4500), (game.press("p", 0.4), 900)]
        frames += [(game.press("", 0.85), 900) for _ in range(4)]
    with running("play", "--level", "hard") as game:
        frames += [(game.press(key), 800) for key in "197"]
        frames += [(game.press(""), 900), (game.press("8", 0.05), 100)]
        frames += [(game.press("", 0.07), 100) for _ in range(6)]
        frames += [(game.press(""), 2200), (game.press("\x1b"), 1500), (game.press("jjj\r"), 2200)]
        return [*frames, (game.press("\x1bjjj\r"), 1500), (game.press("\r"), 2000)]


def follow_hints(game: Game, moves: int) -> None:
    # The first press only says that a hint costs a star.
    game.press("t")
    for _ in range(moves):
        game.press("t", 1.4)
        game.press("\r")


def other_games() -> list[Frame]:
    with running("--seed", "1", "--variant", "ultimate", "--level", "medium") as game:
        follow_hints(game, 13)
        frames = [(game.press("t", 1.4), 3000)]
    with running("--seed", "1", "--size", "15", "--level", "hard") as game:
        follow_hints(game, 7)
        return [*frames, (game.press("t", 1.4), 3000)]


def main() -> None:
    folder = Path(__file__).parent
    others = other_games()
    others[0][0].save(folder / "ultimate.png")
    frames, durations = zip(*coaching(), *others, strict=True)
    frames[0].save(folder / "tour.gif", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    with running("play", "--level", "master", "--seed", "1") as game:
        game.press("2876")
        game.press("w").save(folder / "review.png")
    with running("play", "--level", "hard") as game:
        game.press("19vv").save(folder / "values.png")
    with running("play", "--size", "15", "--level", "hard", "--seed", "1", geometry="160x50", points=8) as game:
        follow_hints(game, 9)
        game.press("").save(folder / "gomoku.png")


if __name__ == "__main__":
    main()
