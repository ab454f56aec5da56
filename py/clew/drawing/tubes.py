"""Corridors drawn as tubes: a broad line in the wall's colour, and a narrower one on top for the floor."""

from collections.abc import Iterator
from functools import cache, cached_property

import numpy as np

from ..arrays import Array
from .colours import mixed
from .grounds import Grounds
from .measures import Measures
from .route import route_lines
from .segments import dots, joined, spread, stretched, together
from .shapes import Stroke
from .signs import find_seams

TUNNEL_SHADE = 0.32
"""How much black darkens the floor under a bridge."""
_END = 1 << 8
"""Added to the exits of the start and the goals."""
_OVERLAP = 0.04
"""How far a floor is carried past the end of its walls, which would otherwise show through as a hairline."""


@cache
def tube_ways(middle: int, is_round: bool) -> list[list[tuple[int, int]]]:
    """[exits] -> the pairs of doors that a cell's tube joins.

    Exits from `middle` on are stairs or an end. These stand at the centre, so the tube must pass there.
    """
    table = []
    for exits in range(2 * _END):
        sides = [side for side in range(middle) if exits >> side & 1]
        spokes = [(side, middle) for side in sides]
        if not is_round or len(sides) < 2 or exits >> middle:
            table.append(spokes)
        elif len(sides) == 2:
            table.append([(sides[0], sides[1])])
        else:
            # No curve starts where the last one ends, or the join would bulge through that door.
            table.append([*spokes, *zip(sides, [sides[-1], *sides[:-1]], strict=True)])
    return table


@cache
def _tube_tables(middle: int, is_round: bool) -> tuple[Array, Array, Array]:
    """By exits, how many ways and whether any stops at the centre; and all the ways, end to end."""
    table = tube_ways(middle, is_round)
    counts = np.array([len(ways) for ways in table])
    has_hub = np.array([not ways or ways[0][1] == middle for ways in table])
    return counts, has_hub, np.array([pair for ways in table for pair in ways])


class Tubes:
    def __init__(self, measures: Measures, exits: Array, grounds: Grounds) -> None:
        self.measures, self.exits, self.grounds = measures, exits, grounds
        self.maze, self.layout, self.theme = measures.maze, measures.layout, measures.theme

    def shapes(self, route: Array, wanted: Array) -> Iterator[Stroke]:
        """Everything at ground level and below, then the bridges, each with its part of the route."""
        measures, grid = self.measures, self.maze.grid
        is_bridge = np.zeros(grid.size, bool)
        if grid.crossings is not None:
            is_bridge[: grid.flat.size] = grid.crossings > 0
        is_low = wanted & ~is_bridge
        for lines in self._whole_tubes(is_low):
            yield Stroke("wall", self.theme.wall, lines, measures.tube_width, measures.cap)
        yield self.porch_walls()
        for lines in self._whole_tubes(is_low):
            yield Stroke("ground", self.theme.floor, lines, measures.corridor, measures.cap)
        yield from self.porch_floors()
        for nodes in self.layout.node_bands(is_low, measures.window):
            yield from self._tinted_floors(nodes)
        for lines in route_lines(measures, route):
            yield Stroke("route", self.theme.route, lines, measures.route_width)
        if measures.is_woven:
            yield from self._bridges(is_bridge & wanted, route)

    @cached_property
    def _opened(self) -> Array:
        opened = self.measures.open_sides(self.exits).astype(np.uint16)
        opened[[self.maze.start_node, *self.maze.goal_nodes]] |= _END
        return opened

    def _middle_lines(self, nodes: Array) -> Array:
        counts, _, pairs = _tube_tables(self.layout.middle, self.measures.is_round)
        exits = self._opened[nodes]
        owners, numbers = spread(counts[exits])
        entries, ways_out = pairs[(counts.cumsum() - counts)[exits[owners]] + numbers].T
        return self.layout.ways(nodes[owners], entries, ways_out, self.measures.is_round).segments

    def _whole_tubes(self, wanted: Array) -> Iterator[Array]:
        for nodes in self.layout.node_bands(wanted, self.measures.window):
            shut_in = nodes[self._opened[nodes] & (1 << self.layout.middle) - 1 == 0]
            yield together([joined(self._middle_lines(nodes)), dots(self.layout.centres(shut_in))])

    def _tinted_floors(self, nodes: Array) -> Iterator[Stroke]:
        """The cells that are not plain floor, each cut off square at its doors."""
        measures = self.measures
        _, has_hub, _ = _tube_tables(self.layout.middle, measures.is_round)
        are_tunnels = measures.is_woven and (nodes[:1] >= self.maze.grid.flat.size).any()
        for colour, group in self.grounds.split(nodes):
            tint, some = mixed(colour, "#000000", TUNNEL_SHADE * are_tunnels), nodes[group]
            if tint != self.theme.floor:
                yield Stroke("ground", tint, self._middle_lines(some), measures.corridor, "butt")
                hubs = dots(self.layout.centres(some[has_hub[self._opened[some]]]))
                yield Stroke("ground", tint, hubs, measures.corridor, measures.cap)

    def _bridges(self, is_bridge: Array, route: Array) -> Iterator[Stroke]:
        measures, layout = self.measures, self.layout
        for nodes in layout.node_bands(is_bridge, measures.window):
            yield Stroke("wall", self.theme.wall, self._decks(nodes), measures.tube_width, "butt")
            for colour, group in self.grounds.split(nodes):
                decks = stretched(self._decks(nodes[group]), _OVERLAP)
                yield Stroke("ground", colour, decks, measures.corridor, "butt")
        for lines in route_lines(measures, route, only=is_bridge):
            yield Stroke(
                "route", self.theme.route, stretched(lines, 2 * _OVERLAP), measures.route_width, "butt"
            )

    def _decks(self, nodes: Array) -> Array:
        return joined(self._middle_lines(nodes)[:, [0, -1]])

    @cached_property
    def _porches(self) -> tuple[Array, Array]:
        """Short lines that carry tubes out through doorways and seams, and the nodes that they leave."""
        measures = self.measures
        nodes, sides = np.array([doorway[:2] for doorway in measures.doorways], np.intp).reshape(-1, 2).T
        if self.maze.grid.wrap:
            seams = find_seams(self.layout, self.exits)
            nodes, sides = np.append(nodes, seams.nodes), np.append(sides, seams.sides)
        doors, outwards = self.layout.doors(nodes, sides), self.layout.outwards(nodes, sides)
        return np.stack([doors, doors + measures.tube_width / 2 * outwards], axis=1), nodes

    def porch_walls(self) -> Stroke:
        return Stroke("wall", self.theme.wall, self._porches[0], self.measures.tube_width, "butt")

    def porch_floors(self) -> Iterator[Stroke]:
        lines, nodes = self._porches
        for colour, group in self.grounds.split(nodes):
            yield Stroke("ground", colour, stretched(lines[group], _OVERLAP), self.measures.corridor, "butt")
