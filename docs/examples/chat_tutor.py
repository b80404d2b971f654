"""A chat tutor that remembers nothing: learnloop chooses, marks and remembers, through its MCP server.

    python docs/examples/chat_tutor.py Sam

Sam must have been added already. Further arguments, such as --db, go to `learnloop mcp`. The child types an
answer, "how", "skip", "teach" and a topic, or whatever is on their mind. An empty line ends it.

Set LEARNLOOP_LLM_URL and LEARNLOOP_LLM_MODEL to have an LLM pick out mistakes and phrase the hints. What it
says is not checked, unlike what passes through `Engine(phraser=...)`.
"""

import asyncio
import json
import os
import re
import sys

from mcp import Client, StdioServerParameters

PICK = "A child said this. Reply with the id of the mistake that it describes, or with none. The mistakes:\n"
PHRASE = "You are a kind tutor. Reply to the child in two short sentences, with this hint and no answer:\n"


class Refused(Exception):
    """Nothing was logged."""


async def tutor(client, name):
    """One session."""

    async def call(tool, **arguments):
        result = await client.call_tool(tool, {"learner": name} | arguments)
        if result.is_error:
            raise Refused(result.content[0].text)
        return result.structured_content

    now, taught = await call("next_question"), None
    while question := now["question"]:
        if question["lesson"] and question["lesson"] != taught:
            print(f"\n{(taught := question['lesson'])['text']}")
        step = now["step"] if now["step"] and not now["step"]["optional"] else None
        print(f"\n{(step or question)['display']}")
        if not (said := input("> ").strip()):
            break
        try:
            reply = await respond(call, said, step)
        except Refused:
            reply = {"message": await chat(call, said, step)}
        print(reply["message"])
        now = reply | {"question": None} if reply.get("summary") else await call("next_question")
    print(f"\n{(now['summary'] or await call('finish_session'))['for_child']}")


async def respond(call, said, step):
    match said.casefold().split(maxsplit=1):
        case ["teach", *topic]:
            await call("teach", topic="".join(topic))
            return {"message": "Let's look at it together."}
        case ["how"]:
            # The lesson comes with the question, at the next call of next_question.
            shown = await call("show_how")
            return {"message": "Here is one like it." if shown["lesson"] else "Have a go, or say skip."}
        case ["skip"]:
            return await call("skip_question")
    return await call("submit_step" if step else "submit_answer", answer=said)


async def chat(call, said, step):
    """What is no answer may tell of a mistake. Otherwise it is a call for help."""
    said = said[:500]
    found = (await call("find_misconceptions", words=said))["misconceptions"]
    ids = [each["id"] for each in found]
    if ids and (picked := llm(PICK + json.dumps(found), said)):
        ids = [id for id in ids if id in re.findall(r"[\w-]+", picked)]
    elif not re.match(r"(?i)(I|you) (always|just|never) ", said):
        # A word search matches small talk too, so by itself it is trusted only for talk of a method.
        ids = []
    # Words often fit two mistakes. The child's answers will tell them apart.
    for id in ids[:2]:
        await call("suspect", misconception=id, quote=said)
    if ids:
        return "Thank you for telling me how you do it. Let's try a few and see."
    hint = (await call("submit_step"))["message"] if step else (await call("get_hint"))["hint"]
    if not hint:
        return "Say how, and I will show you one. Or say skip."
    return llm(f"{PHRASE}{hint}\nAbout the child:\n{(await call('get_brief'))['brief']}", said) or hint


def llm(system, said):
    if not (url := os.environ.get("LEARNLOOP_LLM_URL")):
        return None
    import httpx

    key = os.environ.get("LEARNLOOP_LLM_KEY")
    messages = [{"role": "system", "content": system}, {"role": "user", "content": said}]
    response = httpx.post(
        f"{url.rstrip('/')}/chat/completions",
        json={"model": os.environ["LEARNLOOP_LLM_MODEL"], "messages": messages, "max_tokens": 100},
        headers={"Authorization": f"Bearer {key}"} if key else {},
        timeout=60,
    )
    reply = response.raise_for_status().json()["choices"][0]["message"]["content"]
    return "".join(char for char in reply if char.isprintable() or char == "\n")


async def main(name, *options):
    command = ["-m", "learnloop", "mcp", *options]
    async with Client(
        StdioServerParameters(command=sys.executable, args=command, env=dict(os.environ))
    ) as client:
        try:
            await tutor(client, name)
        except (Refused, EOFError) as error:
            print(error)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:])) if sys.argv[1:] else sys.exit(__doc__)
