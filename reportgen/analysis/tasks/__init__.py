"""The kinds of study. Nothing outside this folder and the readers asks which one it has."""

from contextlib import ExitStack

from reportgen.analysis.core.layer import Task
from reportgen.analysis.tasks.categories import Categories
from reportgen.analysis.tasks.senses import Senses
from reportgen.analysis.tasks.spans import SpanTask
from reportgen.analysis.tasks.tokens import TokenTask
from reportgen.analysis.tasks.trees import Dependencies
from reportgen.model.study import TASK_NAMES
from reportgen.registry import Registry

__all__ = ["TASKS", "Task", "register"]

TASKS: Registry[Task] = Registry(Categories(), Senses(), TokenTask(), Dependencies(), SpanTask())


def register(task: Task) -> ExitStack:
    """Add a task, which a study file can then name. In a `with`, it lasts for the block."""
    registration = TASKS.register(task)
    TASK_NAMES.append(task.name)
    registration.callback(TASK_NAMES.remove, task.name)
    return registration
