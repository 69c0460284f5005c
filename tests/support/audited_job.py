"""A job that builds a call graph in a worker while an audit hook watches."""

import os
import sys

FORBIDDEN = ("socket.", "subprocess.", "os.exec", "os.fork", "os.posix_spawn", "os.system")
FORBIDDEN += ("os.mkdir", "os.rename", "pickle.")


def audited_graph(project, module, tree: str) -> tuple[list[str], bool]:
    from suite_static.resolvers.graph.module_graph import module_edges

    events = []

    def hook(event, details):
        runs = event == "exec" and details[0].co_filename.startswith(tree)
        loads = event == "import" and str(details[1]).startswith(tree)
        writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
        if runs or loads or writes or event.startswith(FORBIDDEN):
            events.append(f"{event} {details}")

    sys.dont_write_bytecode = True
    sys.addaudithook(hook)
    module_edges(project, module)
    return events, "jedi" in sys.modules
