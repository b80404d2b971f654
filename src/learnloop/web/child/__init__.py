"""The child's screen, under /play. Those routes are private; replies go to the API's session routes.

It is plain JavaScript modules and CSS, with no build step. `screens.py` turns a session into what the page
draws. `pytest -m slow tests/web/child` uses it in browsers and holds the first page under 200 kB, and
`.ci/lint-js` checks the scripts against the oldest browsers. It must fit 320 x 568, and 568 x 260.

The server marks. A device is never sent the answer to an open question or step, except for a dictated word,
and loads nothing from the internet. So only a voice that the browser says is on the device is used (Android
says so of all). An answer that cannot be sent waits on the device and is logged once, and a half-written one
is kept there for twelve hours.
"""

from learnloop.web.child.routes import router

__all__ = ["router"]
