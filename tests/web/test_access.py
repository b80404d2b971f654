"""Who may call what. The routes come from the app itself, so a new one is held to these rules at once."""

import mimetypes
import re
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from doors import follow
from fastapi.routing import APIRoute, iter_route_contexts
from fastapi.testclient import TestClient

from learnloop import Engine, export_file
from learnloop.engine.store.credentials import Kind, credentials_of
from learnloop.log.credentials import MAX_MISSES
from learnloop.web import files
from learnloop.web.files import FOLDERS
from learnloop.web.guard import MAX_BODY_BYTES
from learnloop.web.pairing import invite_device

HERE = "http://127.0.0.1"
DOORS = {"/", "/welcome", "/pair", "/unlock", "/healthz"}


def routes(app):
    """Each method and path but the doors, with an id that nobody has."""
    for route in iter_route_contexts(app.routes):
        if not isinstance(route.original_route, APIRoute):
            assert route.path in (*FOLDERS, "/openapi.json")
        elif route.path not in DOORS:
            yield from ((method, re.sub(r"\{.*?\}", "0", route.path)) for method in route.methods)


def may_call(kind, group, path):
    if kind is Kind.DEVICE:
        return bool(re.match(r"/play($|/)|/v1/sessions/|/v1/learners/0/(sessions|lessons)$", path))
    return group is None or path.startswith("/v1/")


@pytest.mark.slow
def test_every_route_with_each_kind_of_caller(app, site, client):
    found = list(routes(app))
    assert len(found) > 30
    callers = [(Kind.DEVICE, None), (Kind.TOKEN, "red"), (Kind.TOKEN, None), (Kind.PARENT, None)]
    with client() as web:
        for method, path in found:
            assert web.request(method, path).status_code == 401, (method, path)
        for kind, group in callers:
            secret = ""
            for method, path in found:
                # A route may sign its caller out.
                secret = (
                    secret if site.credentials.find(secret) else site.credentials.issue(kind, "x", group)[1]
                )
                shown = {"Authorization": f"Bearer {secret}"} if kind is Kind.TOKEN else cookie(site, secret)
                status = web.request(method, path, headers=shown, follow_redirects=False).status_code
                assert status != 401 and status < 500, (kind, method, path)
                assert (status != 403) == may_call(kind, group, path), (kind, group, method, path)


def cookie(site, secret):
    return {"Cookie": f"{site.cookie}={secret}"}


@pytest.mark.parametrize("kind", Kind)
def test_a_secret_works_only_in_its_own_place_and_until_it_is_revoked(kind, site, stranger):
    made, secret = site.credentials.issue(kind, "x")

    def known():
        ways = ({"Authorization": f"Bearer {secret}"}, cookie(site, secret))
        return [stranger.get("/v1/sessions/0", headers=way).status_code != 401 for way in ways]

    assert known() == [kind is Kind.TOKEN, kind in (Kind.PARENT, Kind.DEVICE)]
    assert site.credentials.revoke(made.id) and known() == [False, False]


def test_the_servers_own_token_has_full_rights(engine, serve):
    web = TestClient(serve(engine, token="sésame"), HERE)
    for token, status in [("sésame", 200), ("sésam", 401), ("", 401)]:
        sent = {"Authorization": f"Bearer {token}".encode()}
        assert web.get("/v1/learners", headers=sent).status_code == status


def test_the_parents_link_works_once(site, client):
    key = site.credentials.issue(Kind.LINK, "x")[1]
    link, first, second = f"/welcome?key={key}", client(), client()
    welcome = follow(first, link)
    assert welcome.headers["location"] == "/parent"
    assert "httponly" in welcome.headers["set-cookie"].lower()
    assert first.get("/v1/learners").status_code == 200
    assert first.get(link, follow_redirects=False).headers["location"] == "/parent"
    assert "has been used" in second.get(link).text
    assert "has been used" in second.post("/welcome", data={"key": key}).text
    assert second.get("/v1/learners").status_code == 401


