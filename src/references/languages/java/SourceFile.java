import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import javax.tools.JavaFileObject;

/** What is known of a file before any name is bound. */
final class SourceFile {
  final Path path;
  /** The full names of its top-level types. */
  final Set<String> types = new HashSet<>();

  Listing listing;
  String error;
  String packageName;
  /** javac would hide from a module what it does not require, and a source may hold many modules. */
  boolean isModule;

  private String outline;

  SourceFile(Path path) {
    this.path = path;
    try {
      listing = new Listing(Files.readAllBytes(path));
      Spans spans = Javac.parse(path, listing);
      error = listing.error;
      if (error == null) read(spans);
    } catch (IOException problem) {
      error = problem.toString();
    }
  }

  JavaFileObject whole() {
    return Javac.file(path, listing.source);
  }

  /** All that other files need of it, which is much quicker to attribute. */
  JavaFileObject withoutBodies() {
    return Javac.file(path, outline);
  }

  private void read(Spans spans) {
    CompilationUnitTree unit = spans.unit();
    isModule = unit.getModule() != null;
    packageName = unit.getPackageName() == null ? "" : unit.getPackageName().toString();
    for (Tree tree : unit.getTypeDecls()) {
      if (tree instanceof ClassTree type) types.add((packageName.isEmpty() ? "" : packageName + ".") + type.getSimpleName());
    }
    StringBuilder kept = new StringBuilder();
    new TreeScanner<Void, Void>() {
      int copied;

      @Override
      public Void visitMethod(MethodTree method, Void nothing) {
        if (method.getBody() == null) return null;
        kept.append(listing.source, copied, (int) spans.start(method.getBody())).append("{}");
        copied = (int) spans.end(method.getBody());
        return null;
      }

      @Override
      public Void visitCompilationUnit(CompilationUnitTree whole, Void nothing) {
        super.visitCompilationUnit(whole, nothing);
        outline = kept.append(listing.source, copied, listing.source.length()).toString();
        return null;
      }
    }.scan(unit, null);
  }
}
