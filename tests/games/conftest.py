import pytest

from tests.games.played import GAMES, random_match


@pytest.fixture(params=GAMES, ids=lambda game: game.name)
def game(request):
    """Each game in turn."""
    return request.param


@pytest.fixture
def match(game):
    """A whole game, with a winner, and with every kind of move that the game has."""
    return random_match(game)
