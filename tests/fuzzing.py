"""Mutated input for the readers. FUZZ_ROUNDS=1000000 in the environment runs for minutes."""

import os
import random

from discuss_guard.errors import GuardError

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 1000))
PIECES = [
    *(char.encode() for char in "{}[]()<>,:-#*&!|~`'\"\\/%? \t\r\n\0\x85\ufeff缓😀"),
    *(b"\xff", b"\xff\xfe", b"null", b"1e999", b"-1", b"9" * 5000, b".nan", b"2026-13-45", b"\\ud800", b"\\u0000"),
    *(b"!!set ", b"!!binary ", b"!!int ", b"!!bool ", b"&a ", b"*a", b"<<: "),
    *(b"//", b"/*", b"~~", b"**", b"\n## ", b"\n- "),
]


def mutants(sample, rounds=ROUNDS):
    rng = random.Random(sample)
    for _ in range(rounds):
        data = bytearray(sample)
        for _ in range(rng.randint(1, 3)):
            start = rng.randint(0, len(data))
            copied_from = rng.randint(0, len(data))
            end = start + rng.choice([0, 0, 1, 3, 20])
            data[start:end] = rng.choice([rng.choice(PIECES), b"", data[copied_from : copied_from + 30]])
        yield bytes(data)


def attempt(function, *args):
    """The result and None, or None and the message of a GuardError."""
    try:
        return function(*args), None
    except GuardError as error:
        return None, str(error)
