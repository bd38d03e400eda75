// One project for the floor. Each line that ends in "# fails" must be reported, and no other.

export const PYPROJECT = `[build-system]
requires = ["flit_core"]
build-backend = "flit_core.buildapi"
[project]
name = "shop"
version = "1.0"
description = ""
requires-python = ">=3.9"
dependencies = ["six", "colorama; sys_platform == 'win32'"]
[project.optional-dependencies]
yaml = ["PyYAML"]
cloud = ["boto3"]
test = ["pytest"]
[dependency-groups]
plots = ["matplotlib"]
[tool.ty.rules]
all = "ignore"
[tool.ty.src]
exclude = ["src", "scripts"]
`;

export const BASE = {
  "pyproject.toml": PYPROJECT,
  ".gitignore": "_version.py\n",
  ".ignore": "src\n",
  "src/shop/__init__.py": "",
  "src/shop/money.py": "def cents(text): return 1\ndef rounded(value, places): return value\n",
  "src/shop/gone.py": "LIMIT = 1\n",
  "src/shop/old.py": "def stale(): return never_defined\n",
  "src/shop/edited.py": "def stale(): return undefined\n",
  "src/shop/user.py": `from shop.gone import LIMIT  # fails
from .money import cents  # fails
from . import money
def total():
    money.cents("1")  # fails
    return money.rounded(1, places=2)  # fails
`,
  "src/shop/basket.py": `class Basket:
    def __init__(self): self.coupon = self.owner_id = None
    def subtotal(self): pass
    def strip(self): pass
    def weigh(self): pass
    def ship(self, express=False): pass
`,
  "src/shop/untyped.py": `def show(basket, text):
    basket.subtotal()  # fails
    basket.coupon  # fails
    basket.ship(express=True)  # fails
    basket.ship(), basket.weigh(), basket.owner_id, text.strip()
`,
  "bin/report": "#!/usr/bin/env python3\nfrom shop.money import cents  # fails\n",
  "tests/test_shop.py": "def test_nothing(): pass\n",
};

