"""The types of NumPy's arrays."""

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import ArrayLike as ArrayLike
else:
    # numpy.typing is slow to import in the page.
    ArrayLike = Any

Array = np.ndarray[Any, np.dtype[Any]]
