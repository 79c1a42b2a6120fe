"""Imports the user's files as their own program would, but never as __main__."""

import importlib
import importlib.util
import sys
from pathlib import Path
from types import ModuleType


def import_file(path: Path, root: Path) -> ModuleType:
    known = _find_imported(path)
    if known is not None:
        return known
    top = path.parent
    while (top / "__init__.py").is_file() and top != top.parent:
        top = top.parent
    sys.path.insert(0, str(top))
    sys.path.extend(str(folder) for folder in (path.parent, root, root / "src"))
    parts = path.relative_to(top).with_suffix("").parts
    if len(parts) > 1 and all(part.isidentifier() for part in parts):
        return importlib.import_module(".".join(parts).removesuffix(".__init__"))
    return _import_script(path)


def _find_imported(path: Path) -> ModuleType | None:
    for module in list(sys.modules.values()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) and file.endswith(path.name) and Path(file).resolve() == path:
            return module
    return None


def _import_script(path: Path) -> ModuleType:
    name = f"_hookbench_{path.stem}" if path.stem in sys.modules else path.stem
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError(f"{path} is not a Python source file")
    module = importlib.util.module_from_spec(spec)
    sys.modules[name] = module
    spec.loader.exec_module(module)
    return module