export const HEAD = {
  "src/shop/gone.py": null,
  "src/shop/basket.py": `class Parcel:
    def weigh(self): pass
class Basket(Parcel):
    @property
    def owner_id(self): pass
    def ship(self, speed=1): pass
`,
  "tests/test_untyped.py": "class Fake:\n    def subtotal(self): pass\n",
  "src/shop/edited.py": "def stale(): return undefined + 1\n",
  "src/shop/money.py": "def to_cents(text): return 1\ndef rounded(value, digits=2): return value\n",
  "src/shop/_speedups.pyx": "",
  "src/shop/imports.py": `import contextlib, sys
from typing import TYPE_CHECKING
import requests  # fails
import packaging.version  # fails
import os, pluggy  # fails
import json.tools  # fails
from json import parse  # fails
from .absent import thing  # fails
from . import missing  # fails
from shop.money import nothing  # fails
from six.moves import range
from six.moves.urllib.parse import quote
from ._version import version
from ._speedups import fast
from . import _speedups
from .lazy import anything
try:
    import ujson
except ImportError:
    import simplejson as ujson
try:
    import iniconfig
    HAS_INI = True
except ImportError:
    HAS_INI = False
with contextlib.suppress(ImportError):
    import lxml
if TYPE_CHECKING:
    import pandas, pytest
WINDOWS = sys.platform == "win32"
if WINDOWS:
    import winreg, wmi
    import absent_there_too.money
if sys.version_info < (3, 9):
    import tomli
def paint():
    import colorama
def dump():
    import yaml
def upload():
    import boto3
    import botocore
def read_ini():
    import iniconfig
def export(kind):
    if kind == "sheet":
        import openpyxl  # fails
def plot():
    import matplotlib  # fails
def check():
    import pytest  # fails
`,
  "src/shop/lazy.py": "globals().update(anything=1)\ndef get(): return anything\n",
  "src/shop/plugin.py": "import pytest\n@pytest.fixture\ndef shop(): pass\n",
  "src/shop/names.py": `from __future__ import annotations
import sys
def label(price: Price) -> str:
    return formatted(price)  # fails
def swallowed():
    try:
        return logger.name  # fails
    except Exception:
        return None
try:
    text = unicode
except NameError:
    text = str
def start():
    global connection
    connection = 1
def use(): return connection
def shell(): return get_ipython()  # noqa: F821
def accented(): return "é€" + suffix  # fails
`,
  "src/shop/starred.py": "from math import *\ndef area(): return pi * radius  # fails\n",
  "src/shop/attributes.py": `import argparse, datetime, enum, logging, os, sys
from dataclasses import dataclass
from pathlib import Path
from typing import Mapping, Optional, Union
from unittest import mock
from . import money
class Colour(enum.Enum):
    RED = 1
@dataclass
class Item:
    name: str
class Cart:
    def __init__(self):
        self.items = []
        self.first = Item("a")
    def add(self, item):
        self.items.push(item)  # fails
        self.first.title  # fails
        self.recount()  # fails
        return self.itmes  # fails
class Till:
    def recount(self): pass
class Shape:
    def __init__(self): pass
    def describe(self): return self.sides
class Square(Shape):
    sides = 4
class Greets:
    def greet(self): return self.name
class Bag:
    def __init__(self, **fields):
        for key, value in fields.items():
            setattr(self, key, value)
class Registry(type):
    def __init__(cls, *args): cls.registered
class Proxy:
    def __getattr__(self, name): return 1
def wrong(text: str, path: Path, item: Item):
    text.trim()  # fails
    "a".contains("b")  # fails
    path.read()  # fails
    item.price  # fails
    Cart().total()  # fails
    Colour.BLUE  # fails
    os.path.exist("a")  # fails
    datetime.now()  # fails
    datetime.date.today().to_iso()  # fails
    money.euros(1)  # fails
def never(maybe: Optional[Item]):
    if maybe:
        maybe.price  # fails
    maybe.cost  # fails
def right(shape: Shape, maybe: Optional[Item], either: Union[Item, Cart], table: Mapping, record: logging.LogRecord, error: Exception):
    shape.sides, maybe.name, either.items, table.copy(), record.request_id, error.code
    Bag(size=1).size, Proxy().anything, mock.Mock().anything, argparse.Namespace().anything
    cart = Cart()
    cart.owner = "me"
    Cart().owner, sys._MEIPASS, right.calls
    if hasattr(cart, "close"):
        cart.close()
    try:
        cart.flush()
    except AttributeError:
        pass
    if os.name == "nt":
        os.startfile("a")
`,
  "src/shop/calls.py": `import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, Union
from .money import rounded, to_cents as convert
F = TypeVar("F")
def with_user(function: F) -> F:
    return lambda *args: function("me", *args)
@with_user
def greet(user, text): pass
@dataclass
class Point:
    x: int
class Store:
    def __init__(self, path): pass
    def save(self, item): pass
    def load(self, key): pass
class SafeStore(Store):
    def save(self, item, force=False): pass
class Other:
    def load(self, key, default=None): pass
def wrong(store: Store):
    rounded(1, precision=2)  # fails
    rounded()  # fails
    convert("1", str(2))  # fails
    Store()  # fails
    Point(x=1, y=2)  # fails
    store.load("a", default=1)  # fails
    Path("a").mkdir(recursive=True)  # fails
    shutil.copy("a")  # fails
    sorted([], descending=True)  # fails
def right(store: Store, either: Union[Store, Other], options):
    rounded("loose", digits="typing")
    rounded(*options), rounded(**options)
    greet("hello"), shutil.copy(1, 2)
    store.save(1, force=True)
    either.load("a", default=1)
    try:
        rounded(1, modern=True)
    except TypeError:
        pass
`,
  "src/shop/broken.py": "def a():\n    pass\nreturn 1  # fails\n",
  "src/shop/windows.py": "\uFEFFimport os\r\ndef a():\r\n    return os.nothing  # fails\r\n",
  "bin/deploy": "#!/usr/bin/env python3\nprint 'done'  # fails\n",
  "bin/release": "#!/bin/sh\necho (\n",
  "scripts/helpers.py": "def help(): pass\n",
  "scripts/chart.py": `import sys
sys.path.insert(0, "tools")
import helpers, shared, matplotlib, pytest
import seaborn  # fails
from shop.nowhere import x  # fails
`,
  "scripts/inline.py": '# /// script\n# dependencies = ["rich"]\n# ///\nimport rich\n',
  "tools/shared.py": "",
  "docs/conf.py": "import sphinx_theme\nif tags.has('a'): pass\n",
  "examples/web.py": "import flask\nfrom shop.money import cents  # fails\n",
  "tests/fixtures/invalid.py": "def (:\n",
  "tests/cases/unknown.py": "print(undefined)\n",
  "tests/helpers/build.py": "def (:  # fails\n",
  "tests/test_more.py": `import pytest
from shop import money
def test_refuses():
    with pytest.raises(AttributeError):
        money.absent
    with pytest.raises(TypeError):
        money.rounded()
@pytest.mark.skip
def test_skipped():
    from helpers import build
    money.cents("1")  # fails
`,
};
