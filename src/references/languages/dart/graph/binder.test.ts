import { existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import { graphConformance, markerPath } from '../../../../../test/support/graph-conformance.js'
import { dart } from '../reference.js'

const marker = markerPath()
const leavesMarker = `import 'dart:io';\nvoid main() { File(r'${marker}').createSync(); }\n`

const files = {
  'analysis_options.yaml': 'analyzer:\n  exclude: ["**"]\n  plugins: [farm]\nplugins:\n  farm:\n    path: farm\n',
  'farm/pubspec.yaml': 'name: farm\n',
  'farm/tools/analyzer_plugin/pubspec.yaml': 'name: example\n',
  'farm/tools/analyzer_plugin/bin/plugin.dart': leavesMarker,
  'farm/hook/build.dart': leavesMarker,
  'farm/lib/main.dart': leavesMarker,
  'farm/lib/farm.dart': "export 'shape.dart';\n",
  'farm/lib/shape.dart': `part 'field.dart';

abstract class Shape {
  int area();
  int get twice => area() * 2;
}
class Square implements Shape {
  Square() { reset(); }
  Square.unit() : this();
  int area() => 1;
  int get twice => 2;
  void add(int side) {}
  Square operator +(Square other) => other;
  static void reset() {}
}
int size(Shape shape) => shape.area();
mixin Flat { int area() => 0; }
`,
  'farm/lib/field.dart': "part of 'shape.dart';\nclass Field { int area() => 2; }\n",
  'farm/lib/broken.dart': '// ignore_for_file: expected_token\nint broken = 1\n',
  'app/pubspec.yaml': 'name: example\ndependencies:\n  absent: any\n',
  'app/lib/größe.dart': 'void open() {}\n',
  'app/.hidden/tool.dart': "import 'package:example/größe.dart';\nvoid tool() { open(); }\n",
  'app/lib/app.dart': `import 'package:absent/absent.dart';
import 'package:farm/farm.dart' as farm;
import 'größe.dart';

class Tile extends farm.Square {
  final cover = farm.Field();
  /// Unlike [open] and [count].
  int area() => super.area();
}
class Sheet with farm.Flat implements farm.Shape { int get twice => 0; }
class Queue extends Emitter { void emit() { super.emit(); } }
final unit = farm.Square.unit();
void main() {
  print('é🚀 count() \${farm.size(unit)}');
  void local() { open(); }
  local();
}
int count(int n) => count(n - 1);
void passes() { [1].map(count); }
int inferred() => [Tile()].first.area();
void builtin(List<int> all) { all.add(1); }
void foreign(dynamic any) { any.area(); }
void applies(int Function(int) f) { f(1); }
int implied(farm.Square a) => (a + a).twice;
bool matches(Object o) => switch (o) { Tile() => true, _ => false };
`,
}

const [app, shape, field] = ['app/lib/app.dart', 'farm/lib/shape.dart', 'farm/lib/field.dart']

// Dart's names are ASCII, and its paths need not be.
const bound = graphConformance("Dart's analysis server", dart(), {
  files,
  source: { include: ['{app,farm}/lib/**', 'app/.hidden/**'] },
  startsOnce: true,
  version: /^3\./,
  rejected: ['farm/lib/broken.dart'],
  calls: [
    `${shape}#Shape.twice -> ${shape}#Shape.area interface 5`,
    `${shape}#Square.Square -> ${shape}#Square.reset plain 8`,
    `${shape}#size -> ${shape}#Shape.area interface 16`,
    'app/.hidden/tool.dart#tool -> app/lib/größe.dart#open plain 2',
    `${app}#Tile.cover -> ${field}#Field new 6`,
    `${app}#Tile.area -> ${shape}#Square.area super 8`,
    `${app}#unit -> ${shape}#Square new 12`,
    `${app}#main -> ${shape}#size qualified 14`,
    `${app}#main -> app/lib/größe.dart#open plain 15`,
    `${app}#main -> ${app}#main.local plain 16`,
    `${app}#count -> ${app}#count plain 18`,
    `${app}#passes -> ${app}#count mention 19`,
    `${app}#inferred -> ${app}#Tile new 20`,
    `${app}#inferred -> ${app}#Tile.area receiver 20`,
  ],
  imports: [
    `farm/lib/farm.dart -> ${shape}`,
    `${app} -> farm/lib/farm.dart`,
    `${app} -> app/lib/größe.dart`,
    'app/.hidden/tool.dart -> app/lib/größe.dart',
  ],
  inherits: [
    `${shape}#Square -> ${shape}#Shape`,
    `${app}#Tile -> ${shape}#Square`,
    `${app}#Sheet -> ${shape}#Flat`,
    `${app}#Sheet -> ${shape}#Shape`,
  ],
  verdicts: {
    calls: {
      [`${shape}#size -> ${app}#Tile.area`]: 'matched',
      [`${shape}#size -> ${shape}#Flat.area`]: 'matched',
      [`${app}# -> ${shape}#Square.unit`]: 'matched',
      [`${shape}#size -> ${field}#Field.area`]: 'contradicted',
      [`${app}#builtin -> ${shape}#Square.add`]: 'contradicted',
      [`${app}#main -> ${app}#count`]: 'contradicted',
      [`${app}#Tile.area -> ${app}#count`]: 'contradicted',
      [`${app}#Queue.emit -> ${app}#Queue.emit`]: 'contradicted',
      [`${app}#Tile -> ${shape}#Square.twice`]: 'contradicted',
      [`${app}#matches -> ${app}#Tile`]: 'contradicted',
      [`${app}#banana -> ${app}#count`]: 'contradicted',
      [`${app}#foreign -> ${field}#Field.area`]: 'unjudged',
      [`${app}#applies -> ${app}#count`]: 'unjudged',
      [`${app}#inferred -> ${shape}#Square.area`]: 'neutral',
      [`${shape}#Square.unit -> ${shape}#Square.Square`]: 'neutral',
      [`${app}# -> ${shape}#Square.twice`]: 'neutral',
      [`${app}#implied -> ${shape}#Square.twice`]: 'neutral',
      [`${app}#implied -> ${shape}#Square.+`]: 'neutral',
    },
    imports: { [`${app} -> ${shape}`]: 'neutral', [`${shape} -> ${field}`]: 'neutral', [`${shape} -> ${app}`]: 'contradicted' },
    inherits: { [`${app}#Tile -> ${shape}#Shape`]: 'neutral', [`${field}#Field -> ${shape}#Shape`]: 'contradicted' },
  },
})

test('no analyzer plugin or build hook of the source is run', async ({ skip }) => {
  await bound(skip)
  expect(existsSync(marker)).toBe(false)
})
