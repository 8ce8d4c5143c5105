import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** javac, seeing only the JDK and the texts that it is given. It runs no annotation processor and writes nothing. */
final class Javac {
  private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
  private static final StandardJavaFileManager FILES = withNoClassPath();
  private static final List<String> OPTIONS =
      List.of(
          "-proc:none",
          "--enable-preview",
          "--source",
          String.valueOf(Runtime.version().feature()),
          // Names are bound whatever else is missing.
          "-XDshould-stop.ifError=ATTR",
          "-XDshould-stop.ifNoError=ATTR");

  static JavacTask task(List<JavaFileObject> files, DiagnosticListener<JavaFileObject> listener) {
    return (JavacTask) COMPILER.getTask(Writer.nullWriter(), FILES, listener, OPTIONS, null, files);
  }

  static JavaFileObject file(Path path, String source) {
    // The launcher allows `#!` in a script that is not named *.java.
    boolean script = source.startsWith("#!") && !path.toString().endsWith(".java");
    return new SimpleJavaFileObject(path.toUri(), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean lenient) {
        return script ? "//" + source.substring(2) : source;
      }
    };
  }

  /** Parses one file. A syntax error rejects its listing. */
  static Spans parse(Path path, Listing listing) throws IOException {
    DiagnosticListener<JavaFileObject> errors =
        problem -> {
          if (problem.getKind() == Diagnostic.Kind.ERROR) listing.reject(problem.getPosition(), problem.getMessage(Locale.ROOT));
        };
    JavacTask task = task(List.of(file(path, listing.source)), errors);
    return new Spans(listing.source, task.parse().iterator().next(), Trees.instance(task).getSourcePositions());
  }

  // By default it is this helper's own.
  private static StandardJavaFileManager withNoClassPath() {
    StandardJavaFileManager files = COMPILER.getStandardFileManager(null, null, null);
    try {
      files.setLocation(StandardLocation.CLASS_PATH, List.of());
      return files;
    } catch (IOException problem) {
      throw new UncheckedIOException(problem);
    }
  }
}
