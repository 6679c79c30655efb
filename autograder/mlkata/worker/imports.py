"""Keeps an exercise to the allowed packages.

Importing any other package gives a stand-in. That costs nothing, whether or not the package is
installed; using the stand-in during a check costs the exercise.
"""

import builtins
import importlib
import importlib.util
import sys
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

# Installed for the lessons, and able to do every exercise: refused however it is reached.
_LESSON_LIBRARY = "sklearn"
_PARTS_OF_MATPLOTLIB = ("pylab", "mpl_toolkits")
_real_import, _real_import_module = builtins.__import__, importlib.import_module


class ForbiddenPackage(Exception):
    pass


class ImportGuard:
    def __init__(self, folder: Path, allowed: list[str]) -> None:
        self.folder, self.allowed = folder, allowed
        self.loading = True
        self.used: ForbiddenPackage | None = None  # kept, since a student may catch the error

    def install(self) -> None:
        builtins.__import__ = importlib.__import__ = self._import
        importlib.import_module = self._import_module
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        if name == _LESSON_LIBRARY and not self._leads_to_allowed(name):
            self.refuse(name)

    def refuse(self, name: str) -> NoReturn:
        error = ForbiddenPackage(name)
        if not self.loading:
            self.used = error
        raise error

    def resolve(self, name: str) -> Any:
        return _real_import_module(name) if self._is_allowed(name) else StandIn(self, name)

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Any = (),
        level: int = 0,
    ) -> Any:
        if (
            level
            or self._is_allowed(name.partition(".")[0])
            or not self._is_student(sys._getframe(1))
        ):
            return _real_import(name, globals, locals, fromlist, level)
        if fromlist == []:  # how C code imports; it then looks in sys.modules
            _real_import(name)
        if fromlist and "*" in fromlist and not self._is_allowed(name):
            raise ImportError(f"{name} is not among the allowed packages")
        return self.resolve(name if fromlist else name.partition(".")[0])

    def _import_module(self, name: str, package: str | None = None) -> Any:
        if self._is_student(sys._getframe(1)):
            return self.resolve(importlib.util.resolve_name(name, package))
        return _real_import_module(name, package)

    def _is_student(self, frame: FrameType) -> bool:
        while frame.f_code.co_filename == "<string>" and frame.f_back:  # exec and eval
            frame = frame.f_back
        return frame.f_code.co_filename.startswith(str(self.folder))

    def _is_allowed(self, name: str) -> bool:
        root = name.partition(".")[0]
        if root in sys.stdlib_module_names or root in _PARTS_OF_MATPLOTLIB:
            return True
        if any(f"{name}.".startswith(f"{package}.") for package in self.allowed):
            return True
        if module := sys.modules.get(root):
            places = [getattr(module, "__file__", None), *getattr(module, "__path__", [])]
            return any(str(place).startswith(str(self.folder)) for place in places)
        return (self.folder / f"{root}.py").is_file() or (self.folder / root).is_dir()

    def _leads_to_allowed(self, name: str) -> bool:
        return any(f"{package}.".startswith(f"{name}.") for package in self.allowed)


class StandIn:
    """A package outside the list, or anything taken from one."""

    def __init__(self, guard: ImportGuard, name: str) -> None:
        self._guard, self.__name__ = guard, name

    def __getattr__(self, attribute: str) -> Any:
        if attribute == "__version__":
            return "unknown"
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        return self._guard.resolve(f"{self.__name__}.{attribute}")

    def __call__(self, *args: Any, **kwargs: Any) -> "StandIn":
        # While the module loads, a call is an experiment. Only using its result later counts.
        return self if self._guard.loading else self._refuse()

    def __mro_entries__(self, bases: Any) -> tuple[type]:
        return (type("Forbidden", (), {"__new__": self._refuse}),)

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        self._guard.refuse(self.__name__)

    __array__ = __float__ = __iter__ = __getitem__ = __neg__ = _refuse
    __add__ = __sub__ = __mul__ = __truediv__ = __pow__ = _refuse
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rpow__ = _refuse
