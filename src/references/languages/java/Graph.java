import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Prints what javac's attribution binds in each selected file. Nothing is generated or run. */
final class Graph {
  // javac passes over a class that it has seen, so files that repeat one take turns.
  private static final int ROUNDS = 8;

  public static void main(String[] arguments) throws IOException {
    List<SourceFile> sound = new ArrayList<>();
    List<SourceFile> waiting = new ArrayList<>();
    boolean selected = true;
    for (String path : new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\0")) {
      selected &= !path.isEmpty();
      if (path.isEmpty()) continue;
      SourceFile file = new SourceFile(Path.of(path));
      boolean bindable = file.error == null && !file.isModule;
      if (bindable) sound.add(file);
      if (selected && bindable) waiting.add(file);
      else if (selected) printUnbound(file, file.error);
    }
    Map<String, List<SourceFile>> homes = new HashMap<>();
    for (SourceFile file : sound) for (String type : file.types) homes.computeIfAbsent(type, each -> new ArrayList<>()).add(file);
    for (int round = 0; round < ROUNDS && !waiting.isEmpty(); round++) {
      Set<String> taken = new HashSet<>();
      List<SourceFile> bound = withoutRepeats(waiting, taken);
      Set<SourceFile> done = new HashSet<>(bound);
      List<SourceFile> helpers = withoutRepeats(sound.stream().filter(file -> !done.contains(file)).toList(), taken);
      bind(bound, helpers, homes);
      waiting.removeAll(done);
    }
    for (SourceFile file : waiting) printUnbound(file, "it repeats a class that " + ROUNDS + " other files declare");
  }

  private static List<SourceFile> withoutRepeats(List<SourceFile> files, Set<String> taken) {
    List<SourceFile> kept = new ArrayList<>();
    for (SourceFile file : files) {
      if (!Collections.disjoint(taken, file.types)) continue;
      taken.addAll(file.types);
      kept.add(file);
    }
    return kept;
  }

  private static void bind(List<SourceFile> files, List<SourceFile> helpers, Map<String, List<SourceFile>> homes)
      throws IOException {
    var texts = new ArrayList<>(files.stream().map(SourceFile::whole).toList());
    texts.addAll(helpers.stream().map(SourceFile::withoutBodies).toList());
    JavacTask task = Javac.task(texts, problem -> {});
    Iterator<? extends CompilationUnitTree> units = task.parse().iterator();
    task.analyze();
    Symbols symbols = new Symbols(task);
    List<Map<String, Object>> graphs = new ArrayList<>();
    for (SourceFile file : files) {
      CompilationUnitTree unit = units.next();
      Map<String, Object> graph = new Binder(file, unit, symbols).graph();
      graph.putAll(new Imports(symbols, homes).of(file, unit));
      graphs.add(graph);
    }
    // Only now is it known what each method overrides: a class in a later file may bring it together with an interface.
    for (Map<String, Object> graph : graphs) System.out.println(Json.write(graph));
  }

  private static void printUnbound(SourceFile file, String error) {
    System.out.println(Json.write(Json.object("file", file.path.toString(), "error", error)));
  }
}
