"""Each solver in words."""

from .script import Beat, Script

_NOTHING_LEFT = "Nothing is left to try, so there is no route."

_BREADTH_FIRST = Script(
    """put the start in the queue
while the queue is not empty:
  take the place at the front
  if it is a goal: stop
  add its new neighbours at the back
there is no route""",
    {
        "start": Beat((1,), "The queue holds only the start, {here}."),
        "take": Beat((3,), "{here}, at distance {g}, has waited longest. It has no new neighbour."),
        "add": Beat((3, 5), "{here}, at distance {g}, has waited longest. It adds {added}."),
        "goal": Beat((4,), "{here} is a goal, at distance {g}. Every nearer place has had its turn."),
        "stuck": Beat((6,), f"{{here}} was the last in the queue. {_NOTHING_LEFT}"),
    },
    "Queue",
)

_DEPTH_FIRST = Script(
    """push the start on the stack
while the stack is not empty:
  if the top is a goal: stop
  if it has a new neighbour: push that
  else: pop it
there is no route""",
    {
        "start": Beat((1,), "The stack holds only the start, {here}."),
        "advance": Beat((4,), "{here} is the first new neighbour of {before}, so it goes on top."),
        "retreat": Beat((5,), "{before} has no new neighbour. It is popped, which leaves {here} on top."),
        "goal": Beat((3,), "{here} is a goal. The stack, from the bottom up, is the route."),
        "stuck": Beat((6,), f"The search is back at the start. {_NOTHING_LEFT}"),
    },
    "Stack",
)

_BIDIRECTIONAL = Script(
    """queue the start; queue the goals apart
until the two searches touch:
  choose the shorter queue
  for each place that is in it now:
    take it, and add its new neighbours
join the two halves, if they touched""",
    {
        "start": Beat((1,), "One queue holds the start, and the other the goals."),
        "take": Beat((5,), "{here} is next {side}, at distance {g}. It has no new neighbour."),
        "add": Beat((5,), "{here} is next {side}, at distance {g}. It adds {added}."),
        "goal": Beat((6,), "{here} ends a level {side}, and the two searches now touch."),
        "stuck": Beat((6,), f"The queue {{side}} is empty. {_NOTHING_LEFT}"),
    },
    "Queue",
)


def _best_first(priority: str, why: str, adding: str = "neighbour not yet visited") -> Script:
    return Script(
        f"""put the start in the heap, with g = 0
while the heap is not empty:
  take the place of least {priority}
  if it is a goal: stop
  for each {adding}:
    if this way has a lower g: add it
there is no route""",
        {
            "start": Beat((1,), "The heap holds only the start, {here}."),
            "take": Beat((3,), f"{why} It leads nowhere new or cheaper."),
            "add": Beat((3, 5, 6), f"{why} It adds {{added}}."),
            "goal": Beat((4,), f"{why} It is a goal, so the search stops."),
            "stuck": Beat((7,), f"{why} {_NOTHING_LEFT}"),
        },
        "Heap",
    )


_LEAST_F = "{here} has the least f: {g} + {h} = {f}."

_BIDIRECTIONAL_ASTAR = Script(
    """start one heap at each end
let the two ends take turns:
  if no f beats the best route: stop
  take the place of least f = g + h
  add neighbours that get a lower g
  where they meet, note the route""",
    {
        "start": Beat((1,), "One heap holds the start, and the other the goals."),
        "take": Beat(
            (4,), "{here} has the least f {side}: {g} + {h} = {f}. It leads nowhere new or cheaper."
        ),
        "add": Beat((4, 5, 6), "{here} has the least f {side}: {g} + {h} = {f}. It adds {added}."),
        "goal": Beat(
            (3,), "After {here}, the next end has no f below the best meeting's cost, so both stop."
        ),
        "stuck": Beat((2,), f"After {{here}}, a heap is empty and the ends have not met. {_NOTHING_LEFT}"),
    },
    "Heap",
)

