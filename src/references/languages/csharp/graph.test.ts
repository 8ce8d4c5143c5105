import { graphConformance } from '../../../../test/support/graph-conformance.js'
import { csharp } from './reference.js'

const files = {
  'Directory.Build.props': '<Project><PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup></Project>\n',
  'Lib/Lib.csproj': '<Project Sdk="Microsoft.NET.Sdk" />\n',
  'Lib/Shape.cs': `namespace Shapes;
public interface IShape { int Area(); }
public class Plate { public int Area() => 1; }
public class Square : Plate, IShape {}
`,
  'Lib/Field.cs': `namespace Shapes;
public partial class Field
{
    public int Area() => 2;
    public void Clear() {}
    public override string ToString() => "";
    public static Field operator +(Field a, Field b) => a;
}
static class Measures
{
    internal static int Größe(this IShape shape) => shape.Area();
    public static void Refresh(this object any) {}
}
`,
  'Lib/Field.More.cs': 'namespace Shapes;\npublic partial class Field { void Reset() => Clear(); }\n',
  'App/App.csproj': `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><DefineConstants>$(DefineConstants);ALWAYS</DefineConstants></PropertyGroup>
  <PropertyGroup Condition="'$(Old)' == 'true'"><DefineConstants>OLD</DefineConstants></PropertyGroup>
  <ItemGroup><ProjectReference Include="..\\Lib\\Lib.csproj" /><Compile Include="../Shared/*.cs" /></ItemGroup>
</Project>
`,
  'App/Main.cs': `using Absent;
using Shapes;
class Main
{
    Main() { Count(1); }
    static int Count(int n) => Count(n - 1);
    void Paint() => Measure(null);
    void Measure(Square square)
    {
        Action later = () => square?.Größe();
        void Inner() => Shared.Log<int>();
    }
    void Listed(List<Field> all) => all.Clear();
    void First(List<Field> all) => all.First().Clear();
    string Shown(object any) => any.ToString() + nameof(Paint);
    void Foreign(Widget widget) => widget.Area();
    void Late(dynamic any) => any.Area();
    Func<int, int> Passes() => Count;
    void Applies(Func<int, int> f) => f(1);
    Field Sum(Field a) => a + a;
    void Load(string name) {}
    void Load(Widget widget) => Load(widget.Name);
    class Panel : Widget { void Draw() => this.Refresh(); }
    class Out : StringWriter { protected override void Dispose(bool all) {} }
    void Closes(TextWriter writer) => writer.Dispose();
    void Branch()
    {
#if ALWAYS && NET
        Paint();
#endif
#if OLD
        Count(2);
#endif
    }
}
`,
  'Other/Sites.cs': `class Base { public virtual void Show() {} }
class Sites : Base
{
    static int Mark() => 1;
    int size = Mark();
    int Wide => Mark();
    Sites() : this(1) {}
    Sites(int depth) : base() {}
    public override void Show() => base.Show();
    int Reads() => Wide;
    static Sites Make() => new();
}
`,
  'Shared/Shared.cs': 'static class Shared { public static void Log<T>() {} }\n',
  'Other/Other.csproj': '<Project',
  'Other/Main.cs': 'class Main { void Paint() => Count(); void Count() {} }\n',
  'Script.cs': 'Greet();\nvoid Greet() => new Shapes.Field().Area();\n',
  'Broken.cs': 'class Broken { void Method( { }\n',
}

