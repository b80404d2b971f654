"""The reference for apps: routes from the OpenAPI document, the MCP server's tools, and the block kinds."""

import asyncio
import inspect
import json
from itertools import groupby
from pathlib import Path

from learnloop import Engine, content, render
from learnloop.content.keypads import KEYPADS
from learnloop.content.working import MAX_CELLS, MAX_DIGITS, MAX_LINE_CHARS, MAX_LINES
from learnloop.engine.published import MAX_CURRICULA, MAX_NAME_CHARS
from learnloop.formats.question_banks.uploads import CHECK_SECONDS
from learnloop.mcp.server import create_server
from learnloop.web import errors
from learnloop.web.api.beliefs import MAX_STEPS
from learnloop.web.api.recording import MAX_BATCH
from learnloop.web.app import create_app
from learnloop.web.queueing import PUBLISHERS, WAIT_SECONDS

# The document's description explains these once.
COMMON = ("curriculum", "at", "after", "limit")
# What a front end has to read. The other replies are the library's types, or plain from their fields.
SESSION_PARTS = ("Session", "Question", "SessionLesson", "OpenStep", "Input")
BLOCKS = Path(__file__).parents[1] / "blocks.schema.json"
RENDERERS = (
    render.to_text,
    render.to_html,
    render.to_svg,
    render.to_speech,
    content.blocks_to_data,
    content.blocks_from_data,
)


def one_line(text):
    return " ".join((text or "").split())


def names(words):
    return ", ".join(f"`{word}`" for word in words)


def table(heads, rows):
    rows = [heads, ["---"] * len(heads), *rows]
    return ["| " + " | ".join(one_line(cell).replace("|", r"\|") for cell in row) + " |" for row in rows]


def referred(schema):
    """The name of the component that this is, or is first among its alternatives."""
    return schema.get("anyOf", [schema])[0].get("$ref", "").rpartition("/")[2]


def described(name, schema, required=False):
    options = [each for part in schema.get("anyOf", [schema]) for each in part.get("enum", ())]
    notes = ["Required." * required, schema.get("description"), options and f"One of {names(options)}."]
    return f"`{name}`", one_line(" ".join(filter(None, notes)))


def bullets(fields):
    """A line for each field that has something to say, and one for all the others."""
    plain = [name for name, note in fields if not note]
    return [f"- {name} {note}" for name, note in fields if note] + [f"- {', '.join(plain)}"] * bool(plain)


def fields_of(schema, *, sent=False):
    required = schema.get("required", ()) if sent else ()
    return [described(name, each, name in required) for name, each in schema["properties"].items()]


def route(method, path, operation, schemas):
    lines = ["", f"### {method.upper()} {path}", "", operation["description"]]
    fields = [
        described(f"?{each['name']}", {} if each["name"] in COMMON else each["schema"], each["required"])
        for each in operation.get("parameters", ())
        if each["in"] == "query"
    ]
    if body := operation.get("requestBody"):
        schema = schemas[referred(body["content"]["application/json"]["schema"])]
        lines[-1] += f" {one_line(schema['description'])}" if "description" in schema else ""
        fields += fields_of(schema, sent=True)
    reply = operation["responses"].get("200", {}).get("content", {}).get("application/json", {})
    if name := referred(reply.get("schema", {})):
        shown = "a session" if name == "Session" else names(schemas[name]["properties"])
        lines += ["", f"Gives {shown}."]
    return [*lines, "", *bullets(fields)] if fields else lines


def routes(document):
    schemas = document["components"]["schemas"]
    found = [
        (operation["tags"][0], route(method, path, operation, schemas))
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    ]
    for tag, group in groupby(found, lambda each: each[0]):
        yield from ["", f"## Routes: {tag}", *(line for _, lines in group for line in lines)]


def shape(title, schema):
    about = [one_line(schema["description"]), ""] if "description" in schema else []
    return ["", f"### {title}", "", *about, *bullets(fields_of(schema))]


