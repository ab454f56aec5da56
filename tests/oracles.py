"""Independent answers: SciPy and textbook searches, on graphs built without Clew's solvers."""

from collections import deque
from math import sqrt

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

UP_DOWN_LEFT_RIGHT = [(-1, 0), (1, 0), (0, -1), (0, 1)]
DOWN_RIGHT_UP_LEFT = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def is_floor(walls, row, column):
    return 0 <= row < walls.shape[0] and 0 <= column < walls.shape[1] and not walls[row, column]


def moves_of(maze, diagonals=False):
    """{(node, neighbour): cost}. Blocks go by their walls alone, and cells by their exits."""
    lengths = {}
    if maze.unit == "block":
        walls = maze.to_blocks()
        steps = UP_DOWN_LEFT_RIGHT + diagonals * [(-1, -1), (-1, 1), (1, -1), (1, 1)]
        for row, column in np.argwhere(~walls).tolist():
            for down, across in steps:
                needed = [(row + down, column + across), (row + down, column), (row, column + across)]
                if all(is_floor(walls, *place) for place in needed):
                    node = row * maze.width + column
                    lengths[node, node + down * maze.width + across] = sqrt(down**2 + across**2)
    else:
        for node, other in zip(*(side.tolist() for side in maze.grid.edges(maze.exits)), strict=True):
            lengths[node, other] = lengths[other, node] = 1
    return {
        move: length * (1 if maze.costs is None else maze.costs[move[1]].item())
        for move, length in lengths.items()
    }


def matrix_of(maze, moves):
    ends = np.array(list(moves), np.int32).reshape(-1, 2).T
    return csr_matrix((list(moves.values()), (ends[0], ends[1])), shape=(maze.grid.size,) * 2, dtype=float)


def least_cost(maze, moves):
    return dijkstra(matrix_of(maze, moves), indices=maze.start_node)[list(maze.goal_nodes)].min()


def textbook_bfs(walls, start, goals):
    """The visiting order, the places ever queued, and the route."""
    parents, queue, visited = {start: None}, deque([start]), []
    while queue:
        visited.append(place := queue.popleft())
        if place in goals:
            route = [place]
            while parents[route[-1]]:
                route.append(parents[route[-1]])
            return visited, list(parents), route[::-1]
        for down, across in UP_DOWN_LEFT_RIGHT:
            neighbour = place[0] + down, place[1] + across
            if is_floor(walls, *neighbour) and neighbour not in parents:
                parents[neighbour] = place
                queue.append(neighbour)
    return visited, list(parents), []


def textbook_dfs(walls, start, goals):
    """Where the walker stands after each step, and the route."""
    seen, walk = set(), []

    def explore(place):
        seen.add(place)
        walk.append(place)
        if place in goals:
            return [place]
        for down, across in DOWN_RIGHT_UP_LEFT:
            neighbour = place[0] + down, place[1] + across
            if is_floor(walls, *neighbour) and neighbour not in seen:
                if route := explore(neighbour):
                    return [place, *route]
                walk.append(place)
        return []

    return walk, explore(start)
