"""The lessons in real JupyterLab. Needs Chromium: uv run --group browser pytest tests/browser"""

from functools import partial

import pytest
from jupyter_lab import (
    PANEL,
    changes_picture,
    chromium,
    command,
    open_lab,
    open_lesson,
    run_all,
    scroll_to,
    serve,
)
from lessons import PATHS
from playwright.sync_api import expect

LABS = [PATHS[number - 1].name for number in (2, 3, 7, 8)]


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def server(tmp_path, browser):
    with serve(tmp_path) as server:
        yield server
        for context in browser.contexts:
            context.close()


@pytest.mark.parametrize("name", LABS)
def test_a_lab_is_a_still_until_it_runs_and_then_follows_its_controls(browser, server, name):
    page = open_lesson(browser, server, name)
    scroll_to(page, "labs.")
    expect(page.locator(".lab-still img")).to_be_visible()
    run_all(page)
    scroll_to(page, "labs.")
    expect(page.locator(".lab-live img")).to_be_visible()
    expect(page.locator(".lab-still img")).to_be_hidden()

    handles = page.locator(".lab-live .noUi-handle").all()
    assert handles
    for handle in handles:
        is_last = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
        changes_picture(page, partial(handle.press, "ArrowLeft" if is_last else "ArrowRight"))
    for track in page.locator(".lab-live .noUi-base").all():
        far_end = {"x": track.bounding_box()["width"] - 2, "y": 1}
        changes_picture(page, partial(track.click, position=far_end))
    for switch in page.locator(".lab-live [type=checkbox]").all():
        changes_picture(page, partial(switch.press, "Space"))
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)


def test_play_moves_the_descent(browser, server):
    page = open_lab(browser, server, LABS[1])
    page.locator(".lab-live .widget-play button").first.press("Enter")
    expect(page.locator(".lab-live p")).to_contain_text("After step 1", timeout=15_000)


def test_a_burst_of_moves_leaves_no_backlog(browser, server):
    page = open_lab(browser, server, LABS[1])
    page.evaluate("""() => {
        window.frames_seen = 0
        new MutationObserver(() => frames_seen++).observe(
            document.querySelector(".lab-live .widget-html-content"), {childList: true})
        const handle = document.querySelector(".lab-live .noUi-handle")
        for (let i = 0; i < 90; i++)
            handle.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight", bubbles: true}))
    }""")
    expect(page.locator(".lab-live p")).to_contain_text("After step 94,")
    assert page.evaluate("frames_seen") < 10


def test_a_saved_lesson_reopens_with_its_still_and_no_error(browser, server):
    page = open_lab(browser, server, LABS[0])
    command(page, "docmanager:save")
    page.evaluate(f"{PANEL}.sessionContext.shutdown()")
    page.close()
    page = open_lesson(browser, server, LABS[0])
    scroll_to(page, "labs.")
    page.get_by_text("model not found").wait_for(state="attached")
    expect(page.locator(".lab-still img")).to_be_visible()
    expect(page.get_by_text("model not found")).to_be_hidden()
