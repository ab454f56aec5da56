"""`clew book`: make a puzzle book."""

import shlex
from argparse import ArgumentParser, Namespace
from dataclasses import fields
from pathlib import Path
from typing import Any

from .. import link
from ..arrays import Array
from ..book import FORMATS, Book, Chapter, attachments
from ..book.illustrations import PICTURES
from ..book.pagination import plan_of
from ..book.presets import PRESETS, revised
from ..book.settings import book_from, items
from ..book.sharing import unpack_settings
from ..declared import from_text, names_of
from ..errors import MazeError, choose, counted
from ..formats import load
from ..generators.masks import stencil_from_pixels
from . import streams
from .options import add_settings
from .status import DONE

_BY_ENDING = {".pdf": "pdf", ".html": "html", ".htm": "html", ".zip": "svg"}
_PICTURED = ("mask", "hidden")
_SHORTHANDS = [f"{name}-{source}" for name in _PICTURED for source in ("text", "picture")]
_ONE_PICTURE = ("start-picture", "finish-picture")
_WITH_FILES = ("mask-picture", "hidden-picture", "mazes", *_ONE_PICTURE)
_SEVERAL: dict[str, Any] = {"nargs": "+", "action": "extend"}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="NAME.pdf, NAME.html or NAME.zip.")
    add("--to", choices=FORMATS, help="The format, if the name does not say. svg and png fill a ZIP.")
    base = parser.add_mutually_exclusive_group().add_argument
    base("--preset", metavar="NAME", help=f"A whole book to begin from: {', '.join(PRESETS)}.")
    base("--link", metavar="LINK", help="Begin from the book in a link that the page gave.")
    add(
        "--chapter",
        action="append",
        metavar="SETTINGS",
        help="""A chapter, such as 'heading="Warm up" count=10 shape=hex size=12'. May be repeated.""",
    )
    add_settings(parser, Book, without=_WITH_FILES)
    add = parser.add_argument_group("your own").add_argument
    for name, about in {
        "mask-text": "Names for mazes to fill, parted by commas.",
        "mask-picture": "Picture files for mazes to fill.",
        "hidden-text": "Names for routes to fill in.",
        "hidden-picture": "Picture files for routes to fill in.",
        "mazes": "Maze files, in place of generated mazes.",
        "start-picture": f"A picture file, or one of: {', '.join(PICTURES)}.",
        "finish-picture": "The same, for the finish.",
    }.items():
        several = {} if name in _ONE_PICTURE else _SEVERAL
        add(f"--{name}", dest=name, metavar="FILE" if name in _WITH_FILES else "TEXT", help=about, **several)


def run(options: Namespace) -> int:
    path = options.output
    format = options.to or ("pdf" if path == streams.STANDARD else _BY_ENDING.get(path.suffix.lower()))
    if not format:
        raise MazeError(
            "A book is a PDF, an HTML file or a ZIP of pictures: name it NAME.pdf, .html or .zip."
        )
    streams.check_output(path)
    book = _book(options)
    plan, puzzles = plan_of(book), sum(chapter.length for chapter in book.contents)
    if (last := max(map(int, items(options.replace or "")), default=0)) > puzzles:
        raise MazeError(f"There is no puzzle {last} to replace: the book has {puzzles}.")
    with streams.progress_bar(100, "%", only_on_a_terminal=True):
        content = FORMATS[format].write(book)
    streams.write(path, content)
    if format in ("svg", "png"):
        streams.remark(f"Wrote {path}: {counted(puzzles, 'puzzle')} with answers.")
    else:
        streams.remark(*plan.notes, f"Wrote {path}: {counted(len(plan.sheets), 'page')}.")
    return DONE


def _book(options: Namespace) -> Book:
    given = {name: text for name, text in vars(options).items() if isinstance(text, str)}
    for name in (*_SHORTHANDS, "mazes"):
        if values := getattr(options, name):
            given[name] = ",".join(values)
    changes = _keywords(Book, given, options.output)
    if options.chapter:
        shared = {field.name: changes.pop(field.name) for field in fields(Chapter) if field.name in changes}
        changes["chapters"] = [Chapter(**shared | _chapter(text, options.output)) for text in options.chapter]
    if options.link:
        _, view = link.split(options.link.partition("#")[2] or options.link)
        if "book" not in view:
            raise MazeError("That link holds no book. Copy the link from within the page's Book dialog.")
        return revised(book_from(unpack_settings(view["book"])), **changes)
    if options.preset:
        return revised(choose(PRESETS, options.preset, "preset").book, **changes)
    return Book(**changes)


def _chapter(text: str, output: Path) -> dict[str, Any]:
    try:
        texts = dict(word.split("=", 1) for word in shlex.split(text))
    except ValueError:
        raise MazeError(f"A chapter is settings like 'count=10 shape=hex', not {text[:60]!r}.") from None
    for name in texts:
        choose(dict.fromkeys(sorted(names_of(Chapter).union(_SHORTHANDS))), name, "chapter setting")
    return _keywords(Chapter, texts, output)


def _keywords(holder: type, texts: dict[str, str], output: Path) -> dict[str, Any]:
    """The settings, with the files that they name read in."""

    def source(name: str) -> Path:
        streams.check_output(output, Path(name))
        return Path(name)

    def pixels(name: str) -> Array:
        from ..formats.pictures import decode

        return decode(streams.read(source(name)))

    keywords = from_text(holder, texts)
    for name in _PICTURED:
        words = [attachments.TEXT + word for word in items(texts.get(f"{name}-text", ""))]
        files = items(texts.get(f"{name}-picture", ""))
        if added := words + [stencil_from_pixels(pixels(file)) for file in files]:
            keywords[name] = items(keywords.get(name, "")) + added
    if "mazes" in keywords:
        keywords["mazes"] = [load(source(file)) for file in items(keywords["mazes"])]
    for name in keywords.keys() & {"start_picture", "finish_picture"}:
        if keywords[name] not in PICTURES:
            keywords[name] = pixels(keywords[name])
    return keywords
