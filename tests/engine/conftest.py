from support.command import project

__all__ = ["project"]
