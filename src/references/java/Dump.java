import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Lists what javac's parser says each file defines. The code is parsed, never compiled or run. */
final class Dump extends TreeScanner<Void, Listing.Place> {
  private final Listing listing;
  private final Spans spans;
  private ClassTree holder;

  private Dump(Listing listing, Spans spans) {
    this.listing = listing;
    this.spans = spans;
  }

  public static void main(String[] arguments) throws IOException {
    Listing.serve(Dump::parse);
  }

  private static void parse(Path path, Listing listing) throws IOException {
    Spans spans = Javac.parse(path, listing);
    new Dump(listing, spans).scan(spans.unit(), Listing.Place.TOP);
  }

  @Override
  public Void visitClass(ClassTree type, Listing.Place place) {
    String name = type.getSimpleName().toString();
    boolean written = !name.isEmpty() && spans.isWritten(type);
    if (written) {
      Map<String, Boolean> tags = tags(type.getModifiers(), type.getTypeParameters());
      tags.put("record", type.getKind() == Tree.Kind.RECORD);
      tags.put("annotation", type.getKind() == Tree.Kind.ANNOTATION_TYPE);
      String kind = isInterface(type) ? "interface" : type.getKind() == Tree.Kind.ENUM ? "enum" : "class";
      listing.add(name, kind, spans.ofType(type), place, tags);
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
    Listing.Span span = spans.ofMethod(method, name);
    long offset = span.name();
    Map<String, Boolean> tags = tags(method.getModifiers(), method.getTypeParameters());
    tags.put("constructor", constructor);
    tags.put("signature", method.getBody() == null);
    tags.put("in anonymous class", holder.getSimpleName().length() == 0);
    tags.put("multi-line signature", endsBelow(method.getParameters(), offset) || endsBelow(method.getThrows(), offset));
    listing.add(name, "method", span, place, tags);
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
    Listing.Span span = spans.ofField(field, previous);
    boolean component = holder.getKind() == Tree.Kind.RECORD && !modifiers.getFlags().contains(Modifier.STATIC);
    // javac gives an enum's constant a type that is not in the text.
    boolean constant = field.getInitializer() instanceof NewClassTree && !spans.isWritten(field.getType());
    if (component) listing.addDebatable(name, "field", span, place);
    else if (constant) listing.add(name, "enum-member", span, place, Map.of("decorated", !modifiers.getAnnotations().isEmpty()));
    else listing.add(name, "field", span, place, tags(modifiers, List.of()));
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
    return parts.stream().anyMatch(part -> listing.line(spans.end(part)) > listing.line(offset));
  }
}
