"""What each game's folder claims is true, and a folder is all that a new game needs."""

import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import boardwidget as bw
from boardwidget.games import CATALOG
from boardwidget.solver.knowledge import knowledge_of
from boardwidget.solver.levels import LEVELS, NUMBERED, levels_for, next_level

PACKAGE = Path(bw.__file__).parent
GAMES = [entry.rules()() for entry in CATALOG]
VARIANTS = [bw.Oustwit(size=4, pieces=4), bw.Oustwit(double_win="draw"), bw.TicTacToe(None, "draw")]


@pytest.mark.parametrize("game", GAMES + VARIANTS, ids=repr)
def test_the_rules_respect_every_symmetry_that_is_claimed(game):
    for seed, image in enumerate(knowledge_of(game).symmetries):
        state, turned, chance = game.start(), game.start(), Random(seed)
        for _ in range(40):
            if state.outcome:
                assert turned.outcome.winner == state.outcome.winner
                break
            move = chance.choice(state.legal_moves())
            state, turned = state.play(move), turned.play(image.get(move, move))
            assert all(turned.at(image[square]) == state.at(square) for square in game.squares)


@pytest.mark.parametrize("entry", CATALOG, ids=lambda entry: entry.folder)
def test_an_entry_can_be_typed_and_shown(entry):
    game = eval(f"{entry.constructor}()")
    assert not bw.Match.from_moves(entry.folder, entry.showcase).outcome
    assert game == entry.rules()() and knowledge_of(game).has_usual_options


@pytest.mark.parametrize("game", GAMES + VARIANTS, ids=repr)
def test_every_level_has_a_next_one_until_the_ladder_ends(game):
    ladder = knowledge_of(game).ladder
    assert [each for each in ladder if isinstance(each, int)] == [*range(1, 9)]
    for level in LEVELS:
        up, down = next_level(game, level, True), next_level(game, level, False)
        assert {up, down} <= {*NUMBERED, None} - {level}
        assert bool(up or down) == (level in levels_for(game))
        assert not (up and down) or NUMBERED.index(up) > NUMBERED.index(down)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_board_finishes_a_game_at_every_level(game):
    for level in levels_for(game):
        chance, ai = Random(level), bw.AI(level, nodes=200, seed=1)
        board = bw.Board(game, players=("human", ai), move_limit=150)
        while not board.match.outcome:
            board.play(chance.choice(board.state.legal_moves()))
            board.wait()
        view = board._presenter.view()
        assert game.verdict(board.match.outcome).split(":")[0] in str(view)
        board.close()


def test_a_subclass_may_have_other_rules_so_nothing_is_known_of_it():
    class Mine(bw.TicTacToe):
        pass

    knowledge = knowledge_of(Mine())
    assert (
        not knowledge.is_solved
        and not knowledge.data_file("lesson.json")
        and len(knowledge.symmetries) == 1
    )
    assert knowledge.marks_vanish and "perfect" not in levels_for(Mine())


@pytest.mark.parametrize("entry", [e for e in CATALOG if e.example], ids=lambda e: e.folder)
def test_a_copy_of_an_example_plays_as_the_original(entry):
    script = (PACKAGE / "games" / entry.folder / "rules.py").read_text(encoding="utf-8")
    script += f"""
import boardwidget as bw
copy, original = {entry.class_name}(), {entry.constructor}()
assert bw.Match.from_moves(copy.name).game == copy != original
assert bw.AI(3, seed=1)(copy.start()) == bw.AI(3, seed=1)(original.start())
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.slow
def test_a_new_game_needs_only_its_folder_and_a_line(tmp_path):
    ignore = shutil.ignore_patterns("__pycache__")
    games = shutil.copytree(PACKAGE, tmp_path / "boardwidget", ignore=ignore) / "games"
    shutil.copytree(Path(__file__).parents[1] / "solver/nim", games / "nim")
    line = 'CATALOG = [\n    Entry("nim", "Nim", example=True),'
    catalog = games / "__init__.py"
    catalog.write_text(catalog.read_text().replace("CATALOG = [", line))
    subprocess.run([sys.executable, "-m", "boardwidget.games.nim.used"], cwd=tmp_path, check=True)
