import pytest

import boardwidget as bw
from boardwidget.lessons import step as step_module
from boardwidget.lessons.rules import rules_of
from boardwidget.lessons.tasks import Find
from boardwidget.lessons.tutor import Tutor

TTT, OUSTWIT = bw.TicTacToe(), bw.Oustwit()
CORNER = OUSTWIT.position("", "a1")
TRAP = TTT.position("b3 c2 a1", "b2 a3 b1")
GAMES = [TTT, OUSTWIT, bw.TicTacToe(mark_limit=None), bw.Oustwit(size=5, double_win="draw")]


def wrong_answers(task):
    """Every wrong move; or for other tasks, the right answer with one wrong pick."""
    picks = task.state.legal_moves() if isinstance(task, Find) else task.state.game.squares
    answers = [(pick, *task.solution[1:]) for pick in picks]
    return [answer for answer in answers if answer not in task.answers]


def answer(tutor, picks):
    return [tutor.play(pick) for pick in picks][-1]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_every_shipped_step_is_failed_by_each_wrong_answer_and_then_solved(game):
    tutor = Tutor(rules_of(game))
    for index in range(len(tutor.steps)):
        assert tutor.index == index
        while task := tutor.task:
            assert wrong_answers(task)
            for picks in wrong_answers(task):
                feedback = answer(tutor, picks)
                assert feedback.right is False and feedback.text
                assert (tutor.match.state, tutor.task) == (task.state, task)
            assert not tutor.record.solved
            assert answer(tutor, task.solution).right
        assert tutor.record.stars == 1
        tutor.next()
    assert tutor.progress.done


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_the_last_hint_gives_the_answer(game):
    for step in rules_of(game):
        for task in step._tasks.values():
            shown = [each.to or each.label or each.square for each in task.hints[-1].drawings]
            pieces = getattr(task, "pieces", ["?"])
            ends = zip(pieces, shown, strict=True)
            assert tuple(at if end == "stays" else end for at, end in ends) == task.solution


def played_out(game):
    """Each move that the right answers of a game's lesson play, with the position before it."""
    tutor = Tutor(rules_of(game))
    for step in tutor.steps:
        answer(tutor, step.solution)
        yield from zip(tutor.match.states, tutor.match.moves, strict=False)
        tutor.next()


@pytest.mark.parametrize(
    ("game", "events", "endings"),
    [
        (TTT, {"placed", "vanished", "cleared"}, {"line"}),
        (
            OUSTWIT,
            {"placed", "pushed", "blocked", "returned"},
            {"line", "all pieces", "pushed into a line", "double win"},
        ),
    ],
)
def test_the_learner_sees_every_event_and_every_ending(game, events, endings):
    played = list(played_out(game))
    assert {event.kind for state, move in played for event in state.events(move)} == events
    outcomes = [state.play(move).outcome for state, move in played]
    assert {outcome.reason for outcome in outcomes if outcome} == endings


def test_the_threat_that_is_called_unstoppable_is():
    (step,) = [each for each in rules_of(TTT) if each.topic == "Forcing the oldest mark"]
    solution = bw.solve(step.state)
    assert (solution.result, solution.plies, solution.move) == ("win", 3, step.solution[0])


def test_a_wrong_move_is_played_out_explained_and_taken_back():
    state = TTT.position("a1 b3", "b2 c2")
    tutor = Tutor([bw.Step(state, "Block.", "a2", wrong="Look left.")])
    assert repr(tutor.play("C1")) == "✗ After c1, O makes a line with a2. Look left."
    assert tutor.demonstration.moves == ("c1", "a2")
    assert (tutor.match.state, tutor.progress.mistakes) == (state, 1)


def test_a_threat_that_the_right_move_ignores_is_not_held_against_a_wrong_one():
    tutor = Tutor([bw.Step(OUSTWIT.position("", "d4 e4"), "Bump d4.", "c4")])
    feedback = tutor.play("a1")
    assert (feedback.text, feedback.moves) == ("a1 changes nothing else on the board.", ("a1",))


def test_a_win_that_was_not_asked_for_is_not_called_bad():
    tutor = Tutor([bw.Step(TTT.position("a1 a2", "b1 b2"), "Block.", "b3", wrong="No good.")])
    assert tutor.play("a3").text == "a3 makes a line. But this step asks for something else."


def test_an_illegal_move_says_why_and_is_no_mistake():
    tutor = Tutor([bw.Step(TRAP, "Trap.", "c3")])
    with pytest.raises(bw.IllegalMove, match="b3 is still occupied"):
        tutor.play("b3")
    assert tutor.progress.mistakes == 0


@pytest.mark.parametrize(
    "goal",
    [
        ["b2", "a2"],
        " B2,a2 ",
        {"b2": 0, "a2": 0},
        lambda _, after: after.at("a2") or after.at("b2"),
    ],
)
def test_goals_as_people_write_them(goal):
    step = bw.Step(CORNER, "Push.", goal=goal)
    accepted = {move for move in CORNER.legal_moves() if Tutor([step]).play(move).right}
    assert accepted == {"a2", "b2"}


@pytest.mark.parametrize("reply", ["C1", {"c3": "c1"}, lambda state: "c1"])
def test_a_scripted_reply_leads_on(reply):
    first = bw.Step(TRAP, "Trap.", "c3", reply=reply)
    tutor = Tutor([first.then("Spring it.", "win")])
    assert tutor.play("c3").moves == ("c3", "c1")
    assert (tutor.instruction, tutor.record.solved) == ("Spring it.", False)
    assert tutor.play("a2").right is False and tutor.match.moves == ("c3", "c1")
    assert tutor.play("b2").right and tutor.record.solved
    assert first.solution == ("c3",)


