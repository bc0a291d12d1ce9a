"""What the inspector's page is told. A path is the moves from the root, joined by spaces."""

from typing import Literal, NotRequired, TypedDict

from ...draw.looks import Looks
from ...search.result import Kind
from ...search.views.phrases import Look
from ..scene import Side


class Card(TypedDict):
    move: str
    turn: Side | None  # None once the game is over
    cells: str  # see cards.cells
    value: str
    look: Look | Literal["open"]
    opens: bool
    best: NotRequired[bool]
    heat: NotRequired[float]
    minor: NotRequired[bool]  # left out of a folded row
    cut: NotRequired[bool]
    pruned: NotRequired[int]  # how many of its moves alpha-beta cut off
    visits: NotRequired[int]
    explore: NotRequired[str]
    window: NotRequired[tuple[str, str]]
    # The positions that each compared search saw from here: 0 if skipped, None if not kept.
    counts: NotRequired[list[int | None]]


class Branch(TypedDict):
    """A node's details, and a card for each of its children."""

    about: str
    chance: float | None  # fills the evaluation bar
    odds: str
    winning: list[str]
    line: list[tuple[str, Side]]
    children: list[Card]
    withheld: int  # folded children that were left out, to be fetched when they are wanted
    pruned: list[str]
    brief: str
    why: str
    waiting: int


class Excerpt(TypedDict):
    root: Card
    branches: dict[str, Branch]  # by path
    selected: str


class Ending(TypedDict):
    cells: str
    winning: list[str]


class Frame(Excerpt):
    """The tree at one step."""

    index: int
    total: int
    phase: str
    text: str
    window: tuple[str, str] | None
    over: int | None
    cutoff: int | None
    ending: Ending | None


class Pair(TypedDict):
    names: tuple[str, str]
    summary: str
    visits: bool  # whether the nodes of either search have them
    totals: tuple[int, int]
    byDepth: list[tuple[int | None, int | None]]
    coverage: str
    tree: Excerpt


class Lines(TypedDict):
    iterations: list[list[str]]
    moves: list[list[str]]


class Search(Looks):
    kind: Kind
    files: int
    ranks: int
    sides: list[str]
    side: Side  # to move at the root: every value is for this side
    headline: str
    facts: str
    note: str
    coverage: str
    skipped: str  # what the moves with no node are called
    running: bool
    steps: bool
    tree: Excerpt
    lines: Lines | None
    comparison: Pair | None


class InspectorView(TypedDict):
    key: int
    caption: str
    searchers: list[str]
    search: Search | None
    busy: str
    failure: str
    neighbours: list[int | None] | None  # the plies of a board's searches before and after this
    waiting: bool
