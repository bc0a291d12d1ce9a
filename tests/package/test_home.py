import stat

from boardwidget.home import home


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_new_data_folder_is_private_whichever_part_is_made_first(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDWIDGET_HOME", str(tmp_path / "new"))
    assert mode(home("lessons")) == mode(tmp_path / "new") == 0o700


def test_the_usual_folder_is_made_private_if_it_is_not(tmp_path, monkeypatch):
    monkeypatch.delenv("BOARDWIDGET_HOME")
    monkeypatch.setattr("boardwidget.home.user_data_path", lambda *_: tmp_path)
    tmp_path.chmod(0o755)
    assert mode(home()) == 0o700
