import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;

/** Where the trees of one file are in its text. */
record Spans(String source, CompilationUnitTree unit, SourcePositions positions) {
  private static final Pattern TOKEN = Pattern.compile("(//.*|/\\*(?s:.*?)\\*/)|\\p{javaJavaIdentifierPart}+|\\S");
  private static final Set<String> AFTER_METHOD = Set.of("(", "{");
  private static final Set<String> AFTER_FIELD = Set.of("=", ",", ";", "[", "(", "{");

  long start(Tree tree) {
    return positions.getStartPosition(unit, tree);
  }

  long end(Tree tree) {
    return positions.getEndPosition(unit, tree);
  }

  /** What javac adds, such as a default constructor or the class around a compact source file, has no end. */
  boolean isWritten(Tree tree) {
    return end(tree) != Diagnostic.NOPOS;
  }

  Listing.Span ofType(ClassTree type) {
    return span(type, type.getModifiers(), type.getSimpleName().toString(), null);
  }

  Listing.Span ofMethod(MethodTree method, String name) {
    return span(method, method.getModifiers(), name, AFTER_METHOD);
  }

  Listing.Span ofField(VariableTree field, Tree previous) {
    // In `int a = b, b;` each tree starts at `int`.
    boolean follows = previous instanceof VariableTree first && first.getModifiers() == field.getModifiers();
    return span(field, follows ? previous : field.getModifiers(), field.getName().toString(), AFTER_FIELD);
  }

  private Listing.Span span(Tree tree, Tree before, String name, Set<String> followers) {
    return new Listing.Span(start(tree), nameOffset(tree, before, name, followers), end(tree));
  }

  // The public tree gives no position for a name. It is the first token after `before` that spells it.
  private long nameOffset(Tree tree, Tree before, String name, Set<String> followers) {
    int start = (int) Math.max(0, Math.max(start(tree), end(before)));
    int end = (int) Math.max(start, end(tree));
    int candidate = -1;
    for (Matcher token = TOKEN.matcher(source).region(start, end); token.find(); ) {
      if (token.group(1) != null) continue;
      if (candidate >= 0 && (followers == null || followers.contains(token.group()))) return candidate;
      if (token.group().equals("{")) break;
      candidate = token.group().equals(name) ? token.start() : -1;
    }
    return candidate >= 0 ? candidate : start;
  }
}
