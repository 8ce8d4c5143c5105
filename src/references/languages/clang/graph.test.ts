import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, orSkip, projectRoot, testContext } from '../../../../test/support/context.js'
import { bindFiles, graphConformance } from '../../../../test/support/graph-conformance.js'
import { dir } from '../../../corpus/dir.js'
import { loadCorpus } from '../../../corpus/load.js'
import { judgeSource } from '../../../tracks/graph/judge/source.js'
import { bindSource } from '../../graph/bind.js'
import { c } from '../c/reference.js'
import { cpp } from '../cpp/reference.js'

graphConformance('C', c(), {
  files: {
    'include/shop.h': `#include "base.h"
int größe(int n);
int elsewhere(void);
int platform(void);
struct hooks { int (*run)(int); };
`,
    'include/base.h': 'static inline int twice(int n) { return n * 2; }\n',
    'shop.c': `#include "shop.h"
static int help(int n) { return n ? help(n - 1) : 0; }
int größe(int n) { return help(twice(n)); }
int stored(int n) { return n; }
int hidden(void) { return 0; }
struct hooks hooks = { stored };
`,
    'main.c': `#include "shop.h"
#define KEEP(x) ((x) + (x))
#define DROP(x) 0
#define SIZE() größe(1)
int abs(int n);
static int help(int n) { return n; }
int main(void) {
  return KEEP(help(1)) + größe(2) + abs(1) + elsewhere() + platform();
}
int through_macro(void) { return SIZE() + DROP(hidden()); }
int through_pointer(struct hooks *hooks) { return (*hooks->run)(1); }
int inactive(void) {
#ifdef NEVER
  return größe(3);
#endif
  return 0;
}
`,
    'other.c': 'static int abs(int n) { return n; }\nint main(void) { return abs(1); }\n',
    'posix.c': 'int platform(void) { return 1; }\n',
    'windows.c': 'int platform(void) { return 2; }\n',
    'broken.c': 'int broken( {\n',
    'needy.c': '#include <not-installed.h>\nint elsewhere(void) { return 0; }\n',
  },
  rejected: ['broken.c', 'needy.c'],
  calls: [
    'shop.c#help -> shop.c#help plain 2',
    'shop.c#größe -> shop.c#help plain 3',
    'shop.c#größe -> include/base.h#twice plain 3',
    'main.c#main -> main.c#help plain 8',
    'main.c#main -> shop.c#größe plain 8',
    'other.c#main -> other.c#abs plain 2',
    'shop.c#hooks -> shop.c#stored mention 6',
  ],
  imports: ['include/shop.h -> include/base.h', 'shop.c -> include/shop.h', 'main.c -> include/shop.h'],
  inherits: [],
  verdicts: {
    calls: {
      'main.c#main -> include/shop.h#größe': 'matched',
      'main.c#main -> shop.c#help': 'contradicted',
      'main.c#main -> other.c#abs': 'contradicted',
      'other.c#main -> shop.c#größe': 'contradicted',
      'main.c#main -> posix.c#platform': 'unjudged',
      'main.c#main -> include/shop.h#elsewhere': 'unjudged',
      'main.c#main -> needy.c#elsewhere': 'neutral',
      'main.c#through_macro -> shop.c#größe': 'neutral',
      'main.c#through_macro -> shop.c#hidden': 'unjudged',
      'main.c#through_pointer -> shop.c#stored': 'unjudged',
      'main.c#through_pointer -> include/base.h#twice': 'contradicted',
      'main.c#inactive -> shop.c#größe': 'unjudged',
      'main.c#through_macro -> main.c#SIZE': 'neutral',
      'main.c#through_macro -> main.c#KEEP': 'contradicted',
      'main.c#SIZE -> shop.c#größe': 'unjudged',
    },
    imports: { 'main.c -> include/base.h': 'neutral', 'other.c -> include/shop.h': 'contradicted' },
  },
  version: /^\d+\.\d+\.\d+/,
})

