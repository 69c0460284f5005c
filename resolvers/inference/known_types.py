"""What we know of the builtins and the standard library without reading them."""

from suite_static.analyzer.semantics.values import CONTEXT_MANAGER, COROUTINE, ITERATOR


def _qualified(module: str, names: str) -> list[str]:
    return [f"{module}.{name}".lstrip(".") for name in names.split()]


def _each(kind: str, module: str, names: str) -> dict[str, str]:
    return dict.fromkeys(_qualified(module, names), kind)


_ABSTRACT_ITERABLES = (
    "Iterable Iterator Generator AsyncIterable AsyncIterator AsyncGenerator Collection Reversible "
    "Sequence MutableSequence MutableSet KeysView ValuesView ItemsView"
)
_ABSTRACT_OTHERS = "Mapping MutableMapping Callable Coroutine Container Hashable Sized"

_CANONICAL = {
    **{
        f"typing.{name}": f"collections.abc.{name}"
        for name in f"{_ABSTRACT_ITERABLES} {_ABSTRACT_OTHERS}".split()
    },
    **{f"typing.{n}": n.lower() for n in ("List", "Dict", "Set", "FrozenSet", "Tuple", "Type")},
    "typing.AbstractSet": "collections.abc.Set",
    "typing.ChainMap": "collections.ChainMap",
    "typing.Counter": "collections.Counter",
    "typing.DefaultDict": "collections.defaultdict",
    "typing.Deque": "collections.deque",
    "typing.OrderedDict": "collections.OrderedDict",
    "typing.Match": "re.Match",
    "typing.Pattern": "re.Pattern",
    "types.NoneType": "None",
    **_each("str", "typing", "Text LiteralString"),
    **_each("OSError", "", "IOError EnvironmentError"),
    **_each(COROUTINE, "", "typing.Awaitable collections.abc.Awaitable"),
    **_each(CONTEXT_MANAGER, "typing", "ContextManager AsyncContextManager"),
    "contextlib.AbstractAsyncContextManager": CONTEXT_MANAGER,
}

ITERABLES = frozenset({
    "list", "set", "frozenset", "tuple", "collections.deque", "collections.abc.Set",
    "weakref.WeakSet", *_qualified("collections.abc", _ABSTRACT_ITERABLES),
})  # fmt: skip
MAPPINGS = frozenset({
    "dict", *_qualified("collections", "OrderedDict defaultdict ChainMap Counter"),
    *_qualified("collections.abc", "Mapping MutableMapping"),
    *_qualified("weakref", "WeakKeyDictionary WeakValueDictionary"),
})  # fmt: skip

_TEXT_METHODS = (
    "capitalize center expandtabs join ljust lower lstrip removeprefix removesuffix replace rjust "
    "rstrip strip swapcase title translate upper zfill"
)
_TEXT_TESTS = "startswith endswith isalnum isalpha isascii isdigit islower isspace isupper"
_SET_METHODS = "union intersection difference symmetric_difference"

RESULTS = {
    **_each("int", "", "len id hash ord int.bit_length int.from_bytes list.count list.index"),
    **_each("str", "", "repr ascii chr format hex oct bin input str.format bytes.decode bytes.hex"),
    **_each("bool", "", "isinstance issubclass hasattr callable any all"),
    **_each("None", "", "print setattr delattr random.shuffle time.sleep warnings.warn"),
    **_each("None", "list", "append extend insert remove clear sort reverse"),
    **_each("None", "set", "add discard remove clear update"),
    **_each("None", "dict", "clear update"),
    **_each("str", "str", _TEXT_METHODS + " casefold format_map"),
    **_each("bytes", "bytes", _TEXT_METHODS + " fromhex"),
    **_each("bool", "str", _TEXT_TESTS),
    **_each("bool", "bytes", _TEXT_TESTS),
    **_each("int", "str", "count find index rfind rindex"),
    **_each("list", "", "dir bytes.split bytes.splitlines os.listdir glob.glob random.sample"),
    **_each("list", "re", "findall split Pattern.findall Pattern.split"),
    **_each("tuple", "", "divmod str.partition str.rpartition os.path.split os.path.splitext"),
    **_each("tuple", "struct", "unpack unpack_from"),
    **_each("dict", "", "vars globals locals dict.fromkeys dataclasses.asdict"),
    **_each("set", "set", _SET_METHODS),
    **_each("frozenset", "frozenset", _SET_METHODS),
    **_each("bytes", "", "str.encode int.to_bytes os.urandom struct.pack pickle.dumps"),
    **_each("bytes", "base64", "b64encode b64decode urlsafe_b64encode urlsafe_b64decode"),
    **_each("bytes", "", "zlib.compress zlib.decompress binascii.hexlify binascii.unhexlify"),
    **_each("bytes", "", "pathlib.Path.read_bytes socket.socket.recv typing.BinaryIO.read"),
    **_each("bytes", "io.BytesIO", "read readline getvalue"),
    **_each("bytes", "cStringIO.StringIO", "read readline getvalue"),  # Python 2's BytesIO.
    **_each("bytes", "io.BufferedIOBase", "read readline"),
    **_each("str", "io.StringIO", "read readline getvalue"),
    **_each("str", "io.TextIOWrapper", "read readline"),
    **_each("str", "", "json.dumps os.getcwd pathlib.Path.read_text textwrap.dedent textwrap.fill"),
    **_each("bool", "os.path", "exists isabs isdir isfile islink"),
    **_each("float", "", "time.time time.monotonic time.perf_counter random.random math.sqrt"),
    **_each("float", "datetime", "datetime.timestamp timedelta.total_seconds"),
    **_each("int", "", "math.floor math.ceil random.randint random.randrange os.getpid"),
    **_each("datetime.datetime", "datetime.datetime", "now utcnow strptime fromtimestamp"),
    **_each(ITERATOR, "", "os.walk re.finditer re.Pattern.finditer glob.iglob"),
    **_each(ITERATOR, "itertools", "accumulate combinations count groupby pairwise permutations"),
    **_each(ITERATOR, "itertools", "product repeat starmap zip_longest"),
    **{name: name for name in _qualified("datetime", "date datetime time timedelta")},
    "re.compile": "re.Pattern",
    "logging.getLogger": "logging.Logger",
    "socket.socket": "socket.socket",
}
"""The class of what a call gives, where that does not depend on the arguments."""


def canonical(name: str) -> str:
    """Give a type one name, however it was imported: `typing.List` is "list"."""
    return _CANONICAL.get(name, name)
