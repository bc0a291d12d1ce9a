"""A sample of the corpus. `python -m benchmarks.grader` runs all of it, and its mutants."""

import pytest

import boardwidget as bw
from tests.classroom.corpus.oracle import objection
from tests.classroom.corpus.programs import impatient, sample
from tests.classroom.corpus.wrong import WRONG

pytestmark = pytest.mark.slow


def test_the_corpus_is_large():
    assert len(WRONG) >= 60


@pytest.mark.parametrize("name", sample(WRONG))
def test_a_wrong_search_fails_for_its_true_cause(name):
    program = WRONG[name]
    report = bw.check(impatient(program.load()), program.algorithm, workers=0)
    assert objection(program, report, right=False) == "", report
