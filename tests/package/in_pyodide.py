"""What a class in JupyterLite does. pyodide.mjs runs this with no threads, Numba or sockets."""

import asyncio
import sys

import boardwidget as bw


async def main():
    board = bw.Board("oustwit", players=("human", bw.AI("hard", seconds=0.2)))
    board.play("c3")
    while board.plies < 2:  # the reply comes from the event loop, as it does after a click
        await asyncio.sleep(0.01)
    assert board.searches[1].move == board.moves[1]
    assert board.inspect()._presenter.picture().startswith("<svg")

    programs = bw.Board("tictactoe", players=("perfect", bw.MCTS(50, seed=1)))
    programs.wait()
    assert programs.outcome.winner == "x"
    assert bw.review(programs.match).moves[0].grade == "good"
    assert bw.Board("tictactoe").hint() in ("a2", "b1", "b3", "c2")

    assert bw.learn("oustwit")._view and bw.puzzles("tictactoe")._view
    result = bw.tournament("tictactoe", {"a": "easy", "b": "perfect"}, games=2, progress=False)
    assert len(result.matches) == 2

    try:
        bw.host("oustwit")
    except bw.OnlineError as error:
        assert "JupyterLite" in str(error)
        print(sys.platform)
