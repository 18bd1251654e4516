#!/usr/bin/env python3
"""A first Gomocup brain: it reads commands, a line each, and answers with moves.

Make `worth` cleverer, and try the result with `cinque check brain.py`.
"""

import sys

Point = tuple[int, int]  # column and row, counted from 0
Stones = dict[Point, int]
OURS, THEIRS = 1, 2


def row_length(stones: Stones, point: Point, step: Point, owner: int) -> int:
    """How long a row of the owner's would be, with a stone on the point."""
    length = 1
    for sign in (1, -1):
        x, y = point
        while stones.get((x + sign * step[0], y + sign * step[1])) == owner:
            x, y, length = x + sign * step[0], y + sign * step[1], length + 1
    return length


def worth(stones: Stones, point: Point) -> int:
    """Long rows are worth making, and nearly as much worth blocking."""
    total = 0
    for step in ((1, 0), (0, 1), (1, 1), (1, -1)):
        for owner, weight in ((OURS, 5), (THEIRS, 1)):
            total += weight << 5 * min(row_length(stones, point, step, owner), 5)
    return total


def move(stones: Stones, size: int) -> str:
    """Plays the best empty point, and of equals the one nearest to the centre."""
    empty = [(x, y) for y in range(size) for x in range(size) if (x, y) not in stones]
    x, y = max(empty, key=lambda p: (worth(stones, p), -abs(p[0] - size // 2) - abs(p[1] - size // 2)))
    stones[x, y] = OURS
    return f"{x},{y}"


def say(line: str) -> None:
    """Without the flush, the manager would wait for ever. Begin your own notes with MESSAGE."""
    print(line, flush=True)


def main() -> None:
    stones: Stones = {}
    size = 15
    for line in sys.stdin:
        match line.upper().replace(",", " ").split():
            case ["START", side]:
                stones, size = {}, int(side)
                say("OK")
            case ["TURN", x, y]:
                stones[int(x), int(y)] = THEIRS
                say(move(stones, size))
            case ["BOARD"]:  # A line for each stone follows, and then DONE.
                stones = {}
            case [x, y, owner] if x.isdigit():
                stones[int(x), int(y)] = int(owner)
            case ["BEGIN"] | ["DONE"]:
                say(move(stones, size))
            case ["ABOUT"]:
                say('name="starter", version="1"')
            case ["END"]:
                return
            case ["INFO", *_] | []:  # Limits and settings, which are never answered.
                pass
            case _:
                say("UNKNOWN command")


if __name__ == "__main__":
    main()
