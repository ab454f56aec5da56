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
LEAST_BETWEEN_TIDYING = 5_000
"""In pins."""
_OLDEST, _FREE_TOOL_ID = 2, 4


class Pins:
    def __init__(self) -> None:
        self.held: deque[object] = deque(maxlen=MAX_PINS)
        self._until_tidying = LEAST_BETWEEN_TIDYING
        self._random = random.Random(0)

    def install(self) -> None:
        gc.set_threshold(BATCH)
        gc.callbacks.append(self._on_collection)
        if sys.version_info >= (3, 12):
            # A deep traceback can be made and dropped with no call between, and so with no chance to collect.
            handled = sys.monitoring.events.EXCEPTION_HANDLED
            sys.monitoring.use_tool_id(_FREE_TOOL_ID, "pins")
            sys.monitoring.register_callback(_FREE_TOOL_ID, handled, lambda *details: None)
            sys.monitoring.set_events(_FREE_TOOL_ID, handled)

    def _on_collection(self, phase: str, details: dict[str, int]) -> None:
        if phase != "start":
            return
        young = gc.get_objects(generation=0)
        # At random, since even steps could fall in with a loop and miss its links every time.
        sample = self._random.sample(range(len(young)), len(young) // SPACING)
        self.held.extend(map(young.__getitem__, sorted(sample)))
        self._until_tidying -= len(sample)
        if details["generation"] == _OLDEST:
            gc.unfreeze()
        else:
            # Python may leave objects young for many rounds, and listing them would take ever longer.
            gc.freeze()

    def tidy(self) -> None:
        """Free garbage, if the heap may have doubled. Call it often: nothing else collects what is frozen."""
        if self._until_tidying <= 0:
            self._until_tidying = MAX_PINS
            self.sweep()
            gc.collect()
            self._until_tidying = max(LEAST_BETWEEN_TIDYING, len(self.held))

    def sweep(self) -> None:
        """Let go of what only its pin holds: newest first and then oldest first, as chains run either way."""
        alone = _references_to_last(deque([object()]))
        for _ in range(2):
            # The collector may add pins meanwhile, so `held` stays the same deque.
            waiting = deque(self.held)
            self.held.clear()
            while waiting:
                if _references_to_last(waiting) > alone:
                    self.held.append(waiting[-1])
                waiting.pop()


def _references_to_last(objects: deque[object]) -> int:
    return sys.getrefcount(objects[-1])
