"""The saved online matches, as a list to replay, review, export or resume from."""

from __future__ import annotations

import traitlets

from ...online.client.saved import Matches
from ...record import file
from .. import online
from ..base import Json, Widget, reference, request
from ..board.widget import Board

PAGE = 8


class MatchList(Widget):
    """Sends one page of the list at a time, and shows the chosen match below it."""

    _bundle = "matches"

    _shown = traitlets.Any(None).tag(
        sync=True, to_json=lambda widget, _: widget and reference(widget)
    )

    def __init__(self, matches: Matches) -> None:
        self._matches, self._page = matches, 0
        self._chosen: tuple[int, str] | None = None
        super().__init__()

    def close(self) -> None:
        self._show(None, None)
        super().close()

    def __repr__(self) -> str:
        return repr(self._matches)

    def _render(self) -> Json:
        first = self._page * PAGE
        rows = [
            {
                "index": index,
                "played": f"{row.played:%Y-%m-%d %H:%M}",
                "id": row.id[:4],
                "game": row.game,
                "players": [row.first, row.second],
                "plies": row.plies,
                "status": row.status,
                "finished": row.finished,
            }
            for index, row in enumerate(self._matches.rows[first : first + PAGE], first)
        ]
        return {"rows": rows, "total": len(self._matches), "chosen": self._chosen}

    def _show(self, chosen: tuple[int, str] | None, widget: Widget | None) -> None:
        earlier, how = self._shown, self._chosen and self._chosen[1]
        self._chosen, self._shown = chosen, widget
        if earlier and how != "resume":  # a live board may be on show elsewhere too
            earlier.close()
        self._refresh()

    def _index(self, index: int) -> int:
        if not 0 <= index < len(self._matches):
            raise ValueError("That match is not in this list.")
        return index

    @request
    def _on_turn(self, pages: int) -> None:
        self._page = max(0, min(self._page + pages, (len(self._matches) - 1) // PAGE))
        self._refresh()

    @request
    def _on_open(self, index: int, how: str) -> None:
        """Opening what is open already closes it."""
        row = self._matches.rows[self._index(index)]
        if self._chosen == (index, how):
            self._show(None, None)
        elif how == "replay":
            board = Board(self._matches[index])
            board.ply = 0
            self._show((index, how), board)
        elif how == "review":
            from ..review.widget import Review

            self._show((index, how), Review(self._matches[index]))
        elif how == "resume":
            self._show((index, how), online.join(row.id, row.server))

    @request
    def _on_export(self, index: int) -> Json:
        match = self._matches[self._index(index)]
        return {"name": self._matches.rows[index].filename, "text": file.dumps(match.to_dict())}
