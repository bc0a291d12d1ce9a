"""Every public name has a docstring that serves Shift-Tab."""

import doctest
import inspect
import re
from importlib import import_module

import pytest

import boardwidget as bw
from boardwidget.presenters.board.presenter import BoardPresenter

PUBLIC = {name: getattr(bw, name) for name in bw.__all__ if name != "examples"}
PUBLIC["pettingzoo.env"] = import_module("boardwidget.adapters.pettingzoo").env
RESULTS = {"Match", "Node", "Proof", "Search"}  # users are given these, and never call the class


def parameters(value):
    if isinstance(value, type) and issubclass(value, BaseException):
        return []
    found = inspect.signature(value).parameters.values()
    return [each.name for each in found if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]


@pytest.mark.parametrize("name", PUBLIC)
def test_it_names_each_parameter(name):
    wanted = [] if name in RESULTS else parameters(PUBLIC[name])
    text = inspect.getdoc(PUBLIC[name]) or ""
    assert text and [each for each in wanted if not re.search(rf"\b{each}\b", text)] == []


@pytest.mark.parametrize("name", [name for name in PUBLIC if isinstance(PUBLIC[name], type)])
def test_each_method_has_one(name):
    kind = PUBLIC[name]
    own = [each for each in kind.__mro__ if each.__module__.startswith("boardwidget")]
    members = {key: getattr(kind, key) for each in own for key in vars(each) if key[0] != "_"}
    methods = {key: each for key, each in members.items() if callable(each)}
    assert [key for key, each in methods.items() if not inspect.getdoc(each)] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", PUBLIC)
def test_its_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = doctest.ELLIPSIS | doctest.IGNORE_EXCEPTION_DETAIL | doctest.NORMALIZE_WHITESPACE
    runner, before = doctest.DocTestRunner(optionflags=flags), set(BoardPresenter.open_boards)
    for test in doctest.DocTestFinder().find(PUBLIC[name], name, globs={"bw": bw}):
        runner.run(test)
    for table in set(BoardPresenter.open_boards) - before:
        BoardPresenter.open_boards[table].close()
    assert runner.tries and not runner.failures
