import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, projectRoot, testContext } from '../../../../../test/support/context.js'
import { graphConformance } from '../../../../../test/support/graph-conformance.js'
import { python } from '../reference.js'

const orchard = [
  '__init__.py',
  'weigh.py',
  'crates/__init__.py',
  'crates/sizes.py',
  'jobs/__init__.py',
  'jobs/relative_import.py',
].map((path) => [`orchard/${path}`, readFileSync(join(projectRoot, 'fixtures/reported/python/orchard', path), 'utf8')])

graphConformance('the graph of Python', python(), {
  version: /^1\.1\.\d+/,
  rejected: ['broken.py'],
  files: {
    ...Object.fromEntries(orchard),
    'broken.py': 'def (',
    'src/shop/__init__.py': 'from .text import *\n',
    'src/shop/text.pyi': 'def größe(text: str) -> int: ...\n',
    'src/shop/text.py': `def größe(text):
    return größe(text[1:]) if text else 0
def trim(): pass
def pad(): pass
def passed(): pass
`,
    'src/shop/store.py': `from abc import ABC, abstractmethod
from typing import Protocol
class Store(ABC):
    @abstractmethod
    def save(self): ...
class Shelf(Store):
    def __init__(self):
        self.save()
    def save(self): pass
    @classmethod
    def open(cls): pass
    @property
    def size(self): return 0
    def __len__(self): return 0
class Vault(Shelf):
    def save(self):
        super().save()
        self.lock()
    def lock(self): pass
class Audit(Shelf):
    def save(self): pass
class Both(Vault, Audit): pass
class Game:
    def save(self): pass
    def append(self): pass
class Pile(list):
    def append(self, item): pass
class Lockable(Protocol):
    def lock(self): ...
`,
    'sites.py': `from shop.store import Game, Shelf, Vault
def mark(any=None): return any
class Box(Shelf):
    label = mark()
    def __init__(self):
        super().__init__()
@mark
def build(game: Game, size=mark()):
    return Vault()
box = Box()
mark()
`,
    'main.py': `from missing import pad as fill
from shop import größe, text
from shop.store import Lockable, Shelf, Store
def plain():
    def inner():
        return "😀", größe("a")
    text.trim()
    [1].append(inner)
def typed(shelf: Shelf):
    Shelf.open()
    shelf.save()
    return shelf.size, len(shelf)
def abstract(store: Store, lockable: Lockable):
    store.save()
    lockable.lock()
def untyped(thing):
    thing.lock()
    fill()
def runs(callback):
    callback()
def passes():
    runs(text.passed)
`,
  },
  calls: [
    'orchard/jobs/relative_import.py#tally -> orchard/crates/sizes.py#weigh plain 5',
    'src/shop/text.py#größe -> src/shop/text.py#größe plain 2',
    'src/shop/store.py#Vault.save -> src/shop/store.py#Shelf.save super 17',
    'src/shop/store.py#Vault.save -> src/shop/store.py#Vault.lock this 18',
    'main.py#plain -> src/shop/text.py#größe plain 6',
    'main.py#plain -> src/shop/text.py#trim qualified 7',
    'main.py#typed -> src/shop/store.py#Shelf.open qualified 10',
    'main.py#typed -> src/shop/store.py#Shelf.save receiver 11',
    'main.py#abstract -> src/shop/store.py#Store.save interface 14',
    'main.py#abstract -> src/shop/store.py#Lockable.lock interface 15',
    'main.py#passes -> main.py#runs plain 22',
    'main.py#passes -> src/shop/text.py#passed mention 22',
    'src/shop/store.py#Shelf.__init__ -> src/shop/store.py#Shelf.save this 8',
    'sites.py#Box.label -> sites.py#mark plain 4',
    'sites.py#Box.__init__ -> src/shop/store.py#Shelf super 6',
    'sites.py#build -> sites.py#mark plain 7',
    'sites.py#build -> src/shop/store.py#Vault new 9',
    'sites.py#box -> sites.py#Box new 10',
    'sites.py# -> sites.py#mark plain 11',
  ],
  imports: [
    'orchard/jobs/relative_import.py -> orchard/crates/sizes.py',
    'src/shop/__init__.py -> src/shop/text.py',
    'main.py -> src/shop/__init__.py',
    'main.py -> src/shop/text.py',
    'main.py -> src/shop/store.py',
    'sites.py -> src/shop/store.py',
  ],
  inherits: ['Shelf -> Store', 'Vault -> Shelf', 'Audit -> Shelf', 'Both -> Vault', 'Both -> Audit']
    .map((edge) => edge.replace(/\w+/g, 'src/shop/store.py#$&'))
    .concat('sites.py#Box -> src/shop/store.py#Shelf'),
  verdicts: {
    calls: {
      'main.py#inner -> src/shop/text.py#größe': 'matched',
      'main.py#abstract -> src/shop/store.py#Vault.save': 'matched',
      'src/shop/text.py#trim -> main.py#plain': 'contradicted',
      'main.py#typed -> src/shop/store.py#Game.save': 'contradicted',
      'main.py#plain -> src/shop/store.py#Game.append': 'contradicted',
      'src/shop/store.py#Vault.save -> src/shop/store.py#Vault.save': 'contradicted',
      'main.py#runs -> src/shop/text.py#trim': 'contradicted',
      'src/shop/store.py#Vault.save -> src/shop/store.py#Audit.save': 'unjudged',
      'main.py#plain -> src/shop/store.py#Pile.append': 'unjudged',
      'main.py#abstract -> src/shop/store.py#Vault.lock': 'unjudged',
      'main.py#typed -> src/shop/store.py#Shelf.size': 'neutral',
      'main.py#typed -> src/shop/store.py#Shelf.__len__': 'unjudged',
      'main.py#untyped -> src/shop/store.py#Vault.lock': 'unjudged',
      'main.py#untyped -> src/shop/text.py#pad': 'unjudged',
      'main.py#runs -> src/shop/text.py#passed': 'unjudged',
      'main.py#plain -> main.py#inner': 'neutral',
      'sites.py#build -> src/shop/store.py#Shelf.__init__': 'matched',
      'sites.py#build -> src/shop/store.py#Game': 'contradicted',
      'src/shop/store.py#Shelf.__init__ -> src/shop/store.py#Shelf.save': 'matched',
    },
    imports: {
      'orchard/jobs/relative_import.py -> orchard/weigh.py': 'contradicted',
      'orchard/jobs/relative_import.py -> orchard/crates/__init__.py': 'neutral',
    },
    inherits: {
      'src/shop/store.py#Both -> src/shop/store.py#Store': 'neutral',
      'src/shop/store.py#Game -> src/shop/store.py#Store': 'contradicted',
    },
  },
})

test('without a pyright that we can drive, it is unmeasured, with the remedy', async () => {
  const root = folderWith({ 'node_modules/pyright/package.json': '{"version":"0.0.0"}' })
  await expect(python().graph(testContext({ root }))).rejects.toMatchObject({
    name: 'Unmeasured',
    message: expect.stringMatching(/npm install -D "pyright@/),
  })
})
