"""The one table of what code can do to the world: which calls do it, and which words say so."""

import re
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Literal, NamedTuple

Capability = Literal[
    "credentials", "network", "processes", "code", "native", "unpickling", "files", "imports"
]
UNKNOWN_OBJECT = "?"
"""The owner of a method that is known only by its name."""

Calls = dict[str, str]
"""By a pattern for a module or class, the names in it. The builtins are under ""."""


class Row(NamedTuple):
    action: str
    """Completes "It can ..."."""
    words: str
    """Any of these, in a name or a docstring, leads a reader to expect it."""
    calls: Calls


_HTTP = "get post put patch delete head options request send stream"
_PATH = "pathlib.*Path"
_RUNNING = "exec execute eval evaluate compile interpreter interactive repl script"

# The gravest comes first, and an audit ranks by this order.
CAPABILITIES: dict[Capability, Row] = {
    "credentials": Row(
        "read credentials",
        "credential password secret auth authenticate authentication login ssh keyring netrc "
        "cookie env environ environment",
        {
            "netrc": "netrc",
            "keyring": "get_password get_credential",
            "browser_cookie3": "load chrome chromium firefox edge brave opera safari",
            "win32crypt": "CryptUnprotectData",
        },
    ),
    "network": Row(
        "use the network",
        "network http https url uri request download upload fetch socket connect connection "
        "server serve client remote host hostname send post dns ftp smtp mail email web internet "
        "online api endpoint proxy transport tcp udp port listen",
        {
            "urllib.request": "urlopen urlretrieve",
            "urllib.request.*Opener*": "open retrieve",
            "*six.moves.urllib.request": "urlopen urlretrieve",
            "urllib2": "urlopen",
            "*socket": "create_connection create_server getaddrinfo gethostbyname gethostbyname_ex "
            "gethostbyaddr connect connect_ex bind send sendall sendto",
            "ssl": "get_server_certificate",
            "asyncio*": "open_connection start_server create_connection create_server",
            "http.client.HTTP*": "request connect",
            "http.server": "HTTPServer ThreadingHTTPServer",
            "socketserver": "TCPServer UDPServer ThreadingTCPServer",
            "xmlrpc.client": "ServerProxy",
            "smtplib": "SMTP SMTP_SSL",
            "ftplib": "FTP FTP_TLS",
            "imaplib": "IMAP4 IMAP4_SSL",
            "poplib": "POP3 POP3_SSL",
            "telnetlib": "Telnet",
            "httpcore*": "request stream handle_request handle_async_request",
            "paramiko.*Client": "connect",
            "websocket*": "connect create_connection",
            **dict.fromkeys(("requests", "requests.api", "requests.*Session"), _HTTP),
            **dict.fromkeys(("httpx", "httpx.*Client", "aiohttp", "aiohttp.*Session"), _HTTP),
            **dict.fromkeys(("urllib3", "urllib3.*Pool*"), f"{_HTTP} urlopen"),
        },
    ),
    "processes": Row(
        "start or stop a process",
        "process subprocess popen command cmd shell run exec execute executable spawn launch fork "
        "kill terminate program daemon worker git editor pager browser compiler",
        {
            "subprocess": "run call check_call check_output Popen getoutput getstatusoutput",
            "os": "system popen fork forkpty kill killpg startfile exec[lv]* spawn* posix_spawn*",
            **dict.fromkeys(("posix", "nt"), "system"),
            "pty": "spawn fork",
            "pexpect": "spawn run",
            "webbrowser": "open open_new open_new_tab",
            "asyncio*": "create_subprocess_exec create_subprocess_shell subprocess_shell",
        },
    ),
    "code": Row(
        "run computed code",
        f"{_RUNNING} code source expression run import generate",
        {
            "": "eval exec execfile",
            "runpy": "run_path run_module",
            "types": "FunctionType",
            "code.Interactive*": "runsource runcode push",
            "imp": "load_source load_module",
            "importlib.*": "exec_module load_module",
            "_frozen_importlib*": "exec_module load_module",
            UNKNOWN_OBJECT: "exec_module",
        },
    ),
    "native": Row(
        "load native code",
        "native ctypes cffi ffi dll library lib libc binding windows win win32 winapi darwin",
        {
            "ctypes": "CDLL PyDLL WinDLL OleDLL",
            "ctypes.*dll": "*",
            "ctypes.*dll.*": "*",
            "ctypes.pythonapi": "*",
            "ctypes.LibraryLoader": "LoadLibrary",
            "cffi.*FFI": "dlopen verify",
            "numpy.ctypeslib": "load_library",
        },
    ),
    "unpickling": Row(
        "unpickle data",
        "pickle unpickle serialize serializer deserialize marshal load restore cache setstate",
        {
            **dict.fromkeys(("pickle", "_pickle", "cPickle", "dill", "cloudpickle"), "load loads"),
            "*pickle.Unpickler": "load",
            "marshal": "load loads",
            "shelve": "open",
            "joblib": "load",
            "jsonpickle": "decode",
            "pandas": "read_pickle",
            "yaml": "unsafe_load unsafe_load_all",
        },
    ),
    "files": Row(
        "write or delete files",
        "file filename filesystem path directory dir folder disk write writer save store dump "
        "export output cache log delete remove clean cleanup copy move rename mkdir makedirs temp "
        "temporary tmp download extract install build lock persist",
        {
            "os": "remove unlink rename renames replace mkdir makedirs rmdir removedirs chmod "
            "chown truncate symlink link",
            "shutil": "rmtree move copy copy2 copyfile copytree unpack_archive",
            _PATH: "write_text write_bytes unlink rename replace mkdir rmdir touch chmod "
            "symlink_to",
            UNKNOWN_OBJECT: "write_text write_bytes",
        },
    ),
    "imports": Row(
        "import a computed name",
        f"{_RUNNING} import module package load plugin extension backend resolve lazy getattr "
        "dependency version class",
        {"": "__import__", "importlib": "import_module __import__"},
    ),
}