def test_a_preview_of_a_link_spends_nothing_and_admits_nobody(site, client):
    links = [invite_device(site, HERE).url, f"/welcome?key={site.credentials.issue(Kind.LINK, 'x')[1]}"]
    before, preview = site.credentials.all(*Kind), client()
    for link in [*links, *["/pair?code=1"] * MAX_MISSES]:
        assert preview.get(link).status_code == 200
    assert not preview.cookies and site.credentials.all(*Kind) == before
    assert [follow(client(), link).headers["location"] for link in links] == ["/play", "/parent"]


def test_a_code_pairs_one_device_which_outlasts_a_restart(site, client, serve):
    invitation, tablet = invite_device(site, HERE), client()
    assert "Pairing code" in tablet.get("/").text
    paired = tablet.post("/pair", data={"code": f" {invitation.code} "}, follow_redirects=False)
    assert paired.headers["location"] == "/play"
    assert "does not work" in follow(client(), invitation.url).text
    assert "paired already" in tablet.get(invitation.url).text
    with Engine() as engine:
        later = TestClient(serve(engine), HERE, cookies=tablet.cookies)
        assert later.get("/", follow_redirects=False).headers["location"] == "/play"


def test_a_parents_browser_is_asked_before_it_becomes_a_childs(site, parent):
    invitation = invite_device(site, HERE)
    for page in (parent.get(invitation.url), parent.post("/pair", data={"code": invitation.code})):
        assert "Keep it as a parent" in page.text and parent.get("/parent").status_code == 200
    follow(parent, invitation.url)
    assert [each.kind for each in site.credentials.all(*Kind)] == [Kind.DEVICE]


@pytest.mark.parametrize("guesses", [MAX_MISSES - 1, MAX_MISSES])
def test_too_many_guesses_cancel_a_code(guesses, site, stranger):
    invitation = invite_device(site, HERE)
    for guess in range(guesses):
        assert stranger.post("/pair", data={"code": str(guess)}).status_code == 401
    assert follow(stranger, invitation.url).is_redirect == (guesses < MAX_MISSES)


def test_codes_and_links_expire(site, stranger, wall_clock):
    ways = {"/pair": {"code": invite_device(site, HERE).code}}
    ways["/welcome"] = {"key": site.credentials.issue(Kind.LINK, "x")[1]}
    wall_clock.shift(timedelta(minutes=61))
    assert [stranger.post(way, data=data).status_code for way, data in ways.items()] == [401, 401]


def test_secrets_are_stored_hashed_and_stay_out_of_exports_and_backups(engine, site, tmp_path):
    sam = engine.add_learner("Sam")
    secrets = [site.credentials.issue(kind, "Quokka")[1] for kind in Kind]
    with closing(sqlite3.connect(tmp_path / "family.db")) as database:
        digests = [digest for (digest,) in database.execute("SELECT digest FROM learnloop_credential")]
    export_file(sam, tmp_path / "sam.jsonl")
    engine.backup(tmp_path / "copy.db")
    assert len(digests) == len(secrets)
    for file in filter(lambda file: file.is_file(), tmp_path.iterdir()):
        unwanted = secrets if file.name.startswith("family.db") else [*secrets, *digests, "Quokka"]
        assert [each for each in unwanted if each.encode() in file.read_bytes()] == []
    with Engine(tmp_path / "copy.db") as copy:
        assert credentials_of(copy).all(*Kind) == [] and copy.check().ok and copy.learner("Sam")


@pytest.mark.parametrize(
    ("host", "alone", "on_a_network"),
    [
        ("localhost:8765", True, True),
        ("[::1]:8765", True, True),
        ("192.168.1.77:8765", False, True),
        ("Kitchen.local:8765", False, True),
        ("elsewhere.example", False, False),
        ("127.0.0.1.elsewhere.example", False, False),
        ("[", False, False),
    ],
)
def test_the_server_answers_only_to_its_own_names(host, alone, on_a_network, engine, serve):
    for options, known in [
        ({}, alone),
        ({"lan_url": "http://192.168.1.20", "hosts": ["kitchen.local"]}, on_a_network),
    ]:
        web = TestClient(serve(engine, **options), HERE)
        assert web.get("/static/base.css", headers={"Host": host}).status_code == (200 if known else 400)


