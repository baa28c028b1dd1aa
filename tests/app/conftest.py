import pytest
from serving import Served


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("data")) as served:
        yield served
