"""Redraws the pictures in this folder from the real program.

Usage: python3 assets/record.py target/release/noughts
Needs the packages pillow and pyte, and the font DejaVu Sans Mono.
"""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT, MARGIN = 10, 20, 14
BACKGROUND = "#121212"
FONTS = {bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 16) for bold in (False, True)}
# Drawn as rectangles, so that they meet without seams. A block's place here has a bit for each quadrant.
BLOCKS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


class Game:
    """The program in a pseudo-terminal."""

    def __init__(self, terminal: int, columns: int, rows: int) -> None:
        self.terminal = terminal
        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.ByteStream(self.screen)

    def press(self, keys: str, quiet: float = 0.5) -> Image.Image:
        """The screen once it has not changed for `quiet` seconds."""
        os.write(self.terminal, keys.encode())
        while select.select([self.terminal], [], [], quiet)[0]:
            self.stream.feed(os.read(self.terminal, 1 << 16))
        return paint(self.screen)

    def next_frame(self) -> Image.Image:
        """The screen once it has changed by itself."""
        select.select([self.terminal], [], [])
        return self.press("", 0.1)

    def film(self, keys: str, frames: int) -> list[tuple[Image.Image, int]]:
        """The first frames of an animation, a tenth of a second apart."""
        os.write(self.terminal, keys.encode())
        output = []
        for _ in range(frames):
            time.sleep(0.1)
            output.append(os.read(self.terminal, 1 << 16))
        film = []
        for chunk in output:
            self.stream.feed(chunk)
            film.append((paint(self.screen), 100))
        return film


@contextmanager
def running(*arguments: str, columns: int = 80, rows: int = 24) -> Iterator[Game]:
    ours, theirs = pty.openpty()
    fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
    with tempfile.TemporaryDirectory() as home:
        environment = {"NOUGHTS_HOME": home, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
        command = [sys.argv[1], *arguments]
        with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment, start_new_session=True) as child:
            try:
                game = Game(ours, columns, rows)
                game.press("")
                yield game
            finally:
                child.kill()


def paint(screen: pyte.Screen) -> Image.Image:
    size = (screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, BACKGROUND)
    draw = ImageDraw.Draw(image, "RGBA")
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            left, top = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            ink, paper = (f"#{colour}" for colour in ((cell.bg, cell.fg) if cell.reverse else (cell.fg, cell.bg)))
            draw.rectangle((left, top, left + CELL_WIDTH - 1, top + CELL_HEIGHT - 1), paper)
            if cell.data not in BLOCKS:
                draw.text((left, top), cell.data, ink, FONTS[cell.bold])
                continue
            width, height = CELL_WIDTH // 2, CELL_HEIGHT // 2
            for quadrant in range(4):
                if BLOCKS.index(cell.data) >> quadrant & 1:
                    x, y = left + quadrant % 2 * width, top + quadrant // 2 * height
                    draw.rectangle((x, y, x + width - 1, y + height - 1), ink)
    return image


def coaching() -> list[tuple[Image.Image, int]]:
    """A loss to a fork and its review, then a win by the hints: each frame with its milliseconds."""
    with running("play", "--level", "master", "--seed", "1") as game:
        frames = [(game.press(""), 700)]
        for key in "287":
            frames += [(game.press(key, 0.1), 300), (game.press(""), 500)]
        frames += [(game.press("6"), 2200), (game.press("w"), 4500), (game.press("p", 0.1), 900)]
        frames += [(game.next_frame(), 900) for _ in range(4)]
    with running("play", "--level", "hard") as game:
        for _ in range(3):
            frames += [(game.press("t"), 1700), (game.press("\r"), 400)]
        return [*frames, (game.press("t"), 900), *game.film("\r", 7), (game.press(""), 900)]


def other_games() -> list[tuple[Image.Image, int]]:
    with running("--seed", "1", "--variant", "ultimate") as game:
        for _ in range(13):
            game.press("t", 1.2)
            game.press("\r")
        frames = [(game.press("t", 1.2), 3000)]
    with running("--seed", "1", "--size", "15", "--level", "hard") as game:
        game.press("\r")
        for _ in range(6):
            game.press("t", 1.2)
            game.press("\r")
        return [*frames, (game.press("t", 1.2), 3000)]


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
        game.press("19v").save(folder / "values.png")
    with running("play", "--size", "15", "--level", "hard", "--seed", "1", columns=160, rows=50) as game:
        for _ in range(9):
            game.press("t", 1.2)
            picture = game.press("\r")
        picture.reduce(2).save(folder / "gomoku.png")


if __name__ == "__main__":
    main()