_IDA_STAR = Script(
    """bound = h of the start
search depth first from the start:
  if the top is a goal: stop
  push a neighbour whose g + h ≤ bound
  if none is left: pop
bound = the least f refused; go again""",
    {
        "start": Beat((1,), "The first bound is the start's estimate, {bound}."),
        "advance": Beat((4,), "{here} has f = {g} + {h} = {f}, within the bound of {bound}."),
        "retreat": Beat((5,), "{before} has no other way within the bound of {bound}, so it is popped."),
        "again": Beat((6,), "No goal was within the bound. It rises to {bound}, and the search starts over."),
        "goal": Beat((3,), "{here} is a goal, at cost {g}. The stack is the route."),
        "stuck": Beat((6,), f"No move was refused for its f. {_NOTHING_LEFT}"),
        "gave up": Beat((), "IDA* has reached its limit of steps, and gives up."),
    },
    "Stack",
)

_WALL_FOLLOWER = Script(
    """put your left hand on the wall
until you stand on a goal:
  take the leftmost open way
  if you are back as you began: give up""",
    {
        "start": Beat((1,), "The walker stands at {here}, with a hand on the wall."),
        "advance": Beat((3,), "From {before}, the leftmost open way leads to {here}."),
        "retreat": Beat((3,), "From {before}, the leftmost open way leads back to {here}."),
        "goal": Beat((2,), "{here} is a goal."),
        "stuck": Beat((1,), "The start is walled in, so there is no route."),
        "gave up": Beat((4,), "The wall has led back to {here} without passing a goal."),
    },
)

_TREMAUX = Script(
    """begin at the start
until you stand on a goal:
  take an unmarked passage, and mark it
  if it leads to an old place, turn back
  if none is left, go back the way you came""",
    {
        "start": Beat((1,), "The walker stands at {here}. No passage is marked."),
        "advance": Beat((3,), "The passage from {before} to {here} has no mark, so it gets its first."),
        "turn": Beat((4,), "The walker has been at {before} already, and turns straight back to {here}."),
        "retreat": Beat(
            (5,), "{before} has no unmarked passage. The way back to {here} gets its second mark."
        ),
        "goal": Beat((2,), "{here} is a goal. The passages with one mark are the route."),
        "stuck": Beat((5,), f"Every passage has two marks. {_NOTHING_LEFT}"),
    },
)

_DEAD_END_FILLING = Script(
    """while there is a dead end:
  fill it, unless it is the start or a goal
search what is left, breadth first""",
    {
        "start": Beat((1,), "Seen from above, every dead end is plain."),
        "fill": Beat((2,), "{here} is a dead end, so it is filled."),
        "advance": Beat((3,), "{here} was left unfilled, and is the next nearest to the start."),
        "goal": Beat((3,), "{here} is a goal."),
        "stuck": Beat((3,), _NOTHING_LEFT),
    },
)

_STEP_DOWN = (
    "{here} had the lowest number beside {before}. With the walls seen from it, its number is {number}."
)
_FLOOD_FILL = Script(
    """number the cells, out from the goal
until the mouse is on the goal:
  step to the lowest neighbour
  see its walls; mend the numbers
explore back to the start likewise
race along the quickest known route""",
    {
        "start": Beat((1,), "The mouse has seen only the walls at {here}. It takes all others to be open."),
        "out": Beat((3, 4), _STEP_DOWN),
        "back": Beat((5,), _STEP_DOWN),
        "race": Beat((6,), "The mouse is at {here}, and keeps to passages that it has seen."),
        "goal": Beat((6,), "The fast run ends at {here}."),
        "stuck": Beat((4,), "The walls seen so far cut {here} off from the goal, so there is no route."),
    },
)

SOLVER_SCRIPTS = {
    "bfs": _BREADTH_FIRST,
    "dfs": _DEPTH_FIRST,
    "bidirectional": _BIDIRECTIONAL,
    "dijkstra": _best_first("g", "{here} has the least g: {g}."),
    "astar": _best_first("f = g + h", _LEAST_F),
    "greedy": _best_first("h", "{here} has the least h: {h}."),
    "jump-point": _best_first("f = g + h", _LEAST_F, "jump point in line with it"),
    "quickest": _best_first("time, g", "{here} has the least time: {g}.", "move, with its turn"),
    "bidirectional-astar": _BIDIRECTIONAL_ASTAR,
    "ida-star": _IDA_STAR,
    "wall-follower": _WALL_FOLLOWER,
    "tremaux": _TREMAUX,
    "dead-end-fill": _DEAD_END_FILLING,
    "flood-fill": _FLOOD_FILL,
}
