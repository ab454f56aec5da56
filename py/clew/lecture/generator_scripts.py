"""Each generator in words."""

from .script import Beat, Script

_PHASES = {
    "rejoin": "Pieces that were left apart are joined, here between {before} and {here}.",
    "loops": "The wall between {before} and {here} is opened, which makes a loop.",
    "bridges": "{before} is opened to {here}, so that passages cross over and under.",
    "stairs": "{before} is opened to {here}, which joins up the floors.",
    "seams": "{before} is opened to {here}, across the seam.",
    "unloop": "A loop has arisen, so the wall between {before} and {here} is put back.",
    "disguise": "The passages at {here} are changed, lest they give the picture away.",
    "picture": "The passages at {here} are changed, so that the route fills the picture.",
    "difficulty": "The passages at {here} are changed, to suit the difficulty.",
}
"""What can be done to any generator's maze. No line of its pseudocode does these."""


def _script(pseudocode: str, start: str, frontier: str = "", **beats: Beat) -> Script:
    phases = {name: Beat((), sentence) for name, sentence in _PHASES.items()}
    named = {name.replace("_", " "): beat for name, beat in beats.items()}
    return Script(pseudocode, {"start": Beat((), start), **phases, **named}, frontier)


_ALL_WALLS = "Every wall is standing."
_NO_WALLS = "The room is empty."
_FIRST = Beat((1,), "{here} is picked at random to begin with.")
_OVER_THE_EDGE = Beat((), "The step at {here} falls on the edge of the outline, and changes nothing.")