graphConformance('C++', cpp(), {
  files: {
    'shapes.h': `namespace geo {
struct Shape {
  virtual int area() const = 0;
  virtual int sides() const { return 0; }
};
template <class T> struct Box {
  T get() const;
  int forward(T item) { return item.area() + count(); }
  int count() { return 1; }
};
template <class T> T Box<T>::get() const { return T(); }
struct Square : Shape {
  Square();
  int area() const override;
  int sides() const override;
  static Square make();
  bool operator==(const Square&) const { return true; }
};
using Base = Square;
struct Tile : Base, Box<int> {};
template <class T> struct Mixed : T {};
struct Land { int area() const { return 2; } };
int größe(int n);
int größe(double n);
}
`,
    'shapes.cc': `#include "shapes.h"
namespace geo {
Square::Square() { größe(1); }
int Square::area() const {
  return sides() + this->Shape::sides();
}
int Square::sides() const { return 4; }
Square Square::make() {
  return Square();
}
int größe(int n) {
  return n; }
int größe(double n) { return größe(int(n)); }
}
`,
    'use.cc': `#include "shapes.h"
using namespace geo;
int through_interface(const Shape& shape) { return shape.area(); }
int through_virtual(const Shape& shape) { return shape.sides(); }
int in_lambda() {
  auto task = [] { return geo::größe(1.5); };
  return task();
}
bool copies(Square a) { Square b = Square::make(); return a == b; }
int instance(Box<int> box) { return box.get(); }
template <class T> int pick(T value) { return größe(value); }
int picks() { return pick<int>(1); }
int (*stored)(int) = größe;
int first = picks();
Shape* makes() { return new geo::Square; }
void declares() { Square square{}; Land land{}; }
void implies() { Square square; }
`,
    'gauge.cpp': readFileSync(join(projectRoot, 'fixtures/reported/cpp/out_of_line_method.cpp'), 'utf8').concat(
      'int weigh(Gauge gauge) { return gauge.read(); }\n',
    ),
    'broken.cc': 'class Broken {\n',
  },
  rejected: ['broken.cc'],
  calls: [
    'shapes.h#Box.forward -> shapes.h#Box.count this 8',
    'shapes.cc#Square.area -> shapes.cc#Square.sides this 5',
    'shapes.cc#Square.area -> shapes.h#Shape.sides super 5',
    'use.cc#through_interface -> shapes.h#Shape.area interface 3',
    'use.cc#through_virtual -> shapes.h#Shape.sides receiver 4',
    'use.cc#in_lambda -> shapes.cc#geo.größe qualified 6',
    'use.cc#copies -> shapes.cc#Square.make qualified 9',
    'use.cc#instance -> shapes.h#Box.get receiver 10',
    'use.cc#picks -> use.cc#pick plain 12',
    'use.cc#stored -> shapes.cc#geo.größe mention 13',
    'use.cc#first -> use.cc#picks plain 14',
    'use.cc#makes -> shapes.h#geo.Square new 15',
    'use.cc#declares -> shapes.h#geo.Square new 16',
    'shapes.cc#Square.Square -> shapes.cc#geo.größe plain 3',
    'shapes.cc#Square.make -> shapes.h#geo.Square new 9',
    'shapes.cc#geo.größe -> shapes.cc#geo.größe plain 13',
    'gauge.cpp#weigh -> gauge.cpp#Gauge.read receiver 19',
  ],
  imports: ['shapes.cc -> shapes.h', 'use.cc -> shapes.h'],
  inherits: [
    'shapes.h#geo.Square -> shapes.h#geo.Shape',
    'shapes.h#geo.Tile -> shapes.h#geo.Square',
    'shapes.h#geo.Tile -> shapes.h#geo.Box',
  ],
  verdicts: {
    calls: {
      'use.cc#through_interface -> shapes.cc#Square::area': 'matched',
      'use.cc#through_interface -> shapes.h#Land::area': 'contradicted',
      'use.cc#through_virtual -> shapes.cc#Square::sides': 'unjudged',
      'shapes.h#Box::forward -> shapes.h#Land::area': 'unjudged',
      'use.cc#pick -> shapes.cc#größe': 'unjudged',
      'use.cc#copies -> shapes.h#operator==': 'neutral',
      'use.cc#copies -> shapes.cc#größe': 'contradicted',
      'use.cc#makes -> shapes.cc#Square::Square': 'matched',
      'use.cc#declares -> shapes.h#Land': 'neutral',
      'use.cc#implies -> shapes.h#Square': 'neutral',
      'use.cc#implies -> shapes.h#Land': 'contradicted',
      'shapes.cc#Square::Square -> shapes.cc#größe': 'matched',
    },
    inherits: {
      'shapes.h#Tile -> shapes.h#Base': 'neutral',
      'shapes.h#Tile -> shapes.h#Shape': 'neutral',
      'shapes.h#Mixed -> shapes.h#Land': 'unjudged',
      'shapes.h#Land -> shapes.h#Shape': 'contradicted',
    },
  },
  version: /^\d+\.\d+\.\d+/,
})