@pytest.mark.parametrize(
    "sent",
    [
        {},
        {"Origin": "null"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": f"{HERE}:9999"},
        {"Origin": HERE, "Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_cannot_act_with_the_parents_cookie(sent, parent, engine):
    del parent.headers["Origin"]
    assert parent.post("/v1/learners", json={"name": "Sam"}, headers=sent).status_code == 403
    assert engine.learners() == []


def test_another_site_may_link_here_but_not_embed(stranger):
    for kind, status in [("document", 200), ("image", 403), ("iframe", 403)]:
        sent = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": kind}
        assert stranger.get("/pair?code=1", headers=sent).status_code == status


def test_a_large_body_is_refused_whether_or_not_it_states_its_length(api):
    body, kind = b" " * MAX_BODY_BYTES + b"{}", {"Content-Type": "application/json"}
    for content in (body, iter([body])):
        refused = api.post("/v1/learners", content=content, headers=kind)
        assert (refused.status_code, refused.json()["error"]["code"]) == (413, "too_large")


def test_every_reply_has_the_content_security_policy(api):
    for path in ("/", "/v1/learners", "/nowhere", "/static/base.css"):
        policy = api.get(path).headers["content-security-policy"]
        assert policy.startswith("default-src 'self';") and "unsafe" not in policy
    assert api.get("/v1/learners").headers["cache-control"] == "no-store"


def test_each_file_has_its_own_type_whatever_the_system_would_guess(stranger, monkeypatch):
    mimetypes.init()
    for suffix in files.TYPES:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/x-guessed")
    types = {}
    for address, folder in FOLDERS.items():
        root = Path(files.__file__).parent / folder
        for suffix, file in {each.suffix: each for each in root.rglob("*.*")}.items():
            types[suffix] = stranger.get(f"{address}/{file.relative_to(root).as_posix()}").headers[
                "content-type"
            ]
    assert types.items() <= files.TYPES.items() and types[".js"].startswith("text/javascript")


def test_a_form_that_is_sent_again_gets_the_same_whole_page(parent):
    form = {"do": "pair", "once": "one showing"}
    replies = [parent.post("/parent/devices", data=form) for _ in range(2)]
    replies.append(parent.post("/parent/devices", data=form, headers={"Accept-Encoding": "identity"}))
    assert [each.headers.get("content-encoding") for each in replies] == ["gzip", "gzip", None]
    for each in replies:
        assert (each.text, int(each.headers["content-length"])) == (
            replies[0].text,
            each.num_bytes_downloaded,
        )


def test_the_commands_add_list_and_revoke(cli, site, stranger):
    assert "No tokens yet" in cli("tokens", "list").out and "No device" in cli("devices", "list").out
    assert "cannot be empty" in cli("tokens", "add", "quiz", "--group", "").err
    token = {"Authorization": f"Bearer {cli('tokens', 'add', 'quiz', '--group', 'red').out.strip()}"}
    assert stranger.get("/v1/groups", headers=token).json()["items"] == [{"name": "red", "learners": 0}]
    listed = cli("tokens", "list").out
    assert "quiz, rights to the group 'red' only" in listed
    assert cli("tokens", "revoke", listed.split()[0]).code == 0
    assert stranger.get("/v1/groups", headers=token).status_code == 401
    assert "Nothing has the id" in cli("tokens", "revoke", listed.split()[0]).err

    code = {"code": cli("devices", "code").out.split(":")[1]}
    stranger.post("/pair", data=code, headers={"User-Agent": "Mozilla/5.0 (iPad)"}, follow_redirects=False)
    assert "iPad, for practice by all the children" in cli("devices", "list").out
    follow(stranger, cli("devices", "link", "--url", HERE).out.strip())
    assert "a parent's" in cli("devices", "list").out


@pytest.mark.slow
def test_a_tablet_pairs_by_typing_its_code(open_page, site, live, axe):
    page = open_page(has_touch=True, viewport={"width": 390, "height": 700})
    page.goto("/play")
    page.get_by_label("Pairing code").fill("1234")
    page.get_by_role("button").tap()
    assert "does not work" in page.get_by_role("alert").inner_text()
    axe(page)
    page.get_by_label("Pairing code").fill(invite_device(site, live).code)
    page.get_by_role("button").tap()
    page.wait_for_url("**/play")
    assert len(site.credentials.all(Kind.DEVICE)) == 1
