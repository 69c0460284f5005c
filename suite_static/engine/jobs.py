"""Name a job so that a worker can find it, and read the types that it declares."""

import inspect
import os
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from types import SimpleNamespace
from typing import Any, get_type_hints

from msgspec.msgpack import Decoder

from suite_static.engine.protocol import JobName

AnyJob = Callable[..., Any]


def name_of(job: AnyJob) -> JobName:
    if not job.__qualname__.isidentifier():
        raise TypeError(f"a job must be a module-level function, not {job.__qualname__}")
    ours = job.__module__.startswith("suite_static.")
    file = None if ours else os.path.abspath(job.__code__.co_filename)
    return JobName(job.__module__, job.__name__, file)


@cache
def load(name: JobName) -> AnyJob:
    if name.file is None:
        module = import_module(name.module)
    else:
        spec = spec_from_file_location(f"_job_{len(sys.modules)}", name.file)
        if spec is None or spec.loader is None:
            raise ImportError(f"cannot load a job from {name.file}")
        module = sys.modules[spec.name] = module_from_spec(spec)
        spec.loader.exec_module(module)
    job: AnyJob = getattr(module, name.function)
    return job


@cache
def argument_decoder(job: AnyJob) -> Decoder[Any]:
    return _decoder(job, job.__code__.co_varnames[2])


@cache
def result_decoder(job: AnyJob) -> Decoder[Any]:
    return _decoder(job, "return")


def _decoder(job: AnyJob, name: str) -> Decoder[Any]:
    # One annotation at a time: `Project` is often imported for type checkers only.
    only = SimpleNamespace(__annotations__={name: inspect.get_annotations(job).get(name, Any)})
    return Decoder(get_type_hints(only, job.__globals__)[name])
