import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test may touch the user's own saved matches or relay."""
    monkeypatch.setenv("BOARDWIDGET_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.delenv("BOARDWIDGET_SERVER", raising=False)
