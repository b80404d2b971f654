"""Write a reference page for each module in generate/. Run: python docs/make_reference.py"""

import runpy
from pathlib import Path

DOCS = Path(__file__).parent
NOTE = "Generated from the code by `python docs/make_reference.py`."
GENERATORS = {f"reference-{path.stem}.md": path for path in sorted(DOCS.glob("generate/*.py"))}


def generated(name):
    title, _, body = runpy.run_path(str(GENERATORS[name]))["page"]().partition("\n")
    return f"{title}\n\n{NOTE}\n{body}"


if __name__ == "__main__":
    for name in GENERATORS:
        (DOCS / name).write_text(generated(name), encoding="utf-8")
