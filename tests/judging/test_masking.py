import pytest

from suite_static.judging.prompt.masking import MASK, mask

RANDOM = "q7Zp2Lx9Vb4Nc8Mk1Jh5Gf3Ds6Aw0Er7Ty2U"


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ('f("%s")', "sk-" + "proj-" + RANDOM),
        ('f("%s")', "sk-" + "a" * 40),
        ('f("%s")', "AKIA" + "ABCDEFGHIJKLMNOP"),
        ("see %s.", "ghp" + "_" + RANDOM),
        ("see %s.", "ghp" + "_" + "a" * 36),
        ('f("%s")', "xoxb" + "-1234567890-abcdef"),
        ('f("%s")', "eyJ" + "hbGciOiJIUzI1.eyJzdWIiOiIx.c2ln"),
        ('f("%s")', RANDOM),
        ('url = "postgres://bob:%s@db/x"', "swordfish"),
        ('url = "https://x/?api_key=%s&a=1"', "abc123def"),
        ('{"Authorization": "Bearer %s"}', "abcdef1234567890"),
        ('DB_PASSWORD: str = "%s"', "correct horse battery"),
        ("connect(password='%s')", "swordfish"),
        ('{"client_secret": "%s"}', "s3cr3t!"),
        ('config["api_key"] = "%s"', "0123456789abcdef"),
        ('os.environ.get("SECRET_KEY", "%s")', "dev-9f8e7d"),
        ('if password == "%s":', "letmein1"),
        ('token = "%s"', "0123456789abcdef0123"),
    ],
)
def test_credentials_are_masked(template, secret):
    assert mask(template % secret) == template % MASK


def test_a_private_key_is_masked_and_keeps_its_lines():
    kind = "RSA PRIVATE " + "KEY"
    text = f"-----BEGIN {kind}-----\n{'MIIEow' * 10}\nabc=\n-----END {kind}-----\nx = 1"
    assert mask(text).split("\n")[1:3] == [MASK, MASK]
    assert mask(text).endswith("-----\nx = 1")


@pytest.mark.parametrize(
    "text",
    [
        'sorted(rows, key="name")',
        'password = form["password"]',
        'fields = ("password", "email")',
        'api_key = "OPENAI_API_KEY"',
        'url = f"https://{user}:{password}@{host}"',
        'letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"',
        "class Base64EncodedUtf8StringWithPaddingError(ValueError): ...",
        "sk_learn_compatible_estimator = task-specific-configuration",
    ],
)
def test_ordinary_code_is_left_alone(text):
    assert mask(text) == text
