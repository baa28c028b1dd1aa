import pytest
from hosted_site import HostedSite
from serving import Served
from visitors import WAYS, Site, Visitor, begin_match


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """For tests of the server alone. Those in a browser use `site`."""
    with Served(tmp_path_factory.mktemp("data")) as served:
        yield served


@pytest.fixture
def seeded_match():
    return lambda served, *match, **seed: begin_match(served.folder, *match, **seed)


@pytest.fixture(scope="session")
def running_site(pytestconfig, tmp_path_factory):
    built = pytestconfig.option.site
    site = HostedSite(built) if built else Site(tmp_path_factory.mktemp("site"))
    yield site
    site.close()


@pytest.fixture
def site(running_site):
    """The app, with nothing kept in it."""
    running_site.empty()
    return running_site


@pytest.fixture
def visit_by(site, open_page, faults_of_access):
    """Opens a screen in a fresh profile, by "touch" or "keyboard". It fetches nothing else."""
    outside, own = [], (site.link, "blob:", "data:")

    def visitor(way, address, **settings):
        page = site.new_page(open_page, **WAYS[way], **settings)
        page.on("request", lambda asked: asked.url.startswith(own) or outside.append(asked.url))
        me = Visitor(site, page, way, faults_of_access)
        me.go(address)
        return me

    yield visitor
    assert not outside


@pytest.fixture(params=WAYS)
def visit(request, visit_by):
    """The test runs twice: by touch on a phone, and by keyboard on a dark desktop."""
    return lambda address, **settings: visit_by(request.param, address, **settings)
