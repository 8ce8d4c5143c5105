import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** The declarations, calls and uses of one attributed file, as references/graph/contract.ts has them. */
final class Binder extends TreePathScanner<Void, Binder.Scope> {
  /** `within` is the outermost method around local code, or for a field's initialiser its class. */
  record Scope(String owner, String caller, String within) {}

  private final SourceFile file;
  private final Symbols symbols;
  private final Spans spans;
  private final List<Object> declarations = new ArrayList<>();
  private final List<Object> calls = new ArrayList<>();
  private final List<Object> uses = new ArrayList<>();

  Binder(SourceFile file, CompilationUnitTree unit, Symbols symbols) {
    this.file = file;
    this.symbols = symbols;
    spans = new Spans(file.listing.source, unit, symbols.trees.getSourcePositions());
  }

  Map<String, Object> graph() {
    scan(spans.unit(), new Scope(null, null, null));
    return Json.object("file", file.path.toString(), "declarations", declarations, "calls", calls, "uses", uses);
  }

  @Override
  public Void visitClass(ClassTree tree, Scope scope) {
    TypeElement type = symbols.typeAt(getCurrentPath());
    if (type == null) return scan(tree.getMembers(), scope);
    symbols.noteOverrides(type);
    String name = tree.getSimpleName().toString();
    String owner = scope.owner();
    if (!name.isEmpty() && spans.isWritten(tree)) {
      declare(symbols.id(type), "type", name, spans.ofType(tree), scope).put("bases", bases(tree));
      owner = owner == null ? name : owner + "." + name;
    }
    for (Tree member : tree.getMembers()) {
      boolean initialises = scope.within() == null && !(member instanceof MethodTree || member instanceof ClassTree);
      scan(member, new Scope(owner, scope.caller(), initialises ? symbols.id(type) : scope.within()));
    }
    return null;
  }

  @Override
  public Void visitMethod(MethodTree tree, Scope scope) {
    if (!spans.isWritten(tree)) return null;
    if (!(symbols.trees.getElement(getCurrentPath()) instanceof ExecutableElement method)) return scan(tree.getBody(), scope);
    boolean constructor = method.getKind() == ElementKind.CONSTRUCTOR;
    String name = (constructor ? method.getEnclosingElement() : method).getSimpleName().toString();
    String id = symbols.id(method);
    Map<String, Object> declared = declare(id, constructor ? "constructor" : "function", name, spans.ofMethod(tree, name), scope);
    declared.put("abstract", method.isDefault() || method.getModifiers().contains(Modifier.ABSTRACT));
    declared.put("overrides", symbols.overriddenBy(id));
    return scan(tree.getBody(), scope.within() == null ? new Scope(scope.owner(), id, id) : scope);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree call, Scope scope) {
    String name = lastName(call.getMethodSelect());
    if (!name.equals("this") && !name.equals("super") && spans.isWritten(call)) {
      Calls resolver = new Calls(symbols);
      ExecutableElement method = resolver.callee(getCurrentPath());
      String to = method == null ? "unresolved" : symbols.id(method);
      String shape = resolver.shape(getCurrentPath(), method);
      Map<String, Object> site = Json.object("caller", scope.caller(), "line", lastLine(call.getMethodSelect()), "name", name);
      site.putAll(Json.object("shape", shape, "to", to, "candidates", resolver.forwarded(method)));
      calls.add(site);
    }
    return super.visitMethodInvocation(call, scope);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree tree, Scope scope) {
    Element named = symbols.trees.getElement(getCurrentPath());
    String to = named instanceof ExecutableElement method ? symbols.id(method) : "unresolved";
    uses.add(Json.object("caller", scope.caller(), "name", tree.getName().toString(), "to", to));
    return super.visitMemberReference(tree, scope);
  }

  @Override
  public Void visitEnhancedForLoop(EnhancedForLoopTree loop, Scope scope) {
    useImplicitly(loop.getExpression(), "iterator", scope);
    return super.visitEnhancedForLoop(loop, scope);
  }

  @Override
  public Void visitTry(TryTree attempt, Scope scope) {
    for (Tree resource : attempt.getResources()) useImplicitly(resource, "close", scope);
    return super.visitTry(attempt, scope);
  }

  private void useImplicitly(Tree value, String name, Scope scope) {
    for (TypeElement type : symbols.holders(symbols.trees.getTypeMirror(new TreePath(getCurrentPath(), value)))) {
      for (ExecutableElement method : symbols.ancestry(type).named(symbols.elements.getName(name))) {
        uses.add(Json.object("caller", scope.caller(), "to", symbols.id(method)));
      }
    }
  }

  private Map<String, Object> declare(String id, String kind, String name, Listing.Span span, Scope scope) {
    int line = file.listing.line(span.name());
    int header = file.listing.line(span.start());
    Map<String, Object> declared =
        Json.object(
            "id", id,
            "kind", kind,
            "name", name,
            "owner", scope.owner(),
            "within", scope.within(),
            "line", line,
            "headerLine", header < line ? header : null,
            "endLine", file.listing.line(span.end() - 1));
    declarations.add(declared);
    return declared;
  }

  private List<Object> bases(ClassTree type) {
    List<Tree> written = new ArrayList<>(type.getImplementsClause());
    if (type.getExtendsClause() != null) written.add(0, type.getExtendsClause());
    List<Object> bases = new ArrayList<>();
    for (Tree each : written) {
      Tree name = withoutArguments(each);
      TypeElement base = symbols.typeAt(new TreePath(getCurrentPath(), name));
      String to = base == null ? "unresolved" : symbols.id(base);
      bases.add(Json.object("name", lastName(name), "line", lastLine(name), "to", to));
    }
    return bases;
  }

  private int lastLine(Tree tree) {
    return file.listing.line(Math.max(spans.start(tree), spans.end(tree) - 1));
  }

  private static Tree withoutArguments(Tree type) {
    if (type instanceof ParameterizedTypeTree generic) return withoutArguments(generic.getType());
    return type instanceof AnnotatedTypeTree annotated ? withoutArguments(annotated.getUnderlyingType()) : type;
  }

  private static String lastName(Tree tree) {
    if (tree instanceof MemberSelectTree select) return select.getIdentifier().toString();
    return tree instanceof IdentifierTree name ? name.getName().toString() : "";
  }
}