graphConformance('C#', csharp(), {
  files,
  rejected: ['Broken.cs'],
  calls: [
    'Lib/Field.cs#Measures.Größe -> Lib/Shape.cs#IShape.Area interface 11',
    'Lib/Field.More.cs#Field.Reset -> Lib/Field.cs#Field.Clear this 2',
    'App/Main.cs#Main.Count -> App/Main.cs#Main.Count plain 6',
    'App/Main.cs#Main.Paint -> App/Main.cs#Main.Measure this 7',
    'App/Main.cs#Main.Measure -> Lib/Field.cs#Measures.Größe receiver 10',
    'App/Main.cs#Main.Measure -> Shared/Shared.cs#Shared.Log qualified 11',
    'App/Main.cs#Main.First -> Lib/Field.cs#Field.Clear receiver 14',
    'App/Main.cs#Main.Branch -> App/Main.cs#Main.Paint this 29',
    'Other/Main.cs#Main.Paint -> Other/Main.cs#Main.Count this 1',
    'Script.cs#Greet -> Lib/Field.cs#Field.Area receiver 2',
    'Script.cs#Greet -> Lib/Field.cs#Shapes.Field new 2',
    'Script.cs# -> Script.cs#Greet plain 1',
    'App/Main.cs#Main.Main -> App/Main.cs#Main.Count plain 5',
    'App/Main.cs#Main.Passes -> App/Main.cs#Main.Count mention 18',
    'Other/Sites.cs#Sites.size -> Other/Sites.cs#Sites.Mark plain 5',
    'Other/Sites.cs#Sites.Wide -> Other/Sites.cs#Sites.Mark plain 6',
    'Other/Sites.cs#Sites.Sites -> Other/Sites.cs#Sites.Sites this 7',
    'Other/Sites.cs#Sites.Sites -> Other/Sites.cs#Base super 8',
    'Other/Sites.cs#Sites.Show -> Other/Sites.cs#Base.Show super 9',
    'Other/Sites.cs#Sites.Make -> Other/Sites.cs#Sites new 11',
  ],
  imports: ['App/Main.cs -> Shapes'],
  inherits: [
    'Other/Sites.cs#Sites -> Other/Sites.cs#Base',
    'Lib/Shape.cs#Shapes.Square -> Lib/Shape.cs#Shapes.Plate',
    'Lib/Shape.cs#Shapes.Square -> Lib/Shape.cs#Shapes.IShape',
  ],
  verdicts: {
    calls: {
      'Lib/Field.cs#Measures.Größe -> Lib/Shape.cs#Plate.Area': 'matched',
      'Lib/Field.cs#Measures.Größe -> Lib/Field.cs#Field.Area': 'contradicted',
      'App/Main.cs#Main.Listed -> Lib/Field.cs#Field.Clear': 'contradicted',
      'App/Main.cs#Main.Measure -> App/Main.cs#Main.Paint': 'contradicted',
      'Other/Main.cs#Main.Paint -> App/Main.cs#Main.Count': 'contradicted',
      'App/Main.cs#Main.Shown -> Lib/Field.cs#Field.ToString': 'unjudged',
      'App/Main.cs#Main.Foreign -> Lib/Field.cs#Field.Area': 'unjudged',
      'App/Main.cs#Main.Late -> Lib/Field.cs#Field.Area': 'unjudged',
      'App/Main.cs#Main.Passes -> App/Main.cs#Main.Count': 'matched',
      'App/Main.cs#Main.Applies -> App/Main.cs#Main.Count': 'unjudged',
      'App/Main.cs#Main.Sum -> Lib/Field.cs#operator +': 'neutral',
      'App/Main.cs#Main.Load -> App/Main.cs#Main.Load': 'unjudged',
      'App/Main.cs#Panel.Draw -> Lib/Field.cs#Measures.Refresh': 'unjudged',
      'App/Main.cs#Main.Closes -> App/Main.cs#Out.Dispose': 'unjudged',
      'App/Main.cs#Main.Branch -> App/Main.cs#Main.Count': 'unjudged',
      'App/Main.cs#Main.Main -> App/Main.cs#Main.Count': 'matched',
      'App/Main.cs#Main.Measure -> App/Main.cs#Inner': 'neutral',
      'Other/Sites.cs#Sites.Reads -> Other/Sites.cs#Sites.Wide': 'neutral',
      'Other/Sites.cs#Sites.Make -> Other/Sites.cs#Sites.Wide': 'contradicted',
      'Other/Sites.cs#Sites.Show -> Other/Sites.cs#Sites.Show': 'contradicted',
    },
    imports: {
      'App/Main.cs -> Lib/Field.cs': 'matched',
      'Lib/Field.cs -> Lib/Shape.cs': 'neutral',
      'Other/Main.cs -> Lib/Shape.cs': 'contradicted',
    },
    inherits: { 'Lib/Field.cs#Field -> Lib/Shape.cs#IShape': 'contradicted' },
  },
  version: /^\d+\.\d+\.\d+$/,
})
