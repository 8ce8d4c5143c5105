import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Follows imports to the files of the source. `homes` has the files that declare each top-level type. */
record Imports(Symbols symbols, Map<String, List<SourceFile>> homes) {
  Map<String, Object> of(SourceFile file, CompilationUnitTree unit) {
    List<Object> imports = new ArrayList<>();
    for (ImportTree each : unit.getImports()) {
      Tree imported = each.getQualifiedIdentifier();
      int line = file.listing.line(symbols.trees.getSourcePositions().getStartPosition(unit, each));
      imports.add(Json.object("name", imported.toString(), "line", line, "to", target(imported.toString())));
    }
    List<String> packages = new ArrayList<>(List.of("package " + file.packageName));
    for (String type : file.types) if (homes.get(type).size() > 1) packages.add(type);
    return Json.object("imports", imports, "packages", packages);
  }

  // An import must spell a type by its canonical name, so the top-level type is a prefix of it.
  private Object target(String name) {
    for (String prefix = name; prefix.contains("."); prefix = prefix.substring(0, prefix.lastIndexOf('.'))) {
      List<SourceFile> files = homes.get(prefix);
      if (files == null) continue;
      // Only the build knows which copy is meant, so any is right.
      return files.size() > 1 ? Json.object("package", prefix) : Json.object("file", files.get(0).path.toString());
    }
    return name.endsWith(".*") ? Json.object("package", "package " + name.substring(0, name.length() - 2)) : "outside";
  }
}
