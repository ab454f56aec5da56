import pytest
from playwright.sync_api import sync_playwright

from page_driver import DESKTOP, App
from site_builder import chromium
from site_builder.server import SiteServer


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium.find(), args=chromium.FLAGS)


@pytest.fixture
def serve():
    servers = []

    def start(**settings):
        servers.append(SiteServer(**settings).start())
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def new_app(browser, serve):
    """Makes tabs, each in a fresh profile unless it is `beside` another. No tab may log an error."""
    apps = []

    def make(server=None, *, beside=None, offline=False, **options):
        settings = {**DESKTOP, "service_workers": "allow" if offline else "block", **options}
        context = beside.context if beside else browser.new_context(**settings)
        apps.append(App(context, beside.url if beside else (server or serve()).url))
        return apps[-1]

    yield make
    for app in apps:
        app.context.close()
    # Some tests break downloads on purpose.
    expected = ("Failed to load resource", "Failed to find a valid digest")
    assert [error for app in apps for error in app.errors if not error.startswith(expected)] == []


@pytest.fixture
def app(new_app):
    return new_app()
