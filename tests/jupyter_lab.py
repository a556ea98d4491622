"""Start the course as a learner does, and drive JupyterLab in a browser."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

COMMAND = [sys.executable, "-c", "from coursework.command import main; main()"]
CONFIG = """
c.LabApp.open_browser = False
c.LabApp.expose_app_in_browser = True
c.LabApp.news_url = None
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
c.LabApp.extension_manager = "readonly"
c.ServerApp.allow_root = True
"""
PANEL = "jupyterapp.shell.currentWidget"
IDLE = f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'"


@contextmanager
def serve(scratch, **environment):
    """Run `coursework` on a folder in `scratch`, away from the user's own Jupyter settings."""
    (scratch / "jupyter_server_config.py").write_text(CONFIG, encoding="utf-8")
    places = {f"JUPYTER_{kind}_DIR": str(scratch) for kind in ("CONFIG", "DATA", "RUNTIME")}
    folder, log = scratch / "mes leçons", scratch / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [*COMMAND, folder], stdout=output, stderr=output, env=os.environ | places | environment
        )
    try:
        deadline, address = time.monotonic() + 60, r"(http://127.0.0.1:\d+)\S*token=(\w{20,})"
        while not (found := re.search(address, log.read_text(errors="replace"))):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield SimpleNamespace(url=found[1], token=found[2], folder=folder, process=process, log=log)
    finally:
        process.send_signal(signal.SIGTERM)
        process.wait(30)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def open_lesson(browser, server, name, height=900):
    page = browser.new_page(viewport={"width": 1280, "height": height})
    page.goto(f"{server.url}/lab/tree/{name}?reset&token={server.token}")
    page.wait_for_function(f"window.jupyterapp && {IDLE}", timeout=60_000)
    return page


def command(page, name, **arguments):
    page.evaluate(
        "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
    )


def run_all(page):
    command(page, "notebook:run-all-cells")
    page.wait_for_function(IDLE)


def scroll_to(page, source):
    """JupyterLab only lays out the cells that are in view."""
    page.evaluate(
        f"""async source => {{
            const book = {PANEL}.content
            book.activeCellIndex = book.widgets.findIndex(
                cell => cell.model.sharedModel.getSource().includes(source))
            await book.scrollToItem(book.activeCellIndex, "start")
        }}""",
        source,
    )


def open_lab(browser, server, name):
    page = open_lesson(browser, server, name)
    run_all(page)
    scroll_to(page, "labs.")
    page.locator(".lab-live img").wait_for()
    return page


def changes_picture(page, action):
    before = page.locator(".lab-live img").get_attribute("src")
    action()
    page.wait_for_function("old => document.querySelector('.lab-live img').src !== old", arg=before)
