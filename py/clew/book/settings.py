"""What goes into a book. Each value is kept as the text that the command and links would give."""

# ruff: noqa: RUF009

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, fields
from functools import partial
from typing import Any

import numpy as np

from ..declared import as_text, check_settings, declared, from_text, names_of, setting, to_text
from ..drawing.pdf.typesetting import cleaned
from ..drawing.style import Style
from ..errors import MazeError, choose, whole_number
from ..generators import MAX_SEED
from ..model.maze import Maze
from ..places import parse_size
from ..settings.recipe import Recipe
from . import attachments
from .illustrations import PAIRS, PICTURES
from .trim import PAPERS, paper_size

MAX_COUNT = 500
MAX_SIDE = 200
MAX_CHAPTERS = 40
MAX_TITLE, MAX_PARAGRAPHS, MAX_NAME = 500, 1500, 40
PER_PAGE = (1, 2, 4)
ANSWERS_PER_PAGE = (0, 1, 2, 4, 5, 6, 7, 8, 9)
NONE, PUPIL = "none", "pupil"
"""In a list: no outline, wrap or the like; and the name of the pupil whose puzzle it is."""

_RECIPE, _STYLE = declared(Recipe), declared(Style)


def items(listed: str) -> list[str]:
    return listed.split(",") if listed else []


def _checked_list(check: Callable[[Any], str], value: Any) -> str:
    """From "a,b", a sequence, or one value."""
    if isinstance(value, str):
        value = [item.strip() for item in value.replace("\n", ",").split(",") if item.strip()]
    return ",".join(map(check, value if isinstance(value, list | tuple) else [value]))


def _recipe_value(name: str, item: Any) -> str:
    option = _RECIPE[name]
    if isinstance(item, np.ndarray) and name in ("mask", "hidden"):
        return attachments.outline_text(item)
    if item in (NONE, None) and name not in ("shape", "algorithm"):
        return NONE if option.default is None else as_text(option.default)
    if isinstance(item, str) and name in ("mask", "hidden"):
        if item.startswith(attachments.TEXT):
            return attachments.TEXT + _checked_name(item.removeprefix(attachments.TEXT))
        if item == PUPIL or (item.startswith(attachments.OUTLINE) and attachments.outline_in(item).any()):
            return item
    return as_text(option.checked(option.parsed(item) if isinstance(item, str) else item))


def _cycled(
    name: str, default: str, label: str, help: str, choices: Mapping[str, str], group: str = ""
) -> Any:
    """One of a recipe's settings, as a list whose values take turns."""

    def check(value: Any) -> str:
        return _checked_list(partial(_recipe_value, name), value) or default

    choices = {**choices, **(_RECIPE[name].choices or {})}
    return setting(default, label, help, check=check, choices=choices, group=group)


def _checked_text(what: str, most: int, text: Any) -> str:
    if not isinstance(text, str) or len(text) > most:
        raise MazeError(f"The {what} must be text of at most {most:,} characters.")
    return cleaned(text)


def _text(default: str, label: str, help: str, most: int, group: str = "") -> Any:
    return setting(default, label, help, check=partial(_checked_text, label.lower(), most), group=group)


def _checked_name(name: Any) -> str:
    if not (name := " ".join(_checked_text("name", MAX_NAME, name).replace(",", " ").split())):
        raise MazeError("A name needs at least one letter.")
    return name


def _checked_size(size: Any) -> str:
    if isinstance(size, str):
        if not size.strip():
            return ""
        size = int(size) if size.strip().isdecimal() and len(size) < 10 else parse_size(size)
    if isinstance(size, int | np.integer):
        return str(whole_number(size, "size of a puzzle", 2, MAX_SIDE))
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise MazeError(f"A puzzle's size must be a number or a (width, height), not {size!r}.")
    width = whole_number(size[0], "width of a puzzle", 2, MAX_SIDE)
    return f"{width}x{whole_number(size[1], 'height of a puzzle', 2, MAX_SIDE)}"


def _checked_maze(maze: Any) -> str:
    if not isinstance(maze, Maze | str):
        raise MazeError(f"A book's own mazes must be Maze values, not {type(maze).__name__}.")
    return maze if isinstance(maze, str) else attachments.maze_text(maze)


def _checked_picture(picture: Any) -> str:
    if isinstance(picture, np.ndarray):
        return attachments.picture_text(picture)
    if isinstance(picture, str) and picture.startswith(attachments.PICTURE):
        attachments.picture_in(picture)
    elif picture:
        choose(PICTURES, picture, "picture")
    return picture or ""


def _checked_paper(paper: Any) -> str:
    paper_size(paper := str(paper).strip().lower())
    return paper


