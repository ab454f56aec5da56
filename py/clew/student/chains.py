"""Lets a browser's Python free long chains, such as search nodes that each hold their parent.

Python frees a chain by recursion in C, which in a browser overflows the stack, fatally, at about two
thousand links. So a sample of all new objects is pinned: freeing stops at the next pin, and goes on from
there in a later sweep. No class is changed, and chains of tuples, lists and frames are covered too.
"""

import gc
import random
import sys
from collections import deque

BATCH = 400
"""The collector runs, and a sample is taken, whenever there are this many more objects."""
SPACING = 32
"""One object in this many is pinned, so a run of a thousand without a pin is all but impossible."""
MAX_PINS = 200_000
"""Past this, the oldest go."""


class Pins:
    def __init__(self) -> None:
        self.held: deque[object] = deque(maxlen=MAX_PINS)
        self._until_sweep = 0
        self._random = random.Random(0)

    def install(self) -> None:
        gc.set_threshold(BATCH)
        gc.callbacks.append(self._on_collection)

    def _on_collection(self, phase: str, details: object) -> None:
        if phase != "start":
            return
        if self._until_sweep <= 0:
            self.sweep()
        young = gc.get_objects(generation=0)
        # At random, since even steps could fall in with a loop and miss its links every time.
        sample = self._random.sample(range(len(young)), len(young) // SPACING)
        self.held.extend(young[index] for index in sorted(sample))
        self._until_sweep -= len(sample) + 1

    def sweep(self) -> None:
        """Let go of what only its pin holds: newest first and then oldest first, as chains run either way."""
        alone = _references_to_last(deque([object()]))
        for _ in range(2):
            kept: deque[object] = deque(maxlen=MAX_PINS)
            while self.held:
                if _references_to_last(self.held) > alone:
                    kept.append(self.held[-1])
                self.held.pop()
            self.held = kept
        self._until_sweep = len(self.held)


def _references_to_last(objects: deque[object]) -> int:
    return sys.getrefcount(objects[-1])
