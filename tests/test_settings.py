import pytest

from wolverine.settings import SettingsError, load_settings

FILE = """
model: from-file
openai_base_url: http://127.0.0.1:1/v1
memory:
  max_facts: 300
  default_mode: off
  adaptive:
    min_confidence: 0.6
    preset: compact
    custom_categories: [gear]
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_come_from_yaml_and_the_environment_wins(tmp_path, monkeypatch, encoding):
    (tmp_path / "w.yaml").write_text(FILE, encoding=encoding)
    monkeypatch.setenv("WOLVERINE_MODEL", "from-environment")
    monkeypatch.setenv("WOLVERINE_MEMORY_ADAPTIVE_MIN_CONFIDENCE", "0.9")
    monkeypatch.setenv("WOLVERINE_MEMORY_MAX_FACTS", "")
    settings = load_settings(tmp_path / "w.yaml")
    policy = settings.policy()
    assert (settings.model, settings.openai_base_url, policy.max_facts) == (
        "from-environment",
        "http://127.0.0.1:1/v1",
        300,
    )
    assert (
        policy.defaults.model_dump().items()
        >= {"mode": "off", "min_confidence": 0.9, "preset": "compact", "custom_categories": ("gear",)}.items()
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("memory:\n  max_facts: 2001", "WOLVERINE_MEMORY_MAX_FACTS"),
        ("openai_base_url: localhost:11434", r"\(OPENAI_BASE_URL\)"),
        ("modle: x", "modle"),
        ("memory: on", "mapping"),
        ("a: 1\nopenai_api_key: 'sk-secret", "line 2"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(tmp_path, text, cause):
    (tmp_path / "w.yaml").write_text(text)
    with pytest.raises(SettingsError, match=cause) as error:
        load_settings(tmp_path / "w.yaml")
    assert "sk-secret" not in str(error.value)
