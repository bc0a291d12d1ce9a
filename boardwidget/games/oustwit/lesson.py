"""The rules of Oustwit, one step at a time."""

from ...lessons.goals import is_safe
from ...lessons.step import Step
from ...rules import State
from .rules import Oustwit


def steps() -> list[Step]:
    game = Oustwit()
    at = game.position
    return [
        Step(
            game,
            "Take turns to place a piece on an empty square. You are Red: place one on c3.",
            goal="c3",
            reply="e5",
            marks="c3",
            success="It came from your hand, which starts with eight.",
            wrong="That is a legal move, but c3 is the ringed square.",
            topic="Placing",
        ),
        Step(
            at("", "d4"),
            "A piece that lands pushes its neighbours one square away. Push Blue onto the ring.",
            goal="c4",
            marks="e4",
            hint="Land on the side of Blue that is opposite the ring.",
            wrong="Blue has to end on e4.",
            topic="Pushing",
        ),
        Step(
            at("", "c3"),
            "Pushes work along diagonals too. Push Blue onto the ring.",
            goal="d4",
            marks="b2",
            hint="Follow the diagonal from the ring through Blue.",
            wrong="Blue has to end on b2.",
            topic="Diagonals",
        ),
        Step(
            at("", "c4 d2 e3"),
            "Every neighbour moves at once, and nothing else does. Red is about to play c3.",
            predict="c3",
            pieces="c4 d2 e3",
            hint="A neighbour touches the new piece by a side or a corner.",
        ),
        Step(
            at("", "d4 e4"),
            "A piece with another behind it can't be pushed. Land next to d4 without moving it.",
            goal="c4",
            hint="Push it towards e4.",
            success="e4 stood behind d4, so neither moved. A push never shifts two pieces.",
            wrong="Land beside d4, with e4 behind it.",
            topic="Blocked pushes",
        ),
        Step(
            at("e3", "d3 c4"),
            "A piece of either colour can block. Red is about to play c3.",
            predict="c3",
            hint="Look at the square behind each neighbour.",
        ),
        Step(
            at("", "f4"),
            "A piece pushed over the edge goes back to its owner's hand. Send Blue home.",
            goal=_clears_blue,
            hint="Push from the inside, not along the edge.",
            success="It is back in Blue's hand, to be played again.",
            wrong="Blue is still on the board.",
            topic="Back to the hand",
        ),
        Step(
            at("", "a2 b1"),
            "Push both blue pieces off with one move.",
            goal=_clears_blue,
            hint="Two squares touch them both, and one of those pushes the wrong way.",
            wrong="Blue still has a piece on the board.",
        ),
        Step(
            at("e2", "b5"),
            "You push your own pieces as well. Move yours onto the ring.",
            goal="f1",
            marks="d3",
            wrong="Your piece from e2 has to end on d3.",
            topic="Your own pieces",
        ),
        Step(
            at("a4 c5", "c3"),
            "The edge is no kinder to your own pieces. Red is about to play b4.",
            predict="b4",
            hint="Colour makes no difference to a push.",
        ),
        Step(
            at("b3 c3", "a3 e5"),
            "Three of yours next to each other in a row, column or diagonal win. Make a line.",
            goal="win",
            hint="Pushed along their line, two pieces hold each other in place.",
            success="b3 held c3 in place, and that makes three. A pair is a threat.",
            wrong="You have no three in a line.",
            topic="Three in a line",
        ),
        Step(
            at("b3 d3 c4", "a2 b5 d5 e2"),
            "Lines are judged after the pushes. Win by pushing a piece into place.",
            goal="win",
            hint="Which of your pieces could slide into the gap on c3?",
            wrong={"c3": "Landing in the gap pushes both ends away."},
        ),
        Step(
            at("a6 f1", "c4 d4"),
            "Blue has a pair, and threatens to make it three. Break it up.",
            goal=is_safe,
            hint="Blocking one end leaves the other. Push from the side.",
        ),
        Step(
            at("a2 a5 c6 e6 f4 f2 c1", "c3 e3"),
            "All eight of your pieces on the board also wins. Place the last, and lose none.",
            goal=lambda before, after: after.in_hand("red") == 0,
            hint="Stay away from your pieces on the edge.",
            wrong="That leaves a piece in your hand.",
            topic="All eight",
        ),
        Step(
            at("f6", "b3 d3 c4"),
            "A line counts whoever made it. See for yourself: push Blue into a line.",
            goal="c5",
            hint="Blue has a gap on c3.",
            success="Blue wins, on your move. Look where a push ends before you make it.",
            wrong="For once, you are trying to lose on the spot.",
            topic="Pushing your opponent into a line",
        ),
        Step(
            at("a5 b5", "b3 d3 c4"),
            "If one move makes a line for both sides, the mover wins. Dare to win.",
            goal="win",
            hint="Your pair has one open end.",
            success="Both sides have a line, and you moved, so the game is yours.",
        ),
    ]


def _clears_blue(before: State, after: State) -> bool:
    return not after.pieces("blue")