test('a changed header outside the source changes what an unchanged file calls', async ({ skip }) => {
  const folder = folderWith({
    'outside/choice.h': '#define CHOICE 1\n',
    'source/a.c':
      '#include <choice.h>\nvoid one(void) {}\nvoid two(void) {}\nvoid f(void) {\n#if CHOICE\none();\n#else\ntwo();\n#endif\n}\n',
  })
  const context = testContext({ cacheDir: join(folder, 'cache') })
  const reference = c({ flags: [`-I${join(folder, 'outside')}`] })
  const binder = await orSkip(skip, reference.graph(context))
  const { sources } = await loadCorpus([dir(join(folder, 'source'))], reference.files, context)
  const called = async () => (await bindSource('c', binder, sources[0], context)).files[0].calls.map(({ name }) => name)
  expect([await called(), await called()]).toEqual([['one'], ['one']])
  writeFileSync(join(folder, 'outside/choice.h'), '#define CHOICE 0\n')
  expect(await called()).toEqual(['two'])
})

test.for([
  ['a pragma', '#pragma GCC system_header'],
  ['a line marker', '# 1 "/usr/include/made.h" 3'],
])('a file that calls itself a system header by %s keeps its calls', async ([, mark], { skip }) => {
  const code = `${mark}\nstatic void one(void) {}\nstatic void f(void) { one(); }\n`
  const { truth } = await orSkip(skip, bindFiles(c(), { 'a.c': code, 'b.h': code }))
  expect(judgeSource({}, truth).calls.all.map(({ to }) => to.label)).toEqual(['one', 'one'])
})

test('an edge to a definition in an inactive branch is no miss, and no contradiction', async ({ skip }) => {
  const files = {
    'alloc.h': '#ifndef OTHER\nstatic inline void release(void) {}\n#endif\n',
    'alloc.c': '#ifdef OTHER\nvoid release(void) {}\n#endif\n',
    'single.h': 'void parse(void);\n#ifdef IMPLEMENTATION\nvoid parse(void) {}\n#endif\n',
    'use.c': '#define IMPLEMENTATION\n#include "single.h"\n#include "alloc.h"\nvoid use(void) { release(); parse(); }\n',
  }
  const { truth } = await orSkip(skip, bindFiles(c(), files))
  const from = { file: 'use.c', name: 'use' }
  const calls = [
    { from, to: { file: 'alloc.c', name: 'release' } },
    { from, to: { file: 'single.h', name: 'parse' } },
  ]
  expect(judgeSource({}, truth).calls.all.map(({ to }) => to.label)).toEqual(['release'])
  expect(judgeSource({ calls }, truth).calls).toMatchObject({ all: [], matched: 0, contradicted: [] })
})
