"""What the page is told about a position that is being set up."""

from typing import TypedDict

from ..scene import Scene


class SetupView(TypedDict):
    scene: Scene
    fault: str  # why no game can start from it
    code: str  # the Python that makes it
    replaces: bool  # the board has a game under way, which starting from here would end