GENERATOR_SCRIPTS = {
    "division": _script(
        """begin with the whole room
to divide a chamber wider than a corridor:
  build a wall across its longer side
  leave one door in it, at random
  divide each of the two halves""",
        _NO_WALLS,
        walk=_OVER_THE_EDGE,
        carve=Beat((3, 4), "A wall with one door parts the chamber that holds {here}."),
    ),
    "backtracker": _script(
        """push any cell on the stack
while the stack is not empty:
  if the top has unvisited neighbours:
    carve to one at random, and push it
  else: pop it""",
        _ALL_WALLS,
        "Stack",
        first=_FIRST,
        carve=Beat((4,), "{here} is an unvisited neighbour of {before}, picked at random."),
        retreat=Beat((5,), "{here} has no unvisited neighbour, so it is popped."),
    ),
    "kruskal": _script(
        """make each cell a piece of its own
for each wall, in random order:
  if it parts two different pieces:
    open it, which makes them one""",
        _ALL_WALLS,
        carve=Beat((3, 4), "{before} and {here} were in different pieces, so their wall is opened."),
    ),
    "prim": _script(
        """begin the maze with any cell
while the frontier is not empty:
  take a frontier cell at random
  join it to a neighbour in the maze
  add its new neighbours to the frontier""",
        _ALL_WALLS,
        "Set",
        first=_FIRST,
        carve=Beat((3, 4, 5), "{here} is drawn from the frontier at random, and joined to {before}."),
    ),
    "wilson": _script(
        """begin the maze with any cell
for each cell that is not in it:
  walk at random until you meet the maze
  whenever the walk loops, erase the loop
  carve along what is left of the walk""",
        _ALL_WALLS,
        "Walk",
        first=_FIRST,
        walk=Beat((3,), "The walk is at {here}, which is not yet in the maze."),
        erase=Beat((4,), "The walk has come back to {here}, so the loop is erased."),
        carve=Beat((5,), "The walk has met the maze, and is carved: {before} opens to {here}."),
    ),
    "aldous-broder": _script(
        """begin at any cell
until every cell is visited:
  step to a neighbour at random
  if it is new, carve the way there""",
        _ALL_WALLS,
        first=_FIRST,
        walk=Beat((3,), "{here} has been visited before, so nothing is carved."),
        carve=Beat((3, 4), "{here} is new, so the way from {before} is carved."),
    ),
    "hunt-and-kill": _script(
        """begin at any cell
until every cell is visited:
  if it has unvisited neighbours:
    carve to one at random, and go there
  else: hunt from the top for an unvisited
    cell beside the maze, and join it""",
        _ALL_WALLS,
        first=_FIRST,
        carve=Beat((4,), "{here} is an unvisited neighbour of {before}, picked at random."),
        jump=Beat((5, 6), "The walk was stuck. {here} is the first unvisited cell beside the maze."),
    ),
    "growing-tree": _script(
        """put any cell in the list
while the list is not empty:
  pick its newest cell, or one at random
  if that has unvisited neighbours:
    carve to one, and add it to the list
  else: drop it from the list""",
        _ALL_WALLS,
        "List",
        first=_FIRST,
        carve=Beat((3, 5), "{before} is picked, and carves to its unvisited neighbour {here}."),
        retreat=Beat((3, 6), "{here} is picked. It has no unvisited neighbour, so it is dropped."),
    ),
    "eller": _script(
        """for each row, from the top:
  join neighbours of different sets, at random
  open every set downward at least once
in the last row, join all the sets""",
        _ALL_WALLS,
        walk=_OVER_THE_EDGE,
        across=Beat((2,), "{before} and {here} were in different sets, and are joined."),
        carve=Beat((3,), "{before} leads its set down to {here}."),
    ),
    "sidewinder": _script(
        """for each cell, row by row:
  toss a coin (the top row needs none)
  heads: carry the run on to the right
  tails: end it; open one of its cells upward""",
        _ALL_WALLS,
        walk=_OVER_THE_EDGE,
        across=Beat((3,), "The run goes on from {before} to {here}."),
        carve=Beat((4,), "The run ends. Of its cells, {before} is picked to open up to {here}."),
    ),
    "binary-tree": _script(
        """for each cell:
  toss a coin, if both ways are there
  heads: open it to the right
  tails: open it upward""",
        _ALL_WALLS,
        walk=_OVER_THE_EDGE,
        across=Beat((3,), "{before} opens to the right."),
        carve=Beat((4,), "{before} opens upward."),
    ),
    "blobby-division": _script(
        """begin with the whole space as one region
while some region has a loop in it:
  grow two blobs until they fill it
  wall them apart, but for one door
  treat each blob as a region""",
        _NO_WALLS,
        walk=Beat((3,), "Two blobs grow from random cells until they fill the region that holds {here}."),
        erase=Beat((4, 5), "The blobs touch at one side only. That is the door, and no wall is needed."),
        carve=Beat((4, 5), "A wall with one door parts the two blobs."),
    ),
    "origin-shift": _script(
        """point every cell along a way to the origin
until every cell has been the origin:
  point the origin at a random neighbour
  make that neighbour the origin
  take away the new origin's own arrow""",
        "The maze begins as a comb. Each passage is an arrow towards the origin.",
        first=Beat((1,), "The origin is {here}."),
        walk=Beat(
            (3, 4, 5), "The origin moves to {here} along a passage, which only turns that arrow round."
        ),
        carve=Beat((3, 4, 5), "The origin breaks through from {before} to {here}, whose old way out closes."),
    ),
    "micromouse": _script(
        """carve a maze round the start and the centre
open the start to the north
hollow out the centre, and give it one door
open a loop round the centre, and some more""",
        _ALL_WALLS,
        carve=Beat((1,), "The carving is at {here}. It mostly carries on from its newest cell."),
        centre=Beat((2, 3), "{before} opens to {here}, as the rules for the start and the goal ask."),
        loops=Beat((4,), "{before} opens to {here}. That adds a route, and leaves no post without a wall."),
    ),
    "dungeon": _script(
        """scatter rooms that do not touch
fill the space between them with a maze
give each room one to three doors
fill in most of the dead ends""",
        "All is rock.",
        rooms=Beat((1,), "A room fits here, with its corner at {here}."),
        corridors=Beat((2,), "The backtracker carves a corridor on to {here}."),
        doors=Beat((3,), "A door at {here} joins a room to a corridor."),
        dead_ends=Beat((4,), "{here} is a dead end, and is filled in."),
    ),
    "caves": _script(
        """make each block rock or floor, at random
several times over, for each block:
  follow the majority of the nine around
fill the pockets that are too small
join the caverns by the shortest tunnels""",
        "All is rock.",
        scatter=Beat((1,), "In the row of {here}, chance picks the floor."),
        smooth=Beat((2, 3), "In the row of {here}, each block follows the majority around it."),
        pockets=Beat((4,), "{here} lies in a pocket too small to be worth a tunnel."),
        join=Beat((5,), "A tunnel through {here} joins two caverns."),
    ),
}
