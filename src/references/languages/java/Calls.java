import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.TreePath;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** The method that a call runs. Where a type is missing javac still picks one, and that pick is not passed on. */
record Calls(Symbols symbols) {
  /** Null where it cannot be told. */
  ExecutableElement callee(TreePath path) {
    MethodInvocationTree call = (MethodInvocationTree) path.getLeaf();
    if (!(symbols.trees.getElement(new TreePath(path, call.getMethodSelect())) instanceof ExecutableElement method)) return null;
    List<TypeElement> searched = searched(path, method);
    if (searched == null) return null;
    boolean argumentMissing =
        call.getArguments().stream().anyMatch(each -> Symbols.isMissing(symbols.trees.getTypeMirror(new TreePath(path, each))));
    for (TypeElement type : searched) {
      for (ExecutableElement rival : symbols.ancestry(type).named(method.getSimpleName())) {
        boolean fits = rival.isVarArgs() || rival.getParameters().size() == call.getArguments().size();
        // A missing type fits every parameter, and takes every argument.
        boolean blind = argumentMissing || lacksParameterType(method) || lacksParameterType(rival);
        if (blind && fits && rival != method && !symbols.overrides(method, rival, type)) return null;
      }
    }
    return method;
  }

  /** A library's `write(String)` runs its `write(char[], int, int)`, which the source may override. */
  List<String> forwarded(ExecutableElement method) {
    if (method == null || method.getModifiers().contains(Modifier.STATIC) || !symbols.isInLibrary(method)) return List.of();
    return ElementFilter.methodsIn(method.getEnclosingElement().getEnclosedElements()).stream()
        .filter(each -> each != method && each.getSimpleName().equals(method.getSimpleName()))
        .map(symbols::id)
        .toList();
  }

  String shape(TreePath path, ExecutableElement method) {
    MethodInvocationTree call = (MethodInvocationTree) path.getLeaf();
    if (!(call.getMethodSelect() instanceof MemberSelectTree select)) {
      return method != null && method.getModifiers().contains(Modifier.STATIC) ? "plain" : "this";
    }
    // By the text, since `super` has no element where the base is missing.
    String name = Binder.lastName(select.getExpression());
    if (name.equals("this") || name.equals("super")) return name;
    return symbols.trees.getElement(qualifier(path, select)) instanceof TypeElement ? "qualified" : "receiver";
  }

  /** The types in which javac found the method. Null if a nearer class has a missing base, which may have one of that name. */
  private List<TypeElement> searched(TreePath path, ExecutableElement method) {
    if (((MethodInvocationTree) path.getLeaf()).getMethodSelect() instanceof MemberSelectTree select) {
      return symbols.holders(symbols.trees.getTypeMirror(qualifier(path, select)));
    }
    for (TreePath outer = path; outer != null; outer = outer.getParentPath()) {
      if (!(outer.getLeaf() instanceof ClassTree)) continue;
      TypeElement type = symbols.typeAt(outer);
      if (type == null) return null;
      if (symbols.ancestry(type).types().contains(method.getEnclosingElement())) return List.of(type);
      if (symbols.ancestry(type).partial()) return null;
    }
    return List.of((TypeElement) method.getEnclosingElement());
  }

  private static TreePath qualifier(TreePath call, MemberSelectTree select) {
    return new TreePath(new TreePath(call, select), select.getExpression());
  }

  private static boolean lacksParameterType(ExecutableElement method) {
    return method.getParameters().stream().anyMatch(parameter -> Symbols.isMissing(parameter.asType()));
  }
}