def _one_of(allowed: tuple[int, ...], sentence: str, value: Any) -> int:
    if not isinstance(value, int) or value not in allowed:
        raise MazeError(f"{sentence}, not {value!r}.")
    return value


def _checked_number(number: Any) -> str:
    is_digits = isinstance(number, str) and number.isdecimal() and len(number) < 10
    return str(whole_number(int(number) if is_digits else number, "puzzle to replace", 1, MAX_COUNT))


_OUTLINES = {NONE: "None", PUPIL: "Pupil’s name"}
_OWN = "or text:NAME for a name, or pupil for each pupil's."


@dataclass(frozen=True)
class Chapter:
    """A run of puzzles. The values in its lists take turns, in every pairing that makes sense."""

    count: int = setting(12, "Puzzles", "How many puzzles.", range=(1, MAX_COUNT), noun="number of puzzles")
    shape: Any = _cycled("shape", "square", "Cells", "The shapes of the cells, such as square,hex.", {})
    size: Any = setting(
        "15",
        "First size",
        "Cells across, for mazes proportioned to fill their space; or exactly WxH.",
        check=_checked_size,
    )
    last_size: Any = setting(
        "",
        "Last size",
        "The last puzzle's size, if the sizes are to grow.",
        check=lambda size: _checked_size(size or ""),
    )
    rising: bool = setting(True, "Rising difficulty", "Put the puzzles of each kind in order of difficulty.")
    algorithm: Any = _cycled("algorithm", "backtracker", "Algorithms", "The generators.", {})
    _: KW_ONLY
    heading: str = _text("", "Heading", "The chapter's title.", 80)
    mask: Any = _cycled("mask", NONE, "Outlines", f"Outlines to fill, such as none,heart; {_OWN}", _OUTLINES)
    difficulty: Any = _cycled(
        "difficulty", NONE, "Difficulty", "Easy, medium or hard for its size.", {NONE: "Any"}
    )
    weave: Any = _cycled(
        "weave",
        "0",
        "Bridges",
        "How often passages cross, from 0 to 1.",
        {"0": "None", "0.3": "Some", "0.8": "Many"},
    )
    floors: Any = _cycled("floors", "1", "Floors", "Numbers of floors.", {each: each for each in "1234"})
    wrap: Any = _cycled(
        "wrap", NONE, "Wrap around", "Edges that meet: none, cylinder or torus.", {NONE: "None"}
    )
    hidden: Any = _cycled(
        "hidden", NONE, "Hidden pictures", f"Outlines that the route fills; {_OWN}", _OUTLINES
    )
    look: str = setting("thin", "Walls", _STYLE["look"].help, choices=_STYLE["look"].choices)
    corners: str = setting("square", "Corners", _STYLE["corners"].help, choices=_STYLE["corners"].choices)
    pupils: Any = setting(
        "",
        "Pupils",
        "Names, parted by commas or lines. Each gets a puzzle of their own, whatever the count.",
        check=partial(_checked_list, _checked_name),
    )
    mazes: Any = setting(
        "",
        "My mazes",
        "Your own mazes, in place of generated ones.",
        check=partial(_checked_list, _checked_maze),
    )

    def __post_init__(self) -> None:
        check_settings(self)
        if not self.size:
            object.__setattr__(self, "size", declared(Chapter)["size"].default)
        first, last = parse_size(self.size), parse_size(self.last_size or self.size)
        is_narrower = last[0] < first[0] and self.shape != "polar"
        if is_narrower or last[1] < first[1]:
            sizes = [size.replace("x", "×") for size in (self.last_size, self.size)]
            raise MazeError(
                "The last puzzle ({}) cannot be narrower or shorter than the first ({}).".format(*sizes)
            )
        if PUPIL in items(self.mask) + items(self.hidden) and not self.pupils:
            raise MazeError("To make mazes of the pupils' names, give the pupils.")

    @property
    def length(self) -> int:
        """How many puzzles it has."""
        return len(items(self.mazes) or items(self.pupils)) or self.count


