import pytest
from serving import Served


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    served = Served(tmp_path_factory.mktemp("data"))
    yield served
    served.kill()