OPENERS: Calls = {
    **dict.fromkeys(("", "io", "codecs", "gzip", "bz2", "lzma", "tarfile", _PATH), "open"),
    UNKNOWN_OBJECT: "open",
}
"""These write or read a file, as their mode says."""

READERS: Calls = {
    **OPENERS,
    **dict.fromkeys((_PATH, UNKNOWN_OBJECT), "open read_text read_bytes iterdir glob rglob"),
    "os": "open listdir scandir walk",
    "glob": "glob iglob",
    "shutil": "copy copy2 copyfile copytree make_archive",
    "sqlite3*": "connect",
    "configparser.*": "read",
}
"""These read credentials if their path is a `SECRET_PATH`."""

# "~/.ssh/id_rsa", ".aws", "Google/Chrome/User Data/Default/Login Data".
# Quotes count as ends, so that a whole file can be searched.
SECRET_PATH = re.compile(
    r"(?:^|[/\\'\"])(?:\.(?:ssh|aws|azure|gnupg|kube|netrc|pypirc|npmrc|pgpass|mozilla"
    r"|git-credentials|password-store|\w+_history)|id_(?:rsa|dsa|ecdsa|ed25519)|gcloud|Keychains"
    r"|Login Data|Local State|google-chrome|logins\.json|key[34]\.db|cookies\.sqlite|wallet\.dat"
    r"|\.docker/config\.json|etc/shadow|proc/\w+/environ"
    r"|(?:Google|Microsoft)[/\\](?:Chrome|Edge))(?:$|[/\\'\"])"
)

DECODERS: Calls = {
    "base64": "*decode*",
    "binascii": "a2b_* unhexlify",
    "codecs": "decode",
    **dict.fromkeys(("zlib", "gzip", "bz2", "lzma"), "decompress"),
    **dict.fromkeys(("bytes", "bytearray"), "fromhex"),
    "marshal": "loads",
    "": "chr",
    "*": "decrypt",
}
"""What these give cannot be read in the source."""

RUNNERS = frozenset({
    "Thread", "Timer", "Process", "start_new_thread", "submit", "to_thread", "run_in_executor",
    "call_soon", "call_later", "register", "finalize", "signal", "map", "starmap",
})  # fmt: skip
"""Outside functions of these names run a function that they are handed."""


def is_among(name: str, calls: Calls) -> bool:
    """Tell whether a table lists an outside function, given by its dotted name."""
    owner, _, member = name.rpartition(".")
    lists = (names for pattern, names in calls.items() if fnmatchcase(owner, pattern))
    return any(fnmatchcase(member, pattern) for names in lists for pattern in names.split())


@lru_cache(maxsize=4096)
def capability_of(name: str) -> Capability | None:
    return next((kind for kind, row in CAPABILITIES.items() if is_among(name, row.calls)), None)


@lru_cache(maxsize=4096)
def is_reader(name: str) -> bool:
    return is_among(name, READERS)
