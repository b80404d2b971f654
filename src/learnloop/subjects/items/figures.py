"""The pictures that an author can give an item: any that has keys, and an image file of their own."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from learnloop.content import Answerable, Block, Image, Picture, Text
from learnloop.content.pictures import index, pictures_named
from learnloop.curriculum.tables import Table
from learnloop.render import to_text
from learnloop.render.text import figure_text
from learnloop.text import listed, quoted

# What every browser shows.
IMAGE_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}
# An image travels inside each question and each worksheet. This is several times a diagram's usual size.
MAX_IMAGE_BYTES = 1_000_000
IMAGE_KEYS = ("image", "image_url", "image_description")
PICTURE_KEYS = ("picture", *(key for each in index() for key in each.keys), *IMAGE_KEYS)
# The planner makes the same few problems again and again.
_drawn = lru_cache(maxsize=1024)(figure_text)


@dataclass(frozen=True, slots=True)
class Figures:
    pictures: tuple[Picture, ...]
    image: Path | None
    description: str
    named: str | None = None
    """The image's file or address, as the author gave it. An address is passed on, and never opened."""

    @property
    def in_words(self) -> str:
        """What stands for the image in a prompt."""
        return f"(Picture: {self.description})" if self.named and self.description else ""

    @property
    def opening(self) -> str:
        return opening_of(self.pictures)

    @property
    def answered_on(self) -> Answerable | None:
        return next((each for each in self.pictures if isinstance(each, Answerable)), None)

    @property
    def above(self) -> str:
        """What a layout draws above the prompt, which has these pictures in words."""
        return "".join(f"{_drawn(each)}\n\n" for each in self.pictures if each.opening)

    @property
    def in_prompt(self) -> list[Picture]:
        return [each for each in self.pictures if each.is_in_prompt and not each.opening]

    def as_text(self) -> str:
        """What a prompt shows of them."""
        return "\n".join(filter(None, (to_text(self.in_prompt), self.in_words)))

    def blocks(self) -> list[Block]:
        """The file is read only now, so a large bank costs nothing to load."""
        blocks: list[Block] = list(self.pictures)
        if self.image:
            try:
                data = b64encode(self.image.read_bytes()).decode()
            except OSError:
                return [*blocks, Text(self.in_words)]
            blocks.append(
                Image(f"data:{IMAGE_TYPES[self.image.suffix.lower()]};base64,{data}", self.description)
            )
        elif self.named:
            blocks.append(Image(self.named, self.description))
        return blocks


def given_pictures(table: Table) -> dict[str, Any]:
    """The keys that give it a picture, as the author wrote them."""
    if str(table.data.get("picture")).lower().endswith(tuple(IMAGE_TYPES)):
        table.fault("'picture' is for text art; give a file as 'image'", "picture", warning=True)
    return table.pictures(PICTURE_KEYS)


def read_pictures(table: Table) -> tuple[Picture, ...]:
    """What is looked at comes before what is answered on."""
    pictures = filter(None, (kind.read(table) for kind in pictures_named(*given_pictures(table))))
    return tuple(sorted(pictures, key=lambda each: isinstance(each, Answerable)))


def opening_of(pictures: Iterable[Picture]) -> str:
    """What goes before the question in a problem's text."""
    return "".join(f"{each.opening} " for each in pictures if each.opening)


def read_figures(table: Table) -> Figures | None:
    """None if the table has no picture and no image.

    These keys go on an item, a template or a part of a lesson. Formulas in braces are filled in first, as in
    `clock = "{h}:{m:02}"` or `coins = "{[10] * n}"`. A number in brackets after a key's limits is
    its default. For a picture of your own:

    - `image`: a PNG, JPEG, GIF, WebP or SVG file, in the curriculum's folder or below it.
    - `image_url`: an address, for an app to show. learnloop never fetches it, and its own pages show the
      description instead, unless it is a `data:` URL.
    - `image_description`: needed with either. It is read aloud and shown in a terminal, so keep the answer
      out of it.
    - `picture`: lines of text art, shown under a question.
    """
    name, description = table.text("image"), " ".join(table.text("image_description").split())
    pictures, image = read_pictures(table), _image(table, name) if name else None
    address = _address(table)
    if name and address:
        table.fault("an item can have an 'image' or an 'image_url', but not both", "image_url")
    if (name or address) and not description:
        cause = "an image needs an 'image_description', for a child who cannot see it"
        table.fault(cause, "image" if name else "image_url", warning=not name)
    named = name if image else address or None
    return Figures(pictures, image, description, named) if pictures or named else None


def _address(table: Table) -> str:
    if not str(table.data.get("image_url")).startswith("data:image/"):
        return table.text("image_url")
    address = table.value("image_url", str, "", "text")
    # Base64 takes four characters for three bytes.
    if 3 * len(address) > 4 * MAX_IMAGE_BYTES:
        table.fault(f"the image is larger than {MAX_IMAGE_BYTES // 1_000_000} MB", "image_url")
    return address


def _image(table: Table, name: str) -> Path | None:
    """Only from the curriculum's own folder, so that a shared curriculum cannot show private files."""
    if not table.document.is_file:
        cause = "is a file, which a published curriculum cannot have; give an 'image_url'"
        table.fault(f"the image {quoted(name)} {cause}", "image")
        return None
    folder = Path(table.document.file).resolve().parent
    try:
        path = (folder / name.replace("\\", "/")).resolve()
        if not path.is_relative_to(folder):
            cause = "must be in the curriculum's folder, or in a folder inside it"
        elif path.suffix.lower() not in IMAGE_TYPES:
            cause = f"must end in {listed(list(IMAGE_TYPES), 'or')}"
        elif not path.is_file():
            cause = "is not there"
        elif path.stat().st_size > MAX_IMAGE_BYTES:
            cause = f"is larger than {MAX_IMAGE_BYTES // 1_000_000} MB"
        else:
            return path
    except (OSError, ValueError, RuntimeError):
        cause = "cannot be opened"
    table.fault(f"the image {quoted(name)} {cause}", "image")
    return None
