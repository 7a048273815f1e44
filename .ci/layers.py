"""Checks that no import runs upwards in a crate.

A crate's `lib.rs` declares its modules from the lowest layer to the highest, and a module may
import only from those declared before it. Imports must name the module, and not a re-export of the
crate's root, so that they show the layers.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def first_segments(code: str, start: int) -> Iterator[str]:
    """The name at `start`, or the first name of each entry if a list in braces starts there."""
    depth, expected = 0, True
    for token in re.compile(r"\w+|[{},*]").finditer(code, start):
        word = token.group()
        if word == "{":
            depth += 1
        elif word == "}":
            depth -= 1
        elif word == ",":
            expected = depth == 1
        elif expected:
            yield word
            expected = False
        if depth == 0:
            return


def faults(source: Path) -> Iterator[str]:
    """A message for each import in a crate's `src` folder that breaks the rule."""
    layers = re.findall(r"^(?:pub )?mod (\w+);", (source / "lib.rs").read_text(), re.MULTILINE)
    for file in sorted(source.rglob("*.rs")):
        path = [part for part in file.relative_to(source).with_suffix("").parts if part != "mod"]
        if path[0] not in layers:
            continue
        code = re.sub(r"//.*", "", file.read_text())
        root = rf"\bcrate::|^use (?:super::){{{len(path)}}}"
        for found in re.finditer(root, code, re.MULTILINE):
            line = code.count("\n", 0, found.start()) + 1
            place = f"{file.relative_to(ROOT)}:{line}"
            for name in first_segments(code, found.end()):
                if name not in layers:
                    yield f"{place}: import `{name}` from its module, and not from the root"
                elif layers.index(name) > layers.index(path[0]):
                    yield f"{place}: `{path[0]}` imports `{name}`, which is a higher layer"


def main() -> int:
    """Prints each fault, and returns the exit status."""
    crates = sorted(ROOT.glob("crates/*/src/lib.rs"))
    messages = [message for lib in crates for message in faults(lib.parent)]
    for message in messages:
        print(message, file=sys.stderr)
    return 1 if messages else 0


if __name__ == "__main__":
    sys.exit(main())
