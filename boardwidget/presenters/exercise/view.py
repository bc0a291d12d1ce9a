"""What the page is told about an exercise. It holds nothing of the key until that is earned."""

from typing import Literal, TypedDict

from ...draw.gametree import TreeDrawing, TreeNode
from ...lessons.exercises.marking import Slip
from ...lessons.exercises.question import Question
from ...lessons.work import Entries


class Checked(TypedDict):
    verdict: Literal["right", "wrong", "unfinished"]
    text: str
    node: int | None  # the one that is ringed


class ExerciseView(TypedDict):
    title: str
    details: str
    instruction: str
    prunes: bool
    signed: bool  # whether a value may need more than digits and a point
    drawing: TreeDrawing
    typed: list[str]  # each node's value as it was typed, in the order of the drawing
    checked: Checked | None
    stars: int
    begun: bool
    cleared: bool  # whether Clear can still be undone
    unsaved: str  # why the work cannot be written


def filled(question: Question, entries: Entries, slip: Slip | None = None) -> TreeNode:
    """The question with the student's entries on it, and a ring round `slip`."""
    top = question.drawn()
    for name, (depth, node) in zip(question.places, top.walk(), strict=True):
        if node.status == "pruned":
            continue
        node.cuttable = question.prunes and depth > 0
        if slip and slip.node == name:
            node.ringed = "edge" if slip.kind == "cut" else "value"
        if name in entries["cuts"]:
            node.crossed = True
            for _, each in node.walk():
                each.status = "pruned"
        elif node.children:
            node.value = entries["values"].get(name, "")
    return top