def failures():
    codes = sorted({*errors.KINDS.values(), *errors.CODES.items()})
    rows = [(str(status), names(code for _, code in same)) for status, same in groupby(codes, lambda x: x[0])]
    return [
        '\n## Errors and limits\n\nAn error is `{"error": {"code": ..., "message": ...}}`. A request that is '
        "refused has changed nothing. After a 503, try again.\n",
        *table(("Status", "Codes"), rows),
        f"\nA batch can have {MAX_BATCH:,} attempts, and a plan {MAX_STEPS} steps. The owner and each group "
        f"can publish {MAX_CURRICULA} curricula, each named by 1 to {MAX_NAME_CHARS} letters, digits, `-` or "
        f"`_`, in any letter case. The check of one may take {CHECK_SECONDS} seconds. A worker "
        f"checks {PUBLISHERS} at a time, and another gets 503 once it has waited {WAIT_SECONDS} seconds.",
    ]


def tools(server):
    rows = []
    for tool in asyncio.run(server.list_tools()):
        given = tool.input_schema
        arguments = (name + "?" * (name not in given.get("required", ())) for name in given["properties"])
        call, writes = f"`{tool.name}({', '.join(arguments)})`", not tool.annotations.read_only_hint
        rows.append((call, tool.description, names(tool.output_schema["properties"]), "yes" * writes))
    return [
        "\n## MCP tools\n\nThese are served by `learnloop mcp`. `learner` is a name or an id, and an "
        "argument with `?` may be left out. A refusal is a tool error that says what to do instead.\n",
        *table(("Tool", "What the assistant is told", "Result", "Writes"), rows),
    ]


def blocks():
    # The file, since an older pydantic leaves a dataclass's docstring out of its schema.
    parts = json.loads(BLOCKS.read_text("utf-8"))["$defs"].values()
    kinds = {
        each["properties"]["kind"]["const"]: each.get("description")
        for each in parts
        if "const" in each.get("properties", {}).get("kind", {})
    }
    functions = [
        (f"`{each.__name__}({', '.join(inspect.signature(each).parameters)})`", each.__doc__)
        for each in RENDERERS
    ]
    return [
        "\n## Blocks\n\n[blocks.schema.json](blocks.schema.json) has the fields of each kind.\n",
        *table(("`kind`", "Shows"), [(f"`{kind}`", about) for kind, about in sorted(kinds.items())]),
        "\nIn Python, `learnloop.render` draws blocks, and `learnloop.content` converts them.\n",
        *table(("Function", "Gives"), functions),
        "\n### Kinds of input\n\nEvery answer is sent as text. This is what the built-in screen offers.\n",
        *table(
            ("`input.kind`", "Keys"),
            [
                *((f"`{kind}`", type(keypad).__doc__) for kind, keypad in KEYPADS.items()),
                ("`picture`", "The child answers on the question's picture. Send one of any `choices`."),
            ],
        ),
    ]


def page():
    with Engine(":memory:") as engine:
        document, server = create_app(engine).openapi(), create_server(engine)
    schemas = document["components"]["schemas"]
    schemas["Input"].setdefault("description", inspect.getdoc(content.Input))
    lines = [
        "# HTTP, MCP and blocks\n\n[apps.md](apps.md) is the guide. A server's `/openapi.json` has the type "
        "of every field. Under each route below, `?name` is a parameter of the query, and any other name is "
        "a field of the body.\n\n## Every request\n",
        document["info"]["description"],
        *routes(document),
        "\n## What a session holds",
        *(line for name in SESSION_PARTS for line in shape(name, schemas[name])),
        *shape("Working", schemas["Working"]),
        f"\nA list has up to {MAX_CELLS} entries, and a number up to {MAX_DIGITS} digits. There can be "
        f"{MAX_LINES} lines of {MAX_LINE_CHARS} characters. [working.schema.json](working.schema.json) is "
        "the schema.",
        *failures(),
        *tools(server),
        *blocks(),
    ]
    return "\n".join(lines) + "\n"
