import ast
import random
import re
import string

import pytest

from suite_static.judging.prompt.masking import MASK, Masker, mask_source, mask_text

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
        ('token = "%s"', "Zx81-kq77-Pw"),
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
        ('get(url, auth=("admin", "%s"))', "swordfish"),
        ('session.auth = "x" and (\n    user,\n    "%s",\n)', "swordfish"),
        ('get(url, auth=("%s", ""))', "0123456789abcdef0123"),
        ('user, password = ("admin", "%s")', "swordfish"),
        ('HTTPBasicAuth("admin", "%s")', "swordfish"),
        ('smtp.login("bob@example.com", "%s")', "swordfish"),
        ('user.set_password("%s")', "swordfish"),
        ('user, password = "admin", "%s"', "swordfish"),
        ('def f(a, password: str = "%s", b="plain"): ...', "swordfish"),
        ('if "%s" == self.password: name = "plain"', "swordfish"),
        ('request.add_header("X-Api-Key", "%s")', "swordfish"),
        ('headers = [("X-Api-Key", "%s"), ("Accept", "text/html")]', "swordfish"),
        ('monkeypatch.setenv("DB_PASSWORD", "%s")', "swordfish"),
        ('headers["Authorization"] = "Token %s"', "swordfish"),
        ('send("GET /\\r\\nX-Api-Key: %s\\r\\n")', "swordfish"),
        ('run(["curl", "-u", "admin:%s", url])', "swordfish"),
        ('f"{login(password="%s"):>{width}}"', "swordfish"),
        ('def broken(:\n    password = "%s"', "swordfish"),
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
        'vary = ("X-Auth-Token", "Accept-Encoding")',
        'auth = Auth(scheme="basic", realm="users")',
        'password = given if mode == "manual" else prompt("Again")',
        '"""Use it so:\n\n>>> connect(host, password=entered)\n\nPass --password to log in."""',
        '"""Like this::\n\n    password = read_it\n    password: string\n"""',
        'run("docker run -u 1000:1000 image")',
        'name = "secret_name_of_version2_settings"',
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


@pytest.mark.parametrize(
    "template",
    [
        *("curl -u admin:%s https://x", "curl -s \\\n  --user 'admin:%s' x", "http -a bob:%s x"),
        *("curl -H 'X-Api-Key: %s' x", "curl -H 'Authorization: Bearer %s' x", "X-Auth-Key: %s"),
        *("mysql -u root -p%s db", "docker login -u bob -p %s", "sshpass -p '%s' ssh x"),
        *("redis-cli -h x -a %s", "tool --password '%s'", "tool run --password %s"),
        *("export DB_PASSWORD=%s", "DB_PASS=%s ./run", "ENV API_KEY %s", "- PGPASSWORD=%s"),
        *("db:\n  password: %s  # ours", "spring.datasource.password=%s", "password = %s"),
        *("password: |\n  %s", "- name: DB_PASSWORD\n  value: %s", "'password' => '%s'"),
        *("<password>%s</password>", "<add key='ClearTextPassword' value='%s' />"),
        *("machine x.org login bob password %s", "CREATE USER bob IDENTIFIED BY '%s';"),
        *("kind: Secret\ndata:\n  db: %s\n", "//host/:_authToken=%s", "get(x, auth=('a', '%s'))"),
    ],
)
@pytest.mark.parametrize("secret", ["swordfish", "Tr0ub4dor!3"])
def test_commands_and_configuration_are_masked_wherever_they_stand(template, secret):
    text, masked = template % secret, template % MASK
    assert Masker().text(text, "page") == Masker().text(text, "config") == masked
    for frame in ('x = r"""\n%s\n"""', 'r"""Run:\n\n```sh\n%s\n```\n"""'):
        assert mask(frame % text) == frame % masked


def test_a_value_of_several_words_is_masked_only_in_configuration():
    assert Masker().text("password: correct horse", "config") == f"password: {MASK}"
    assert Masker().text("password: your own", "page") == "password: your own"


ALPHABETS = {"x": "0123456789abcdef", "a": string.ascii_letters + string.digits, "d": string.digits}


@pytest.mark.parametrize(
    "form",
    """
    dapi{x32} doo_v1_{x64} dp.pt.{a43} glptt-{x40} gldt-{a20} glsa_{a32}_{x8} hvs.{a90} pul-{x40}
    lin_api_{a40} PMAK-{x24}-{x34} rubygems_{x48} shpss_{x32} sntryu_{x64} sq0atp-{a22} SK{x32}
    {x32}-us12 key-{x32} xkeysib-{x64}-{a16} {d10}:AA{a33} abc8Q~{a34} pat{a14}.{x64} sgp_{x40}
    pscale_pw_{a43} dckr_pat_{a27} GOCSPX-{a28} M{a23}.{a6}.{a27} LTAI{a20} sk_live_{a24} sbp_{x40}
    """.split(),  # noqa: SIM905
)
def test_the_keys_of_services_are_masked_with_no_name_beside_them(form):
    dice = random.Random(form)
    for _ in range(20):
        key = re.sub(
            r"\{(\w)(\d+)\}", lambda m: "".join(dice.choices(ALPHABETS[m[1]], k=int(m[2]))), form
        )
        assert mask_text(f"Use {key} here.") == f"Use {MASK} here."


def test_a_fragment_loses_its_secrets_and_comments_but_no_line():
    old = '    log("hunter22 # x")  # why\n    # more\n    else: password = "hunter22"\n'
    assert mask_source(old) == f'    log("{MASK} # x")\n\n    else: password = "{MASK}"\n'
