import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Lists what javac's parser says each file defines. The code is parsed, never compiled or run. */
final class Dump extends TreeScanner<Void, Listing.Place> {
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  private static final JavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);
  private static final List<String> OPTIONS =
      List.of("-proc:none", "--enable-preview", "--source", String.valueOf(Runtime.version().feature()));
  private static final Pattern TOKEN = Pattern.compile("(//.*|/\\*(?s:.*?)\\*/)|\\p{javaJavaIdentifierPart}+|\\S");
  private static final Set<String> AFTER_FIELD = Set.of("=", ",", ";", "[", "(", "{");

  private final Listing listing;
  private final CompilationUnitTree unit;
  private final SourcePositions positions;
  private ClassTree holder;

  private Dump(Listing listing, CompilationUnitTree unit, SourcePositions positions) {
    this.listing = listing;
    this.unit = unit;
    this.positions = positions;
  }

  public static void main(String[] arguments) throws IOException {
    Listing.serve(Dump::parse);
  }

  private static void parse(Path path, Listing listing) throws IOException {
    JavaFileObject file =
        new SimpleJavaFileObject(path.toUri(), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean lenient) {
            // The launcher allows `#!` in a script that is not named *.java.
            boolean script = listing.source.startsWith("#!") && !path.toString().endsWith(".java");
            return script ? "//" + listing.source.substring(2) : listing.source;
          }
        };
    DiagnosticListener<JavaFileObject> errors =
        problem -> {
          if (problem.getKind() == Diagnostic.Kind.ERROR) listing.reject(problem.getPosition(), problem.getMessage(Locale.ROOT));
        };
    JavacTask task = (JavacTask) JAVAC.getTask(Writer.nullWriter(), FILES, errors, OPTIONS, null, List.of(file));
    for (CompilationUnitTree unit : task.parse()) {
      new Dump(listing, unit, Trees.instance(task).getSourcePositions()).scan(unit, Listing.Place.TOP);
    }
  }

  @Override
  public Void visitClass(ClassTree type, Listing.Place place) {
    String name = type.getSimpleName().toString();
    // The class that javac wraps around a compact source file is not in the text, and so has no end.
    boolean written = !name.isEmpty() && positions.getEndPosition(unit, type) != Diagnostic.NOPOS;
    if (written) {
      Map<String, Boolean> tags = tags(type.getModifiers(), type.getTypeParameters());
      tags.put("record", type.getKind() == Tree.Kind.RECORD);
      tags.put("annotation", type.getKind() == Tree.Kind.ANNOTATION_TYPE);
      String kind = isInterface(type) ? "interface" : type.getKind() == Tree.Kind.ENUM ? "enum" : "class";
      listing.add(name, kind, span(type, nameOffset(type, type.getModifiers(), name, null)), place, tags);
    }
    ClassTree outer = holder;
    holder = type;
    Listing.Place inside = written ? place.inside(name) : place;
    Tree previous = null;
    for (Tree member : type.getMembers()) {
      if (member instanceof VariableTree field) addField(field, previous, inside);
      scan(member, inside);
      previous = member;
    }
    holder = outer;
    return null;
  }

  @Override
  public Void visitMethod(MethodTree method, Listing.Place place) {
    boolean constructor = method.getName().contentEquals("<init>");
    String name = (constructor && holder != null ? holder.getSimpleName() : method.getName()).toString();
    // Only a broken file has these.
    if (holder == null || name.isEmpty()) return null;
    long offset = nameOffset(method, method.getModifiers(), name, Set.of("(", "{"));
    Map<String, Boolean> tags = tags(method.getModifiers(), method.getTypeParameters());
    tags.put("constructor", constructor);
    tags.put("signature", method.getBody() == null);
    tags.put("in anonymous class", holder.getSimpleName().length() == 0);
    tags.put("multi-line signature", endsBelow(method.getParameters(), offset) || endsBelow(method.getThrows(), offset));
    listing.add(name, "method", span(method, offset), place, tags);
    return scan(method.getBody(), place.inside(name));
  }

  @Override
  public Void visitBlock(BlockTree block, Listing.Place place) {
    return super.visitBlock(block, place.inCode());
  }

  @Override
  public Void visitVariable(VariableTree variable, Listing.Place place) {
    return scan(variable.getInitializer(), place.inCode());
  }

  private void addField(VariableTree field, Tree previous, Listing.Place place) {
    String name = field.getName().toString();
    ModifiersTree modifiers = field.getModifiers();
    // In `int a = b, b;` each tree starts at `int`.
    boolean follows = previous instanceof VariableTree first && first.getModifiers() == modifiers;
    Listing.Span span = span(field, nameOffset(field, follows ? previous : modifiers, name, AFTER_FIELD));
    boolean component = holder.getKind() == Tree.Kind.RECORD && !modifiers.getFlags().contains(Modifier.STATIC);
    // javac gives an enum's constant a type that is not in the text.
    boolean constant =
        field.getInitializer() instanceof NewClassTree && positions.getEndPosition(unit, field.getType()) == Diagnostic.NOPOS;
    if (component) listing.addDebatable(name, "field", span, place);
    else if (constant) listing.add(name, "enum-member", span, place, Map.of("decorated", !modifiers.getAnnotations().isEmpty()));
    else listing.add(name, "field", span, place, tags(modifiers, List.of()));
  }

  private Listing.Span span(Tree tree, long name) {
    return new Listing.Span(positions.getStartPosition(unit, tree), name, positions.getEndPosition(unit, tree));
  }

  private Map<String, Boolean> tags(ModifiersTree modifiers, List<? extends Tree> typeParameters) {
    Set<Modifier> flags = modifiers.getFlags();
    boolean implied = holder != null && isInterface(holder) && !flags.contains(Modifier.PRIVATE);
    return new HashMap<>(
        Map.of(
            "decorated", !modifiers.getAnnotations().isEmpty(),
            "generic", !typeParameters.isEmpty(),
            "static", flags.contains(Modifier.STATIC),
            "abstract", flags.contains(Modifier.ABSTRACT),
            "protected", flags.contains(Modifier.PROTECTED),
            "not public", !flags.contains(Modifier.PUBLIC) && !implied));
  }

  private static boolean isInterface(ClassTree type) {
    return type.getKind() == Tree.Kind.INTERFACE || type.getKind() == Tree.Kind.ANNOTATION_TYPE;
  }

  private boolean endsBelow(List<? extends Tree> parts, long offset) {
    return parts.stream().anyMatch(part -> listing.line(positions.getEndPosition(unit, part)) > listing.line(offset));
  }

  // The public tree gives no position for a name. It is the first token after `before` that spells it.
  private long nameOffset(Tree tree, Tree before, String name, Set<String> followers) {
    int start = (int) Math.max(0, Math.max(positions.getStartPosition(unit, tree), positions.getEndPosition(unit, before)));
    int end = (int) Math.max(start, positions.getEndPosition(unit, tree));
    int candidate = -1;
    for (Matcher token = TOKEN.matcher(listing.source).region(start, end); token.find(); ) {
      if (token.group(1) != null) continue;
      if (candidate >= 0 && (followers == null || followers.contains(token.group()))) return candidate;
      if (token.group().equals("{")) break;
      candidate = token.group().equals(name) ? token.start() : -1;
    }
    return candidate >= 0 ? candidate : start;
  }
}
