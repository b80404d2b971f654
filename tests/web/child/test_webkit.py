"""The child's main path in WebKitGTK, which shares its engine with Safari. It is driven by mouse."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from tablet import PATIENCE_MS, SPILLS

from learnloop.web.pairing import invite_device

pytestmark = pytest.mark.slow
webdriver = pytest.importorskip("selenium.webdriver")
WebDriverWait = pytest.importorskip("selenium.webdriver.support.wait").WebDriverWait
PLACE = "localStorage['learnloop/place/sam/maths']"


@pytest.fixture
def webkit(tmp_path):
    driver = shutil.which("WebKitWebDriver")
    binary = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (driver and binary and shutil.which("Xvfb")):
        pytest.skip("it needs Debian's webkit2gtk-driver and xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(tmp_path)}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(binary)
            options.add_argument("--automation")
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=env)) as browser:
                browser.set_window_size(768, 1000)
                yield browser
        finally:
            screen.terminate()


def test_from_pairing_through_a_lesson_a_miss_and_a_word_to_the_path(webkit, engine, site, live, script):
    wait = WebDriverWait(webkit, PATIENCE_MS / 1000, 0.05)

    def tap(*names):
        """Each is the label or the text of something that is in sight."""
        for name in names:
            named = f"@aria-label='{name}' or normalize-space()='{name}'"
            ready = "main[not(contains(@class, 'settling') or contains(@class, 'frozen'))]"
            path = f"//{ready}//*[self::a or self::button or self::input][not(@disabled)][{named}]"
            wait.until(lambda _, path=path: webkit.find_element("xpath", path), name).click()

    def see(words):
        wait.until(lambda _: words in webkit.execute_script("return document.body.innerText"), words)
        assert webkit.execute_script(f"return ({SPILLS})()") == []

    engine.add_learner("Sam", grade=5, id="sam")
    script.ask("63 - 28", lesson=("worked-example", "smaller-from-larger", "52 - 27"))
    script.ask("1/2 + 1/3", "7 + 8")
    webkit.get(invite_device(site, live).url)
    webkit.find_element("tag name", "button").click()
    tap("Sam", "Maths", "Next", "Next", "Trade 1 ten for 10 ones")
    see("That is still 52")
    while not webkit.find_elements("xpath", "//button[normalize-space()='My turn']"):
        tap("Next")
    tap("My turn")
    see("Step 1 of")
    tap("Skip the steps")
    see("Question 1")
    tap("5", "4", "Check")
    see("In the ones")
    webkit.refresh()
    tap("Borrow, tens", "5", "Borrow, ones", "1", "3", "5", "3", "Check", "Next", "Hint", "5", "Bottom", "6")
    see("Question 2")
    tap("Check")
    see("Right! Question 2")
    session = site.courses.session(webkit.execute_script(f"return JSON.parse({PLACE}).session"))
    assert [(each.answer, each.correct) for each in session._log.replies] == [
        ("45", 0),
        ("35", 1),
        ("5/6", 1),
    ]
    tap("Next")
    see("Question 3")
    session.finish()
    webkit.refresh()
    tap("Home")
    script.waiting.clear()
    script.ask("plural of box")
    tap("Spelling", *"boxs", "Move left", "e", "Check")
    see("Right! Question 1")
    tap("Take a break", "My path")
    see("You are here")
