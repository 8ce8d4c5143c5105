import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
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
  /** `within` is the outermost method around local code, or else the field or class that it initializes. */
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
    Scope inner = new Scope(owner, scope.caller(), scope.within());
    Tree previous = null;
    for (Tree member : tree.getMembers()) {
      boolean initializes = scope.within() == null && !(member instanceof MethodTree || member instanceof ClassTree);
      scan(member, initializes ? new Scope(owner, null, declareInitialized(type, member, previous, inner)) : inner);
      previous = member;
    }
    return null;
  }

  /** Returns the id of the field, or for a block that of its class. */
  private String declareInitialized(TypeElement type, Tree member, Tree previous, Scope scope) {
    if (!(member instanceof VariableTree field) || !spans.isWritten(field)) return symbols.id(type);
    String id = symbols.id(type) + "#" + field.getName();
    declare(id, "other", field.getName().toString(), spans.ofField(field, previous), scope);
    return id;
  }

  @Override
  public Void visitMethod(MethodTree tree, Scope scope) {
    if (!spans.isWritten(tree)) return null;
    if (!(symbols.trees.getElement(getCurrentPath()) instanceof ExecutableElement method)) return scan(tree.getBody(), scope);
    boolean constructor = method.getKind() == ElementKind.CONSTRUCTOR;
    String name = (constructor ? method.getEnclosingElement() : method).getSimpleName().toString();
    String id = symbols.id(method);
    Map<String, Object> declared = declare(id, constructor ? "constructor" : "function", name, spans.ofMethod(tree, name), scope);
    if (constructor) declared.put("of", symbols.id(method.getEnclosingElement()));
    declared.put("abstract", method.isDefault() || method.getModifiers().contains(Modifier.ABSTRACT));
    declared.put("overrides", symbols.overriddenBy(id));
    return scan(tree.getBody(), scope.within() == null ? new Scope(scope.owner(), id, id) : scope);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree call, Scope scope) {
    String name = lastName(call.getMethodSelect());
    if (!spans.isWritten(call)) return super.visitMethodInvocation(call, scope);
    if (name.equals("this") || name.equals("super")) {
      Element constructor = symbols.trees.getElement(new TreePath(getCurrentPath(), call.getMethodSelect()));
      addSite(call.getMethodSelect(), name, typeMadeBy(constructor), scope);
    } else {
      Calls resolver = new Calls(symbols);
      ExecutableElement method = resolver.callee(getCurrentPath());
      String to = method == null ? "unresolved" : symbols.id(method);
      addSite(call.getMethodSelect(), resolver.shape(getCurrentPath(), method), to, scope).put("candidates", resolver.forwarded(method));
    }
    return super.visitMethodInvocation(call, scope);
  }

  @Override
  public Void visitNewClass(NewClassTree tree, Scope scope) {
    Tree name = withoutArguments(tree.getIdentifier());
    TypeElement type = symbols.typeAt(new TreePath(getCurrentPath(), name));
    String to = type == null ? "unresolved" : symbols.id(type);
    // An enum's constant is made with no `new`, and `new Runnable() {…}` makes a class that has no name.
    boolean implicit = !spans.isWritten(name) || type != null && type.getKind().isInterface();
    if (implicit) uses.add(Json.object("caller", scope.caller(), "name", lastName(name), "to", to));
    else addSite(name, "new", to, scope);
    return super.visitNewClass(tree, scope);
  }

  // The constructor of an array belongs to no type.
  private String typeMadeBy(Element constructor) {
    if (!(constructor instanceof ExecutableElement)) return "unresolved";
    return constructor.getEnclosingElement() instanceof TypeElement type ? symbols.id(type) : "outside";
  }

  private Map<String, Object> addSite(Tree callee, String shape, String to, Scope scope) {
    Map<String, Object> site =
        Json.object("caller", scope.caller(), "line", lastLine(callee), "name", lastName(callee), "shape", shape, "to", to);
    calls.add(site);
    return site;
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree tree, Scope scope) {
    Element named = symbols.trees.getElement(getCurrentPath());
    boolean isBound = named instanceof ExecutableElement && named.getEnclosingElement() instanceof TypeElement;
    String to = isBound ? symbols.id(named) : "unresolved";
    uses.add(Json.object("caller", scope.caller(), "line", lastLine(tree), "name", tree.getName().toString(), "to", to));
    // The constructor that `Cart::new` names may be implicit.
    if (tree.getMode() == MemberReferenceTree.ReferenceMode.NEW) {
      String type = lastName(withoutArguments(tree.getQualifierExpression()));
      uses.add(Json.object("caller", scope.caller(), "name", type.isEmpty() ? null : type, "to", typeMadeBy(named)));
    }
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

  static String lastName(Tree tree) {
    if (tree instanceof MemberSelectTree select) return select.getIdentifier().toString();
    return tree instanceof IdentifierTree name ? name.getName().toString() : "";
  }
}
