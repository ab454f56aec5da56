"""The page's lists of algorithms, settings and limits. The build writes them into the page."""

from .. import link
from ..declared import describe
from ..drawing.style import Style
from ..generators import GENERATORS
from ..model.maze import MAX_COST, MAX_GOALS
from ..model.trace import FRONTIER, REACHED, RETREATED
from ..settings.recipe import Recipe
from ..solvers import SOLVERS, Tuning
from ..work import Work
from .forms import USUAL_SIZE
from .scene import Reply, events, scene

STOCK = Recipe(*USUAL_SIZE, "division", 7)


def catalogue() -> Reply:
    return {
        "generators": {name: {"title": g.title, "about": g.about} for name, g in GENERATORS.items()},
        "solvers": {
            name: {"title": s.title, "about": s.about, "tunings": s.tunings} for name, s in SOLVERS.items()
        },
        "settings": {"recipe": describe(Recipe), "tuning": describe(Tuning), "style": describe(Style)},
        "marks": {"frontier": FRONTIER, "reached": REACHED, "retreated": RETREATED},
        "limits": {
            "goals": MAX_GOALS,
            "cost": MAX_COST,
            "compared": link.MAX_COMPARED,
            "chatLink": link.CHAT_LIMIT,
        },
    }


def stock_scene() -> Reply:
    """The maze that is on screen before Python has started, with its search."""
    work = Work.from_recipe(STOCK)
    return {**scene(work), "events": events(work.maze, work.solution.trace)}
