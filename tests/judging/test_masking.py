import ast
import random
import re

import pytest

from suite_static.judging.prompt.masking import MASK, Masker, mask_text

RANDOM = "q7Zp2Lx9Vb4Nc8Mk1Jh5Gf3Ds6Aw0Er7Ty2U"


def mask(code):
    return Masker().definition(code)


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ('f("%s")', "sk-" + "proj-" + RANDOM),
        ('f("%s")', "sk-" + "a" * 40),
        ('f("%s")', "AKIA" + "ABCDEFGHIJKLMNOP"),
        ("# see %s.", "ghp" + "_" + RANDOM),
        ("# see %s.", "ghp" + "_" + "a" * 36),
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
        ('if password == "%s": pass', "letmein1"),
        ('token = "%s"', "0123456789abcdef0123"),
        ('DSN = "host=db user=app password=%s dbname=x"', "swordfish"),
        ('ODBC = "DRIVER={x};UID=sa;PWD=%s;"', "sword#fish"),
        ('URL = "postgres://app:%s@db/x"', "sword/fish"),
        ('API_KEYS = ["%s"]', "swordfish"),
        ('PASSWORD_PROD = "%s"', "swordfish"),
        ('PASSWORD = os.environ.get("PW") or "%s"', "swordfish"),
        ('password = SecretStr("%s")', "swordfish"),
        ('YAML = """\npassword: %s\n"""', "swordfish"),
        ('ENV = "export DB_PASSWORD=%s"', "swordfish"),
        ('run(["mysql", "--password=%s"])', "swordfish"),
        ('run(["mysql", "--password", "%s"])', "swordfish"),
        ('body = \'{"password": "%s"}\'', "swordfish"),
        ('    url = f"{host}?password=%s&user={name}"', "swordfish"),
    ],
)
def test_credentials_are_masked(template, secret):
    assert mask(template % secret) == template % MASK


def test_a_private_key_is_masked_and_keeps_its_lines():
    kind = "RSA PRIVATE " + "KEY"
    text = f"-----BEGIN {kind}-----\n{'MIIEow' * 10}\nabc=\n-----END {kind}-----\nx = 1"
    assert mask_text(text).split("\n")[1:3] == [MASK, MASK]
    assert mask_text(text).endswith("-----\nx = 1")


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
        'password_field = "password1"',
        'label = "Enter your password: "',
        'url = "http://localhost:8000/users/@me"',
        'def f(password):\n    """Log in.\n\n    password: plaintext\n    """',
        """_ = "password='"; miles = -miles; _ = "'" """,
        """ "" if getpass("Password: ") != old else input("Again: ")""",
        """x = "user='" + user + "' password='" + user.upper() + "'" """,
        """f"{"password='"}"; miles = -miles; f"{"'"}" """,
    ],
)
def test_ordinary_code_is_left_alone(text):
    assert mask(text) == text


def test_a_secret_that_reads_like_code_hides_no_code(prompts_of):
    source = 'PASSWORD = "x = -x"\ndef f(x):\n    "Doc."\n    x = -x\n    return x, PASSWORD\n'
    [prompt] = prompts_of(m=source)
    assert "    x = -x\n" in prompt.user and f'PASSWORD = "{MASK}"' in prompt.user


PIECES = [
    *("password=", "password='", 'password="', "PWD: ", "://a:", "@h", "Bearer ", RANDOM, "é"),
    *("'", '"', "\\", "\n", "{", "}", " ", ";", "#", "\x01", "hunter22", "x = -x", "secret"),
]
STATEMENTS = ["password = {}", "_ = {}; x = -x; _ = {}", "f(secret={}, b=x) + {}", "({} {})  # '"]


def random_literal(dice):
    text = "".join(dice.choices(PIECES, k=dice.randint(0, 6)))
    escaped = text.replace("\\", "\\\\").replace("\x01", "\\x01").replace('"', '\\"')
    braced = escaped.replace("{", "{{").replace("}", "}}")
    joined = escaped.replace("\n", "\\\n")
    return dice.choice([repr(text), f'"""{escaped}"""', f'f"""{braced}{{x}}"""', f'"{joined}"'])


def without_literals(code):
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            node.values = [part for part in node.values if not isinstance(part, ast.Constant)]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return re.sub(r", (end_)?col_offset=\d+", "", ast.dump(tree, include_attributes=True))


def test_masking_changes_nothing_but_the_contents_of_literals():
    dice, changed = random.Random(0), 0
    for _ in range(200):
        forms = dice.choices(STATEMENTS, k=3)
        code = "".join(form.format(*(random_literal(dice) for _ in "ab")) + "\n" for form in forms)
        masked = mask(code)
        assert without_literals(masked) == without_literals(code), code
        changed += masked != code
    assert changed > 100
