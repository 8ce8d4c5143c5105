import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Questions about the types and methods of one compilation. */
final class Symbols {
  final Trees trees;
  final Elements elements;

  private final Types types;
  private final Map<TypeElement, Ancestry> ancestries = new HashMap<>();
  private final Map<String, Set<String>> overridden = new HashMap<>();

  /** A type with all that it extends or implements, their methods by name, and whether any of them is missing. */
  record Ancestry(Set<TypeElement> types, Map<Name, List<ExecutableElement>> methods, boolean partial) {
    List<ExecutableElement> named(Name name) {
      return methods.getOrDefault(name, List.of());
    }
  }

  Symbols(JavacTask task) {
    trees = Trees.instance(task);
    elements = task.getElements();
    types = task.getTypes();
  }

  /** By name, so that the copies of a class that several files declare are one. */
  String id(Element element) {
    if (element instanceof TypeElement type) return "type " + elements.getBinaryName(type);
    String parameters =
        ((ExecutableElement) element)
            .getParameters().stream().map(each -> erased(each.asType())).collect(Collectors.joining(","));
    return id(element.getEnclosingElement()) + "." + element.getSimpleName() + "(" + parameters + ")";
  }

  // The source is compiled as the unnamed module, and the methods of an array are in none.
  boolean isInLibrary(Element element) {
    ModuleElement module = elements.getModuleOf(element);
    return module != null && !module.isUnnamed();
  }

  /** The type that a tree names, or null if it is missing. */
  TypeElement typeAt(TreePath path) {
    return trees.getElement(path) instanceof TypeElement type && !isMissing(type.asType()) ? type : null;
  }

  /** The types whose methods a value of this type has. */
  List<TypeElement> holders(TypeMirror type) {
    if (type == null || isMissing(type)) return List.of();
    if (type.getKind() == TypeKind.TYPEVAR) return holders(((TypeVariable) type).getUpperBound());
    if (type.getKind() == TypeKind.INTERSECTION) {
      return ((IntersectionType) type).getBounds().stream().flatMap(bound -> holders(bound).stream()).toList();
    }
    return type instanceof DeclaredType declared ? List.of((TypeElement) declared.asElement()) : List.of();
  }

  Ancestry ancestry(TypeElement type) {
    if (ancestries.containsKey(type)) return ancestries.get(type);
    Set<TypeElement> all = new LinkedHashSet<>();
    boolean whole = collect(type, all);
    Map<Name, List<ExecutableElement>> methods =
        all.stream()
            .flatMap(each -> ElementFilter.methodsIn(each.getEnclosedElements()).stream())
            .collect(Collectors.groupingBy(ExecutableElement::getSimpleName));
    ancestries.put(type, new Ancestry(all, methods, !whole));
    return ancestries.get(type);
  }

  /** The ids of what a method overrides. The set grows as `noteOverrides` hears of more types. */
  Set<String> overriddenBy(String id) {
    return overridden.computeIfAbsent(id, each -> new TreeSet<>());
  }

  void noteOverrides(TypeElement type) {
    for (List<ExecutableElement> namesakes : ancestry(type).methods().values()) {
      for (ExecutableElement method : namesakes) {
        for (ExecutableElement other : namesakes) {
          if (overrides(method, other, type)) overriddenBy(id(method)).add(id(other));
        }
      }
    }
  }

  /** To javac a missing type is the same as any, so that even two overloads of one class may override each other. */
  boolean overrides(ExecutableElement method, ExecutableElement other, TypeElement in) {
    if (method.getEnclosingElement() == other.getEnclosingElement() || !elements.overrides(method, other, in)) return false;
    for (int at = 0; at < method.getParameters().size(); at++) {
      TypeMirror own = method.getParameters().get(at).asType();
      TypeMirror inherited = other.getParameters().get(at).asType();
      if (isMissing(own) != isMissing(inherited) && inherited.getKind() != TypeKind.TYPEVAR) return false;
    }
    return true;
  }

  static boolean isMissing(TypeMirror type) {
    if (type instanceof ArrayType array) return isMissing(array.getComponentType());
    return type != null && type.getKind() == TypeKind.ERROR;
  }

  private String erased(TypeMirror type) {
    return (isMissing(type) ? type : types.erasure(type)).toString();
  }

  private boolean collect(TypeElement type, Set<TypeElement> all) {
    if (!all.add(type)) return true;
    // `getInterfaces` has the missing ones, which `directSupertypes` leaves out.
    Set<TypeMirror> bases = new LinkedHashSet<>(List.of(type.getSuperclass()));
    bases.addAll(type.getInterfaces());
    boolean whole = true;
    for (TypeMirror base : bases) {
      whole &= !isMissing(base);
      for (TypeElement holder : holders(base)) whole &= collect(holder, all);
    }
    return whole;
  }
}
