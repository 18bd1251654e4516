#!/usr/bin/env python3
"""Labels a file of positions, and plays a simple agent against one of Cinque's levels.

Usage: agent.py POSITIONS LEVEL. `cinque` and `pbrain-cinque` must be on the path.
"""

import json
import subprocess
import sys
from typing import Any


class Program:
    """A child process that answers a line with a line."""

    def __init__(self, *command: str) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, line: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(line, file=self.process.stdin, flush=True)
        return next(it.strip() for it in self.process.stdout if not it.startswith("MESSAGE"))


def label(path: str) -> None:
    command = ["cinque", "analyze", "--batch", path, "--nodes", "1000", "--lines", "1"]
    for line in subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines():
        answer = json.loads(line)
        for best in answer.get("lines", []):
            print(answer["position"], best["move"], best["chances"])


def agent(state: dict[str, Any]) -> str:
    """Your bot goes here. This one plays the policy's first choice, with no search."""
    policy: dict[str, float] = state["policy"]
    return max(policy, key=lambda point: policy[point])


def play(level: str) -> None:
    referee = Program("cinque", "analyze", "--batch", "--rule", "renju", "--size", "15")
    opponent = Program("pbrain-cinque", "--level", level)
    opponent.ask("INFO rule 4\nSTART 15")
    moves = ["h8"]
    while True:
        state = json.loads(referee.ask(json.dumps({"position": moves, "lines": 0, "policy": True})))
        if state["outcome"]:
            print("outcome:", state["outcome"], "after", *moves)
            return
        if state["to_move"] == "black":
            moves.append(agent(state))
        else:  # The protocol counts columns and rows from 0.
            column, row = ord(moves[-1][0]) - ord("a"), int(moves[-1][1:]) - 1
            column, row = map(int, opponent.ask(f"TURN {column},{row}").split(","))
            moves.append(f"{chr(ord('a') + column)}{row + 1}")


if __name__ == "__main__":
    label(sys.argv[1])
    play(sys.argv[2])
