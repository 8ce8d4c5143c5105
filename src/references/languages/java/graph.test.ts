import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { projectRoot } from '../../../../test/support/context.js'
import { graphConformance } from '../../../../test/support/graph-conformance.js'
import { java } from './reference.js'

const files = {
  'Ferry.java': readFileSync(join(projectRoot, 'fixtures/reported/java/Ferry.java'), 'utf8'),
  'module-info.java': 'module farm { requires absent; }\n',
  'Shape.java': 'package shapes;\npublic interface Shape { int area(); }\n',
  'Plate.java': 'package shapes;\npublic class Plate { public int area() { return 1; } }\n',
  'Square.java': 'package shapes;\npublic class Square extends Plate implements Shape {}\n',
  'Field.java': `package shapes;
public class Field {
  public int area() { return 2; }
  public int size() { return 3; }
  public static int größe(Shape shape) { return shape.area(); }
  public String toString() { return ""; }
}
`,
  'Main.java': `package app;
import static shapes.Field.größe;
import java.util.List;
import org.absent.Widget;
import shapes.*;
class Main {
  static int start = count(1);
  Runnable task = new Runnable() { public void run() { count(2); } };
  Main() { count(3); }
  static int count(int n) { return count(n - 1); }
  void paint() { measure(); }
  void measure() {
    Runnable later = () -> größe(null);
    new Runnable() { public void run() { Main.count(4); } };
  }
  int listed(List<Field> all, int[] copy) { copy.clone(); return all.size(); }
  int first(List<Field> all) { return all.get(0).size(); }
  String shown(Object any) { return any.toString(); }
  void foreign(Widget widget) { widget.area(); }
  void passes(List<Integer> all) { all.forEach(Main::count); }
  void via() { other.Maker.make().area(); }
  void load(String name) {}
  void load(Widget widget) { load(widget.name()); }
  class Panel extends Widget { void draw() { paint(); } }
  class Out extends java.io.StringWriter { public void write(int unit) {} }
  void writes(java.io.Writer out) throws Exception { out.write("text"); }
}
`,
  'Text.java': `class Text { void show() { show(1); } void show(int depth) {} }
class Page extends Text { void show(int depth) {} }
class Reader { void read(Page page) { page.show(); } }
`,
  'Sites.java': `class Sites extends Text {
  Sites() { this(1); }
  Sites(int depth) { super(); }
  void show() { super.show(); }
  static Object make() { return new Page(); }
  static { make(); }
  enum Kind { PLAIN(make()); Kind(Object any) {} }
  java.util.function.IntFunction<int[]> arrays = int[]::new;
  java.util.function.Supplier<Object> absent = Widget::new;
  class Orphan extends Widget { Orphan() { super(1); } void draw() { super.draw(); } }
}
`,
  'unselected/Maker.java': 'package other;\npublic class Maker { public static shapes.Field make() { return null; } }\n',
  'one/Twin.java': 'class Twin { void a() { b(); } void b() {} }\n',
  'two/Twin.java': 'class Twin { void c() { d(); } void d() {} }\n',
  'Broken.java': 'class Broken { void broken( { }\n',
}

graphConformance('Java', java(), {
  files,
  source: { exclude: 'unselected/**' },
  rejected: ['Broken.java'],
  calls: [
    'Field.java#Field.größe -> Shape.java#Shape.area interface 5',
    'Main.java#Main.count -> Main.java#Main.count plain 10',
    'Main.java#Main.paint -> Main.java#Main.measure this 11',
    'Main.java#Main.measure -> Field.java#Field.größe plain 13',
    'Main.java#Main.measure -> Main.java#Main.count qualified 14',
    'Main.java#Main.first -> Field.java#Field.size receiver 17',
    'Main.java#Main.via -> Field.java#Field.area receiver 21',
    'Main.java#Main.start -> Main.java#Main.count plain 7',
    'Main.java#Main.task -> Main.java#Main.count plain 8',
    'Main.java#Main.Main -> Main.java#Main.count plain 9',
    'Main.java#Main.passes -> Main.java#Main.count mention 20',
    'Text.java#Text.show -> Text.java#Text.show this 1',
    'Sites.java#Sites.Sites -> Sites.java#Sites.Sites this 2',
    'Sites.java#Sites.Sites -> Text.java#Text super 3',
    'Sites.java#Sites.show -> Text.java#Text.show super 4',
    'Sites.java#Sites.make -> Text.java#Page new 5',
    'Sites.java#Sites -> Sites.java#Sites.make plain 6',
    'Sites.java#Kind.PLAIN -> Sites.java#Sites.make plain 7',
    'Text.java#Reader.read -> Text.java#Text.show receiver 3',
    'one/Twin.java#Twin.a -> one/Twin.java#Twin.b this 1',
    'two/Twin.java#Twin.c -> two/Twin.java#Twin.d this 1',
  ],
  imports: ['Main.java -> Field.java', 'Main.java -> shapes.*'],
  inherits: [
    'Ferry.java#Ferry -> Ferry.java#Vessel',
    'Ferry.java#Ferry -> Ferry.java#Moorable',
    'Text.java#Page -> Text.java#Text',
    'Sites.java#Sites -> Text.java#Text',
    'Square.java#Square -> Plate.java#Plate',
    'Square.java#Square -> Shape.java#Shape',
  ],
  verdicts: {
    calls: {
      'Field.java#Field.größe -> Plate.java#Plate.area': 'matched',
      'Field.java#Field.größe -> Field.java#Field.area': 'contradicted',
      'Main.java#Main.listed -> Field.java#Field.size': 'contradicted',
      'Main.java#Main.measure -> Main.java#Main.paint': 'contradicted',
      'Main.java#Main.shown -> Field.java#Field.toString': 'unjudged',
      'Main.java#Main.foreign -> Field.java#Field.area': 'unjudged',
      'Main.java#Main.passes -> Main.java#Main.count': 'matched',
      'Main.java#Main.load -> Main.java#Main.load': 'unjudged',
      'Main.java#Panel.draw -> Main.java#Main.paint': 'unjudged',
      'Main.java#Main.writes -> Main.java#Out.write': 'unjudged',
      'Text.java#Reader.read -> Text.java#Page.show': 'unjudged',
      'Sites.java#Sites.make -> Text.java#Page.<init>': 'matched',
      'Sites.java#Sites.make -> Text.java#Text': 'contradicted',
      'Sites.java#Sites.show -> Sites.java#Sites.show': 'contradicted',
      'Sites.java#Orphan.draw -> Sites.java#Orphan.draw': 'contradicted',
      'Main.java#Main.Main -> Main.java#Main.count': 'matched',
      'Main.java#Main.run -> Main.java#Main.paint': 'contradicted',
      'Ferry.java#Vessel.draught -> Ferry.java#Ferry.draught': 'neutral',
    },
    imports: {
      'Main.java -> Square.java': 'matched',
      'Square.java -> Plate.java': 'neutral',
      'Main.java -> Ferry.java': 'contradicted',
    },
    inherits: { 'Ferry.java#Vessel -> Ferry.java#Ferry': 'contradicted', 'Field.java#Field -> Shape.java#Shape': 'contradicted' },
  },
  version: /^\d\d/,
})
