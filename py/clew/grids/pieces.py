"""Connected pieces of a graph."""

import numpy as np

from ..arrays import Array


def label_pieces(count: int, nodes: Array, others: Array) -> Array:
    """For each of `count` nodes, the lowest node that the edges (nodes[i], others[i]) connect it to.

    Each round hooks every piece onto the lowest one that it touches, and then shortens the chains
    of hooks by pointer jumping. Edges within a piece drop out.
    """
    labels = np.arange(count, dtype=np.int32)
    while len(nodes):
        np.minimum.at(labels, np.maximum(nodes, others), np.minimum(nodes, others).astype(np.int32))
        while not np.array_equal(jumped := labels.take(labels), labels):
            labels = jumped
        nodes, others = labels.take(nodes), labels.take(others)
        apart = nodes != others
        nodes, others = nodes[apart], others[apart]
    return labels
