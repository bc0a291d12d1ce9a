"""The rules of vanishing tic-tac-toe, one step at a time."""

from ...lessons.step import Step
from .rules import TicTacToe


def steps() -> list[Step]:
    game = TicTacToe()
    at = game.position
    return [
        Step(
            game,
            "X and O take turns to mark an empty square. You are X: mark the centre.",
            goal="b2",
            reply="a3",
            success="Squares are named as in chess, so the centre is b2.",
            wrong="That is a legal move, but it is not the centre.",
            topic="Lines",
        ),
        Step(
            at("a1 b2", "b1 a2"),
            "Three in a row, a column or a diagonal wins. Finish your line.",
            goal="win",
            hint="Diagonals count.",
            wrong="Your marks are not in a line yet.",
        ),
        Step(
            at("a1 b3", "b2 c2"),
            "O has two in a row. Block the third square.",
            goal="a2",
            hint="Where would O like to play next?",
            success="Blocked. So far this is the game you know.",
        ),
        Step(
            at("a1 b3 a2", "b2 c2 a3"),
            "Each side keeps only three marks. Place a fourth on c1, and watch your oldest.",
            goal="c1",
            marks="c1",
            success="a1 was your oldest mark, so it went. Six marks is the limit.",
            wrong="This time, play on the ringed square.",
            topic="The six-mark limit",
        ),
        Step(
            at("b3 a2 c1", "b2 c2 a3", turn="o"),
            "With six marks down, one of them blinks. Click the mark that vanishes next.",
            point="b2",
            hint="It is O's turn.",
            success="The mark that blinks is the oldest of the side to move.",
            wrong="Look for the mark that fades in and out.",
            topic="The blink",
        ),
        Step(
            at("a3 c2 b1", "c3 b2 a2"),
            "a3 is X's oldest mark, and c3 is O's. X is about to play a1.",
            predict="a1",
            pieces="a3 c3",
            hint="Only the side that moves loses a mark.",
            success="Only the mover's oldest mark goes. Now it is O's turn, and c3 blinks.",
        ),
        Step(
            at("b2 a1 c2", "b1 a3 c3"),
            "It would be nice to keep the centre by marking it again. Try: click it.",
            point="b2",
            success="No luck. You place first and the old mark goes after, so b2 is still taken.",
            wrong="Try the blinking mark.",
            topic="The blinking square is taken",
        ).then(
            "So play an empty square. O threatens the top row.",
            goal="b3",
            success="Blocked. The centre is free now, and O gets the first chance at it.",
        ),
        Step(
            at("a1 b1 b2", "a2 c2 a3"),
            "Three squares seem to finish a line for you. Only one does. Win.",
            goal="win",
            hint="Which two of your marks will still be there after the move?",
            success="Lines are judged once the oldest mark has gone, and this one did not need it.",
            topic="The line that vanishes",
        ),
        Step(
            at("b3 a1 c1", "b1 c2 a3", turn="o"),
            "O's b1 blocks your bottom row. O is about to play b2.",
            predict="b2",
            pieces="b1",
            hint="What does blinking mean?",
            success="O had to move, so the block has expired.",
            topic="The block that expires",
        ).then("Your row is open again. Win.", goal="win", success="No block lasts for ever."),
        Step(
            at("b3 c2 a1", "b2 a3 b1"),
            "O's oldest mark, b2, goes with O's next move. Aim a line through it.",
            goal="c3",
            reply="c1",
            marks="b2",
            hint=["Your newest mark, a1, will last long enough.", "Which line has a1 and b2?"],
            success="O can't block on b2, since its own mark is in the way.",
            wrong={
                "a2": "That aims a2 and c2 at b2, but c2 vanishes before you can play there.",
                "c1": "You have no line waiting on b2.",
            },
            topic="Forcing the oldest mark",
        ).then(
            "O had to give up the centre. Win.",
            goal="win",
            success="That is how most games are won: with a threat that nobody can block.",
        ),
        Step(
            TicTacToe(mark_limit=None).position("a3 c3 a2 b1", "b3 b2 c2 a1"),
            "With the limit switched off, the board can fill. X plays c1, and makes no line.",
            predict="c1",
            pieces="b2",
            hint="A full board with no line ties the round, but the game is not over.",
            success="The round is tied, and the whole board clears.",
            topic="Tie and clear",
        ).then(
            "Play goes on, and O was next. Start the new round in a corner.",
            goal="a1 a3 c1 c3",
            success="Under the six-mark limit the board never fills, so this never happens.",
            wrong="That is not a corner.",
        ),
    ]
