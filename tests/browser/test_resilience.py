import shutil
from itertools import pairwise

import pytest
from playwright.sync_api import expect

import clew
from clew import formats
from clew.student import STARTER
from page_driver import FIVE_BY_FIVE, link
from site_builder.server import DIST, Handler
from site_builder.site import ONLINE_ONLY, write_site


def await_offline(app):
    expect(app.page.get_by_text("Ready for use offline")).to_be_visible()
    return app


def test_features_never_used_before_work_once_the_server_has_stopped(new_app, serve):
    server = serve(prefix="/a/deep/folder/")
    app = await_offline(new_app(server, offline=True).visit())
    server.stop()
    app.context.new_cdp_session(app.page).send("Network.clearBrowserCache")
    app = new_app(beside=app, offline=True).visit(link(9, 9, "wilson", shape="hex", mask="heart"))
    assert app.open(formats.write(clew.generate(5, 5), "png")).maze.width == 5
    expect(app.tab("Compare").page.locator("tbody tr")).to_have_count(2)
    assert app.tab("Code").run_code(f"import csv, numpy.random\n{STARTER}").startswith("Correct")
    assert app.tab("Edit").press("Blank cells").moves > 0
    expect(app.tab("Play").button("Hint")).to_be_visible()
    app.button("Export…").click()
    assert app.download("Save file").startswith(b"\x89PNG")
    app.keys("Escape").button("Book…").click()
    assert app.settle().download("Download PDF").startswith(b"%PDF")
    app.keys("Escape").button("Help and shortcuts").click()
    expect(app.page.get_by_role("dialog")).to_contain_text("Licences")
    assert "Mozilla Public License" in app.page.evaluate("async () => (await fetch('licences.txt')).text()")
    assert app.text("#alert") == ""


def test_the_site_is_installable_and_confined_to_its_own_files(new_app, serve):
    app = await_offline(new_app(offline=True).visit())
    session = app.context.new_cdp_session(app.page)
    faults = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    assert session.send("Page.getAppManifest")["errors"] == []
    blocked = app.page.evaluate(
        """(address) => new Promise((resolve) => {
          addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
          fetch(address, { mode: "no-cors" }).then(() => resolve("fetched"), () => {});
        })""",
        serve().url,
    )
    assert blocked == "connect-src"
    app.errors.clear()


