"""The quickest route for a robot that takes time to turn."""

from array import array
from dataclasses import replace
from heapq import heappop, heappush
from math import inf

import numpy as np

from ...arrays import Array
from ...errors import counted
from ...model.maze import Maze
from ...model.mouse_log import HEADINGS
from ...model.trace import Trace
from ..best_first import terrain_of
from ..search import NO_ROUTE, REPORT_EVERY, Search, report
from ..traces import frontier_trace, new_log
from ..tuning import Tuning
from .headings import NORTH, facing, headings_of

MAX_NODES = 1024 * 1024


def quickest(maze: Maze, tuning: Tuning) -> Search:
    """Dijkstra's algorithm, on states that are a place and a heading. The robot starts facing north."""
    grid, goals, terrain = maze.grid, set(maze.goal_nodes), terrain_of(maze)
    ways, exits, kinds = grid.open_directions(grid.breadth_order), maze.exits.data, grid.kinds.data
    offsets, headings = grid.offsets.tolist(), headings_of(grid)
    first = maze.start_node * HEADINGS + NORTH
    times, parents = {first: 0.0}, {first: first}
    log, costs = new_log(first), array("d", [0])

    frontier = [(0.0, 0, first)]
    while frontier:
        time, _, state = heappop(frontier)
        if time > times[state]:
            continue
        node, heading = divmod(state, HEADINGS)
        log.append(~state)
        costs.append(time)
        if node in goals:
            route = _route_to(state, parents)
            return Search(route, lambda: _trace(log, costs), remark=timing(maze, route, tuning))
        for direction in ways[exits[node]]:
            neighbour = node + offsets[kinds[node]][direction]
            onward, turns = facing(heading, headings(node)[direction])
            ahead = tuning.straight_cost * grid.lengths[direction] * terrain[neighbour]
            successor, arrival = neighbour * HEADINGS + onward, time + turns * tuning.turn_cost + ahead
            if arrival < times.get(successor, inf):
                times[successor], parents[successor] = arrival, state
                heappush(frontier, (arrival, len(log), successor))
                log.append(successor)
                costs.append(arrival)
        if not state % REPORT_EVERY:
            report(len(log), 4 * grid.size)
    return Search(NO_ROUTE, lambda: _trace(log, costs))


def objection(maze: Maze) -> str:
    if not maze.grid.flat.is_square_lattice:
        return f"The quickest run counts quarter turns, so it needs squares; this maze is {maze.shape}."
    if maze.grid.size > MAX_NODES:
        return f"The quickest run is found for up to {MAX_NODES:,} places; this maze has {maze.grid.size:,}."
    return ""


def timing(maze: Maze, route: Array, tuning: Tuning) -> str:
    """How long a robot takes over `route`, in a sentence."""
    grid, terrain, headings = maze.grid, terrain_of(maze), headings_of(maze.grid)
    heading, quarter_turns, distance = NORTH, 0.0, 0.0
    directions = grid.directions(route[:-1], route[1:]).tolist()
    for node, entered, direction in zip(route[:-1].tolist(), route[1:].tolist(), directions, strict=True):
        heading, turns = facing(heading, headings(node)[direction])
        quarter_turns += turns
        distance += grid.lengths[direction] * terrain[entered]
    time = distance * tuning.straight_cost + quarter_turns * tuning.turn_cost
    turned = counted(int(quarter_turns), "turn") if quarter_turns.is_integer() else f"{quarter_turns} turns"
    return f"With {turned}, the run's time is {round(time, 3):.12g}."


def _route_to(state: int, parents: dict[int, int]) -> Array:
    states = [state]
    while parents[states[-1]] != states[-1]:
        states.append(parents[states[-1]])
    return np.array(states[::-1], np.int32) // HEADINGS


def _trace(log: "array[int]", costs: "array[float]") -> Trace:
    of_states = frontier_trace(log, costs=costs)
    nodes, headings = np.divmod(of_states.nodes, HEADINGS)
    return replace(of_states, nodes=nodes, headings=headings.astype(np.uint8))
