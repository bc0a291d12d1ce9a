"""What the inspector's page is told. A path is the moves from the root, joined by spaces."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from ...draw.gametree import TreeDrawing
from ...draw.looks import Looks
from ...search.views.description import LegendEntry, Look, Role
from ..scene import Side


class Card(TypedDict):
    move: str
    turn: Side | None  # None once the game is over
    role: Role
    cells: str  # see cards.cells
    value: str
    look: Look | Literal["open"]
    opens: bool
    best: NotRequired[bool]
    heat: NotRequired[float]
    minor: NotRequired[bool]  # left out of a folded row
    cut: NotRequired[bool]
    pruned: NotRequired[int]  # how many of its moves were pruned
    visits: NotRequired[int]
    figures: NotRequired[dict[str, tuple[str, float]]]  # by name: its text, and its heat
    window: NotRequired[tuple[str, str]]
    # The positions that each compared search saw from here: 0 if skipped, None if not kept.
    counts: NotRequired[list[int | None]]


class Branch(TypedDict):
    """A node's details, and a card for each of its children."""

    about: str
    bar: tuple[float, str]  # how full the evaluation bar is, and its caption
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


class WholeTrees(TypedDict):
    """A `GameTree`, with a search marked on it. A comparison has two."""

    drawings: list[TreeDrawing]


class Frame(TypedDict):
    """The tree at one step."""

    tree: Excerpt | WholeTrees
    index: int
    total: int
    phase: str
    text: str
    table: tuple[str, list[str], list[list[str]], bool] | None  # a LinesTable
    window: tuple[str, str] | None
    phases: list[str]
    jumps: list[tuple[str, int | None]]
    ending: Ending | None


class PairView(TypedDict):
    names: tuple[str, str]
    summary: str
    visits: bool  # whether the nodes of either search have them
    figures: int  # the most that a card of either has
    totals: tuple[int, int]
    byDepth: list[tuple[int | None, int | None]]
    coverage: str
    tree: Excerpt | WholeTrees


class SearchView(Looks):
    files: int  # 0 in a game with no board
    ranks: int
    sides: list[str]
    side: Side  # to move at the root: every value is for this side
    headline: str
    facts: str
    note: str
    coverage: str
    skipped: str  # what the moves with no node are called
    legend: list[LegendEntry]
    figures: list[str]  # the names of those that a card may have
    heatMaps: Sequence[tuple[str, Sequence[str], str]]  # each a HeatMap
    running: bool
    steps: bool
    visits: bool  # whether its nodes have them
    tree: Excerpt | WholeTrees
    editable: bool
    edited: str  # the code that makes the tree, once a person has changed it
    tables: Sequence[tuple[str, list[str], list[list[str]], bool]]  # each a LinesTable
    comparison: PairView | None


class InspectorView(TypedDict):
    key: int
    caption: str
    searchers: list[str]
    search: SearchView | None
    busy: str
    failure: str
    neighbours: list[int | None] | None  # the plies of a board's searches before and after this
    waiting: bool