def release(site, name):
    """Turns the site into another build, whose app has this name."""
    old = next(site.glob("app-*")).name
    files = {path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*.*")}
    del files["sw.js"]
    renamed = {
        path.replace(old, name): data.replace(old.encode(), name.encode()) for path, data in files.items()
    }
    write_site(renamed, site)


def come_back(app):
    app.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    return app


def cache_names(app):
    return app.page.evaluate("caches.keys()")


def test_updates_wait_for_the_user_never_mix_builds_and_spare_those_that_tabs_run(new_app, serve, tmp_path):
    shutil.copytree(DIST, site := tmp_path / "site")
    app = new_app(serve(root=site), offline=True).visit()
    app.page.evaluate(
        "async () => (await caches.open('another site')).put('index.html', new Response('theirs'))"
    )
    await_offline(app).open(FIVE_BY_FIVE).type("Goal", "1,5")
    first, stays = next(site.glob("app-*")).name, new_app(beside=app).visit()

    def builds(tab):
        names = tab.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        return {name.split("/")[-2] for name in names if "/app-" in name}

    for before, after in pairwise([first, "app-b", "app-c"]):
        release(site, after)
        expect(come_back(app).page.get_by_text("A new version of Clew is ready")).to_be_visible()
        assert builds(app.tab("Edit").await_address()) == {before}
        with app.page.expect_navigation():
            app.button("Reload").click()
        assert (await_offline(app.settle()).moves, builds(app)) == (4, {after})

    assert len(cache_names(app)) == 3
    assert stays.tab("Code").run_code().startswith("Correct") and builds(stays) == {first}
    stays.page.close()
    app.until(lambda: len(cache_names(come_back(app))) == 2)
    theirs = "async () => (await caches.match('index.html', { cacheName: 'another site' })).text()"
    assert app.page.evaluate(theirs) == "theirs"


def test_a_cache_that_another_site_has_cleared_is_refilled_or_reported(new_app, serve):
    clear = "async () => { for (const name of await caches.keys()) await caches.delete(name); }"
    count = "async () => (await (await caches.open((await caches.keys())[0])).keys()).length"
    app = await_offline(new_app(server := serve(), offline=True).visit())
    files = len({path.name for path in DIST.rglob("*.*")} - {"sw.js", *ONLINE_ONLY})
    assert app.page.evaluate(count) == files
    app.page.evaluate(clear)
    assert await_offline(app.reload()).page.evaluate(count) == files

    server.stop()
    app.page.evaluate(clear)
    expect(come_back(app).page.get_by_text("could not be stored for use offline")).to_be_visible()


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("pyodide.asm.wasm", "cut off"),
        ("pyodide.asm.wasm", "damaged"),
        ("library.pack", "cut off"),
        ("core.pack", "damaged"),
        ("pyodide.asm.js", "missing"),
        ("worker.js", "missing"),
    ],
)
def test_a_broken_download_ends_in_a_message_and_a_retry(new_app, serve, name, fault):
    class Faulty(Handler):
        is_broken = True

        def send_file(self, file):
            content = file.read_bytes()
            if not (Faulty.is_broken and file.name == name):
                super().send_file(file)
            elif fault == "missing":
                self.reply(404, b"", {})
            elif fault == "damaged":
                self.reply(200, content[:500] + content[900:], {"Cache-Control": "max-age=600"})
            else:
                self.reply(200, content[: len(content) // 2], {"Content-Length": str(len(content))})

    app = new_app(serve(handler=Faulty), offline=True).visit(link(7, 7), wait=False)
    expect(app.alert).to_contain_text("Python could not start")
    expect(app.page.get_by_role("progressbar")).to_be_hidden()
    Faulty.is_broken = False
    assert await_offline(app.press("Try again")).moves == clew.solve(clew.generate(7, 7)).moves


def test_a_part_that_cannot_be_downloaded_ends_in_a_message_and_a_retry(new_app, serve):
    class Patchy(Handler):
        is_broken = True

        def send_file(self, file):
            if Patchy.is_broken and file.name.startswith("clew.formats-"):
                self.reply(404, b"", {})
            else:
                super().send_file(file)

    app = new_app(serve(handler=Patchy)).visit(link(7, 7)).open(FIVE_BY_FIVE)
    expect(app.alert).to_contain_text("could not be downloaded")
    Patchy.is_broken = False
    assert app.press("Try again").moves == 12


def test_a_worker_that_dies_or_runs_out_of_memory_is_replaced_with_nothing_lost(app):
    app.visit().open(FIVE_BY_FIVE).type("Goal", "1,5")
    app.page.workers[-1].evaluate("() => { WebAssembly.Memory.prototype.grow = () => null.full; }")
    expect(app.ask_for(3000, 3000, 1).alert).to_contain_text("ran out of memory")
    assert app.settle().moves == 4
    assert app.press("Try again").page.url.count("size=3000x3000") == 1

    app.press("Undo").page.workers[-1].evaluate("() => void setTimeout(() => null.dead)")
    app.page.wait_for_timeout(100)
    assert app.choose("Solver", "A*").moves == 4
    app.errors.clear()


DENIED = """for (const name of ["localStorage", "indexedDB"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });
}"""
FULL = """Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
  throw new DOMException("Full", "QuotaExceededError");
};"""


@pytest.mark.parametrize("storage", [DENIED, FULL], ids=["denied", "full"])
def test_without_storage_the_page_says_so_and_works(app, storage):
    app.context.add_init_script(storage)
    app.visit().open(FIVE_BY_FIVE)
    expect(app.page.locator("#notices")).to_contain_text("storage is full or switched off")
    assert app.press("Generate").press("Undo").reload().moves == 12
    assert app.tab("Code").press("Start over").press("Start over").run_code().startswith("Correct")


def test_a_cache_too_small_for_the_site_is_reported(new_app):
    app = new_app(offline=True)
    quota = {"origin": "/".join(app.url.split("/")[:3]), "quotaSize": 1_000_000}
    (session := app.context.new_cdp_session(app.page)).send("Storage.overrideQuotaForOrigin", quota)
    expect(app.visit().page.get_by_text("could not be stored for use offline")).to_be_visible()
    session.send("Storage.overrideQuotaForOrigin", {"origin": quota["origin"]})
    await_offline(app.press("Retry"))
