"""The editor's tools. Each takes a maze and a stroke, and gives a new maze."""

from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..errors import MazeError, whole_number
from ..grids import Grid, make_grid
from ..grids.square import DOWN, LEFT, RIGHT, UP
from ..grids.weave import ACROSS, UPRIGHT
from .maze import MAX_COST, Maze, checked_costs


def blank(grid: Grid) -> Maze:
    """A maze with no inner walls."""
    return Maze.with_default_ends(grid, grid.cells, None if grid.unit == "block" else grid.sides)


def set_walls(maze: Maze, nodes: Array, directions: Array, wall: bool) -> Maze:
    """Build or remove the wall on one side of each cell. The outer wall stays."""
    inner = maze.grid.sides[nodes] >> directions & 1 > 0
    nodes, directions = nodes[inner], directions[inner]
    inner = maze.inside[nodes] & maze.inside[maze.grid.neighbours(nodes, directions)]
    touched = maze.grid.passages(nodes[inner], directions[inner])
    return replace(maze, passages=maze.exits & ~touched if wall else maze.exits | touched)


def cut_out(maze: Maze, nodes: Array) -> Maze:
    """Turn blocks into wall, or take cells out of the maze's outline. The ends are spared."""
    inside = maze.inside.copy()
    inside[nodes] = False
    inside[[maze.start_node, *maze.goal_nodes]] = True
    passages = None if maze.passages is None else maze.passages & maze.grid.links(inside)
    costs = None if maze.costs is None else checked_costs(np.where(inside, maze.costs, 1))
    doors = tuple(door for door in maze.doors if inside[maze.grid.node(door)])
    return replace(maze, inside=inside, passages=passages, costs=costs, doors=doors)


def put_back(maze: Maze, nodes: Array) -> Maze:
    """Turn blocks into floor, or add cells, each opened to one neighbour so that no shortcut appears."""
    grid, inside = maze.grid, maze.inside.copy()
    if maze.passages is None:
        inside[nodes] = True
        return replace(maze, inside=inside)
    ways, doors = grid.open_directions(grid.breadth_order), []
    around = {
        node: {int(grid.neighbours(node, d)): d for d in ways[grid.sides[node]]}
        for node in nodes[grid.cells[nodes] & ~inside[nodes]].tolist()
    }
    # Spread from the cells that touch the maze, or a stroke drawn towards it would be left cut off.
    stack = sorted(around, key=lambda node: inside[list(around[node])].any())
    while stack:
        if not inside[node := stack.pop()]:
            inside[node] = True
            doors += [(node, d) for other, d in around[node].items() if inside[other]][:1]
            stack += [other for other in around[node] if other in around]
    opened = grid.passages(*np.array(doors, np.int32).reshape(-1, 2).T)
    return replace(maze, inside=inside, passages=maze.passages | opened)


def paint_terrain(maze: Maze, nodes: Array, cost: int) -> Maze:
    """Set what it costs to enter each node."""
    costs = np.ones(maze.grid.size, np.uint8) if maze.costs is None else maze.costs.copy()
    costs[nodes[maze.inside[nodes]]] = whole_number(cost, "cost", 1, MAX_COST)
    return replace(maze, costs=checked_costs(costs))


def toggle_stairs(maze: Maze, node: int) -> Maze:
    """Add or remove the stairs up from a cell; on the top floor, the stairs down."""
    grid = maze.grid
    if grid.floors == 1:
        raise MazeError("Stairs need a maze with several floors.")
    up = grid.flat.degree
    direction = up if grid.sides[node] >> up & 1 else up + 1
    is_open = bool(maze.exits[node] >> direction & 1)
    return set_walls(maze, np.array([node], np.int32), np.array([direction], np.uint8), wall=is_open)


def toggle_bridge(maze: Maze, node: int) -> Maze:
    """Dig a tunnel under a straight passage, or fill in the one that is there."""
    old = maze.grid
    if old.name != "square" or old.floors > 1:
        raise MazeError("Bridges need square cells on one floor.")
    size = old.flat.size
    node %= size
    crossings = np.zeros(size, np.uint8) if old.crossings is None else old.crossings.copy()
    # Row 0 is the surface, and row 1 the tunnels.
    inside, exits = np.resize(maze.inside, (2, size)), np.resize(maze.exits, (2, size))
    if old.crossings is None:
        inside[1], exits[1] = False, 0
    tunnel_under = {1 << UP | 1 << DOWN: ACROSS, 1 << LEFT | 1 << RIGHT: UPRIGHT}
    if crossings[node]:
        crossings[node] = 0
    elif int(exits[0, node]) in tunnel_under:
        crossings[node] = tunnel_under[int(exits[0, node])]
    else:
        raise MazeError("A bridge goes on a straight passage with a wall on each side.")
    grid = make_grid(**{**old.spec, "crossings": crossings})
    inside[1, node] = crossings[node] > 0
    floor = inside.ravel()
    mouths = np.arange(4, dtype=np.uint8)
    if crossings[node]:
        mouths = mouths[grid.sides[size + node] >> mouths & 1 > 0]
        opened = exits.ravel() | grid.passages(np.full(2, size + node), mouths)
    else:
        mouths = mouths[exits[1, node] >> mouths & 1 > 0]
        opened = exits.ravel() & ~old.passages(np.full(len(mouths), size + node), mouths)
    costs = None if maze.costs is None else checked_costs(np.where(floor, np.resize(maze.costs, 2 * size), 1))
    return replace(maze, grid=grid, inside=floor, passages=opened & grid.links(floor), costs=costs)


def toggle_goal(maze: Maze, node: int) -> Maze:
    """Add a goal, or remove the one that is there."""
    place = maze.grid.place(node)
    if maze.goals == (place,):
        raise MazeError("A maze needs a goal: add another before you remove this one.")
    others = [goal for goal in maze.goals if goal != place]
    return maze.with_ends(goals=others if place in maze.goals else [*others, place])