@dataclass(frozen=True)
class Book(Chapter):
    """The same settings always give the same book. Without `chapters`, it is its own one chapter."""

    paper: str = setting(
        "a4",
        "Paper",
        f"{', '.join(PAPERS)}, or any size: 7x10 in inches, or 170x240mm.",
        choices=PAPERS,
        check=_checked_paper,
    )
    per_page: int = setting(
        1,
        "Puzzles to a page",
        "1, 2 or 4. Fewer are used where the corridors would be too narrow for a pencil.",
        choices={str(count): str(count) for count in PER_PAGE},
        check=partial(_one_of, PER_PAGE, "A page holds 1, 2 or 4 puzzles"),
    )
    answers_per_page: int = setting(
        6,
        "Answers to a page",
        "1, 2, or 4 to 9; 0 leaves them out. Fewer are used where they would be too fine to read.",
        choices={"0": "No answers", **{count: count for count in "12469"}},
        check=partial(_one_of, ANSWERS_PER_PAGE, "A page holds 1, 2 or 4 to 9 answers, or 0 for none"),
    )
    title: str = _text("Mazes", "Title", "In any script.", MAX_TITLE)
    seed: int = setting(
        1, "Edition", "The edition. Another number gives other mazes.", range=(0, MAX_SEED), noun="edition"
    )
    _: KW_ONLY
    chapters: tuple[Chapter, ...] = ()
    ink: str = setting(
        "colour", "Ink", "Black needs no colour to be clear.", choices={"colour": "Colour", "black": "Black"}
    )
    subtitle: str = _text("", "Subtitle", "For the title page.", 200)
    author: str = _text("", "Author", "For the title page.", 100)
    copyright: str = _text("", "Copyright text", "For the back of the title page.", MAX_PARAGRAPHS)
    introduction: str = _text(
        "", "Introduction", "Your own words, at the top of the instructions.", MAX_PARAGRAPHS
    )
    title_page: bool = setting(False, "Title page", "Begin with a title page.")
    instructions: bool = setting(False, "Instructions", "A page that shows how to solve each kind of maze.")
    chapter_pages: bool = setting(
        False, "Chapter pages", "A list of contents, and a page to open each chapter."
    )
    blank_backs: bool = setting(
        False, "Blank backs", "Print nothing behind a puzzle, where a pen may show through."
    )
    name_line: bool = setting(False, "Name line", "A line for a name on each page of puzzles.")
    levels: bool = setting(True, "Difficulty dots", "Show each puzzle's difficulty, from one dot to five.")
    pictures: str = setting(
        NONE,
        "Start and finish",
        "Words, or a pair of small pictures.",
        choices={
            NONE: "Words",
            "mixed": "Pictures, all in turn",
            **{start: f"{start.capitalize()} and {finish}" for start, finish in PAIRS.items()},
        },
    )
    start_picture: Any = setting(
        "", "Start picture", "Your own picture for the start.", check=_checked_picture
    )
    finish_picture: Any = setting(
        "", "Finish picture", "Your own picture for the finish.", check=_checked_picture
    )
    replace: Any = setting(
        "",
        "Replaced puzzles",
        "The numbers of puzzles to swap for others. Repeat a number to swap it again.",
        check=partial(_checked_list, _checked_number),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "chapters", tuple(self.chapters))
        if len(self.chapters) > MAX_CHAPTERS or not all(isinstance(each, Chapter) for each in self.chapters):
            raise MazeError(f"A book's chapters must be at most {MAX_CHAPTERS} Chapter values.")
        whole_number(sum(chapter.length for chapter in self.contents), "number of puzzles", 1, MAX_COUNT)

    @property
    def words(self) -> str:
        """All of the user's text that may be printed."""
        of_chapters = (f"{chapter.heading} {chapter.pupils}" for chapter in self.contents)
        return " ".join(
            [self.title, self.subtitle, self.author, self.copyright, self.introduction, *of_chapters]
        )

    @property
    def contents(self) -> tuple[Chapter, ...]:
        """Its chapters: at least one."""
        return self.chapters or (
            Chapter(**{field.name: getattr(self, field.name) for field in fields(Chapter)}),
        )


@contextmanager
def naming_chapter(number: int, count: int) -> Iterator[None]:
    """Say which chapter an error is about, if there are several."""
    try:
        yield
    except MazeError as error:
        raise MazeError(f"Chapter {number}: {error}") if count > 1 else error from None


def book_from(texts: Mapping[str, Any]) -> Book:
    """A book from its settings as text by name, with a list of the same under "chapters"."""
    chapters, listed = [], texts.get("chapters", ())
    for number, each in enumerate(listed, 1):
        with naming_chapter(number, len(listed)):
            chapters.append(Chapter(**_keywords(Chapter, each)))
    return Book(**_keywords(Book, {**texts, "chapters": ""}, "chapters"), chapters=tuple(chapters))


def _keywords(holder: type, texts: Mapping[str, str], *also: str) -> dict[str, Any]:
    known: Iterable[str] = sorted(names_of(holder).union(also))
    for name in texts:
        choose(dict.fromkeys(known), name, f"{holder.__name__.lower()} setting")
    return from_text(holder, {name: text for name, text in texts.items() if text or name == "title"})


def book_texts(book: Book) -> dict[str, Any]:
    """The inverse of `book_from`, always with chapters."""
    of_chapters = names_of(Chapter)
    texts = {name: text for name, text in to_text(book).items() if name not in of_chapters}
    return {**texts, "chapters": [to_text(chapter) for chapter in book.contents]}
