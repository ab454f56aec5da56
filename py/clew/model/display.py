"""How notebooks and `print` show a maze or a solution.

Both look for methods on the value itself. So this is the one place where the model calls on `drawing`.
"""

from typing import Any


class Displayed:
    def _shown(self) -> tuple[Any, Any]:
        """The maze, and the solution if there is one."""
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        from ..drawing.display import notebook_svg

        return notebook_svg(*self._shown())

    def __str__(self) -> str:
        from ..drawing.display import printed_text

        return printed_text(*self._shown())
