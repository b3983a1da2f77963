import pytest
from support import server


@pytest.fixture(scope="session")
def served_in(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="session")
def http(served_in):
    with server(served_in) as client:
        yield client
