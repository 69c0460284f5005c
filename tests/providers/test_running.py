import _thread
import asyncio

import pytest

from suite_static.providers.running import run_sync


def test_it_works_inside_a_running_loop():
    async def notebook_cell():
        return run_sync(asyncio.sleep(0, "done"))

    assert asyncio.run(notebook_cell()) == "done"


@pytest.mark.parametrize("kind", [ValueError, SystemExit, pytest.fail.Exception])
def test_exceptions_reach_the_caller(kind):
    async def fail():
        raise kind("x")

    with pytest.raises(kind):
        run_sync(fail())


def test_ctrl_c_cancels_the_work():
    cleaned = []

    async def forever():
        try:
            await asyncio.sleep(0.05)
            _thread.interrupt_main()
            await asyncio.Event().wait()
        finally:
            cleaned.append(True)

    with pytest.raises(KeyboardInterrupt):
        run_sync(forever())
    assert cleaned
