"""Frees long chains of objects one link at a time.

Python frees a chain, such as search nodes that each hold their parent, by recursion in C. In a browser
that overflows the stack, fatally, at about two thousand links.
"""

import builtins
from traceback import walk_tb
from typing import Any

_dying: list[object] = []


def _postpone(instance: object) -> None:
    """Python finalises an object only once, so the next time that it is dropped it really goes."""
    _dying.append(instance)


def _build_class(*arguments: Any, **keywords: Any) -> Any:
    made = builtins.__build_class__(*arguments, **keywords)
    if not hasattr(made, "__del__"):
        made.__del__ = _postpone
    return made


BUILTINS = {**vars(builtins), "__build_class__": _build_class}
"""The instances of classes that are defined under these wait for `free_dropped`."""


def free_dropped() -> None:
    while _dying:
        _dying.pop()


def drop_traceback(error: BaseException | None) -> None:
    """Unlink a traceback, whose entries and frames are both chains."""
    while error:
        _dying.extend(frame for frame, _ in walk_tb(error.__traceback__))
        entry, error.__traceback__ = error.__traceback__, None
        while entry:
            entry = entry.tb_next
        error = error.__context__
    free_dropped()
