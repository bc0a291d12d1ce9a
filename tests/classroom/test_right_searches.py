"""A sample of the corpus. `python -m benchmarks.grader` runs all of it, and its mutants."""

import pytest

import boardwidget as bw
from tests.classroom.corpus.programs import sample
from tests.classroom.corpus.right import RIGHT

pytestmark = pytest.mark.slow


def test_the_corpus_is_large():
    assert len(RIGHT) >= 40


@pytest.mark.parametrize("name", sample(RIGHT))
def test_a_right_search_passes(name):
    program = RIGHT[name]
    report = bw.check(program.load(), program.algorithm, workers=0)
    assert report.passed and report.score == 1, report
