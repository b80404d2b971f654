import pytest

import learnloop
from learnloop.engine import settings

HINT = learnloop.Explanation("hint", "Count on.", "2 + 3", 0)
SAVED = '[llm]\nurl = "{url}"\nmodel = "saved"\nkey = "sk-secret"\ntimeout = 7\n'


@pytest.fixture
def config(tmp_path, monkeypatch):
    path = tmp_path / "config.toml"
    monkeypatch.setattr(settings, "config_file", lambda: path)
    return path


def test_there_is_no_llm_unless_one_is_set(config):
    assert learnloop.configured_phraser() is None


def test_a_flag_beats_the_environment_which_beats_the_file(config, llm, monkeypatch):
    config.write_text(SAVED.format(url=llm.url))
    assert (learnloop.configured_phraser().model, learnloop.configured_phraser().timeout) == ("saved", 7)
    monkeypatch.setenv("LEARNLOOP_LLM_MODEL", "environment")
    assert learnloop.configured_phraser().model == "environment"
    assert learnloop.configured_phraser(model="flag").model == "flag"


def test_a_saved_key_goes_only_to_the_saved_server(config, llm):
    config.write_text(SAVED.format(url=llm.url))
    learnloop.configured_phraser().reword(HINT)
    learnloop.configured_phraser(f"{llm.url}/other").reword(HINT)
    assert [headers["Authorization"] for _, headers, _ in llm.requests] == ["Bearer sk-secret", None]


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_the_url_may_be_written_in_any_of_the_usual_ways(llm, ending):
    learnloop.ChatPhraser(llm.url.removesuffix("/v1") + ending, "tiny").reword(HINT)
    assert llm.requests[0][0] == "/v1/chat/completions"


@pytest.mark.parametrize(
    "saved",
    [
        SAVED.replace("\n", "\r\n").encode("utf-8-sig"),
        SAVED.encode("utf-16"),
        SAVED.replace('"saved"', "“saved”").encode("cp1252"),
        SAVED.replace("[llm]", "format = 1\n[LLM]").replace("model", "Model").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(config, saved):
    config.write_bytes(saved)
    assert settings.read_llm_settings(config) == {
        "url": "{url}",
        "model": "saved",
        "key": "sk-secret",
        "timeout": 7,
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[llm]\nkey = sk-secret", "line 2"),
        ('[llm]\nmodle = "x"', "use model"),
        ('url = "x"', r"under the heading \[llm\]"),
        ("llm = 3", r"under the heading \[llm\]"),
        ("[llm]\nurl = 3", "'url' must be text"),
        ('[llm]\ntimeout = "3"', "number of seconds"),
        ("format = 2", "upgrade"),
        ("#" * 200_000, "at most"),
        ('[llm]\nurl = "http://localhost"', "no model"),
        ('[llm]\nurl = "sk-secret@localhost"\nmodel = "x"', "URL cannot be read"),
        ('[llm]\nurl = "http://localhost"\nmodel = "x"\nkey = "sk-secret\\nx"', "key has a character"),
        ('[llm]\nurl = "http://localhost"\nmodel = "x"\ntimeout = nan', "timeout must be"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_file_names_the_cause_and_never_the_key(config, text, cause):
    config.write_text(text)
    with pytest.raises(learnloop.LearnloopError, match=cause) as raised:
        learnloop.configured_phraser()
    assert "sk-secret" not in str(raised.value)