def test_a_level_replies_on_every_branch_and_wrong_moves_can_be_scripted():
    keeps_the_win = lambda _, after: bw.solve(after).result == "loss"  # noqa: E731
    step = bw.Step(TTT, "Open.", keeps_the_win, reply="Perfect").then("Go on.", keeps_the_win)
    assert set(step._tasks) == {(), ("a2",), ("b1",), ("b3",), ("c2",)}
    tutor = Tutor([bw.Step(TTT, "Open.", "b1", reply={"a1": "b2"})])
    assert tutor.play("a1").moves == ("a1", "b2")


def test_a_random_reply_is_the_same_for_every_learner():
    steps = [bw.Step(OUSTWIT, "Open.", "c3", reply="random") for _ in range(3)]
    (moves,) = {Tutor([step]).play("c3").moves for step in steps}
    assert len(moves) == 2


def test_none_leaves_an_option_out_and_a_wrong_type_is_named():
    options = dict.fromkeys(["reply", "hint", "success", "wrong", "marks", "topic", "pieces"])
    assert Tutor([bw.Step(CORNER, "Push.", "b2", **options)]).hint() == "Look at a1."
    for name in ("goal", "hint", "success", "wrong", "topic"):
        with pytest.raises(TypeError, match=f"{name} (must be text|takes moves)"):
            bw.Step(CORNER, "Push.", **{"goal": "b2", name: 5})


def test_a_prediction_is_judged_once_every_piece_has_an_answer():
    state = OUSTWIT.position("a4 c5", "c4 d4")
    step = bw.Step(state, "Guess.", predict="b4", pieces="a4 c4 c5", wrong={"c4": "Look behind."})
    assert step.solution == ("off", "c4", "d6")
    tutor = Tutor([step])
    assert repr(tutor.play(" OFF ")) == "Where does Blue's c4 end up?"
    feedback = answer(tutor, ["d4", "d6"])
    assert repr(feedback) == "✗ Blue's c4 is blocked by d4. Look behind."
    assert (feedback.moves, tutor.match.state, tutor.picks) == (("b4",), state, ())
    assert answer(tutor, step.solution).right and tutor.match.state == state.play("b4")


def test_hints_come_in_stages_and_cost_stars():
    tutor = Tutor([bw.Step(CORNER, "Push.", "b2", hint=["One.", "Two."])] * 3)
    hints = [tutor.hint() for _ in range(5)]
    assert hints == ["One.", "Two.", "Look at a1.", "Play b2.", "Play b2."]
    for asked in (0, 1, 0):
        [tutor.hint() for _ in range(asked)]
        tutor.play("b2")
        tutor.next()
    assert [(row["hints"], row["stars"]) for row in tutor.progress.rows()] == [
        (4, 1),
        (1, 2),
        (0, 3),
    ]


def test_a_solved_step_keeps_its_record_and_next_finds_the_unsolved():
    tutor = Tutor([bw.Step(CORNER, "Push.", "b2", topic=topic) for topic in ("A", "", "B")])
    assert [record.topic for record in tutor.progress.steps] == ["A", "A", "B"]
    tutor.play("b2")
    with pytest.raises(ValueError, match="This step is solved"):
        tutor.play("c3")
    tutor.retry()
    tutor.play("c3")
    assert tutor.record.stars == 3
    tutor.go(2)
    tutor.next()
    assert tutor.index == 1


@pytest.mark.parametrize(
    ("state", "options", "cause"),
    [
        (CORNER, {"goal": []}, "No move of Red's meets its goal"),
        (CORNER, {"goal": "win"}, "No move of Red's meets its goal"),
        (CORNER, {"goal": lambda before, after: None}, "No move of Red's meets its goal"),
        (CORNER, {"goal": "b2 a1"}, "a1 is occupied by Blue"),
        (CORNER, {"goal": "g7"}, "g7 is off the board"),
        (CORNER, {"goal": "c3", "reply": "c3"}, "The reply to c3 cannot be played"),
        (CORNER, {"predict": "a1"}, "a1 is occupied"),
        (CORNER, {"predict": "f6"}, "f6 touches no piece"),
        (CORNER, {"predict": "b2", "pieces": "c3"}, "no piece on c3"),
        (CORNER, {"point": []}, "names no square"),
        (CORNER, {}, "exactly one of"),
        (CORNER, {"goal": "b2", "predict": "b2"}, "exactly one of"),
        (CORNER, {"predict": "b2", "reply": "c3"}, "reply= goes with goal="),
        (TTT.position("a1 a2 a3", "b1 b2"), {"goal": "win"}, "The game is over"),
    ],
)
def test_a_step_that_cannot_be_solved_is_refused(state, options, cause):
    with pytest.raises(ValueError, match=cause):
        bw.Step(state, "Do it.", **options)


def test_a_sequel_must_be_solvable_on_every_branch(monkeypatch):
    first = bw.Step(TRAP, "Trap.", "c3 a2", reply="c1")
    with pytest.raises(ValueError, match=r"After a2: .* cannot be solved"):
        first.then("Spring it.", "win")
    monkeypatch.setattr(step_module, "MAX_POSITIONS", 2)
    with pytest.raises(ValueError, match="at most 2 positions"):
        first.then("Spring it.", "win")
