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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Lists what javac's parser says each file defines. The code is parsed, never compiled or run. */
final class Dump extends TreeScanner<Void, Listing.Place> {
  private final Listing listing;
  private final Spans spans;
  /** The names of `int a, b;` share their modifiers. */
  private final Map<ModifiersTree, Long> statementEnds = new HashMap<>();
  private ClassTree holder;
  /** A block such as `static { … }` holds what is being read. */
  private boolean inInitializer;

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
      Listing.Signature signature = new Listing.Signature(null, visibility(type.getModifiers(), place));
      listing.add(name, kind, spans.ofType(type), place, tags, signature);
    }
    ClassTree outer = holder;
    boolean wasInInitializer = inInitializer;
    holder = type;
    Listing.Place inside = written ? place.inside(name) : place;
    for (Tree member : type.getMembers()) {
      if (member instanceof VariableTree field) statementEnds.put(field.getModifiers(), spans.end(field));
    }
    Tree previous = null;
    for (Tree member : type.getMembers()) {
      inInitializer = wasInInitializer || member instanceof BlockTree;
      if (member instanceof VariableTree field) {
        addField(field, previous, inside);
        scan(field.getInitializer(), inside.inCode());
      } else {
        scan(member, inside);
      }
      previous = member;
    }
    holder = outer;
    inInitializer = wasInInitializer;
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
    // An enum's constructor is private whether or not it says so.
    boolean ofEnum = constructor && holder.getKind() == Tree.Kind.ENUM;
    String visibility = ofEnum ? "private" : visibility(method.getModifiers(), place);
    listing.add(name, "method", span, place, tags, new Listing.Signature(parameters(method), visibility));
    scan(method.getParameters(), place.inside(name));
    return scan(method.getBody(), place.inside(name));
  }

  @Override
  public Void visitBlock(BlockTree block, Listing.Place place) {
    return super.visitBlock(block, place.inCode());
  }

  @Override
  public Void visitVariable(VariableTree variable, Listing.Place place) {
    if (spans.isWritten(variable) && !variable.getName().isEmpty()) {
      listing.addDebatable(variable.getName().toString(), "variable", spans.ofField(variable, null), place.inCode());
    }
    return scan(variable.getInitializer(), place.inCode());
  }

  private void addField(VariableTree field, Tree previous, Listing.Place place) {
    String name = field.getName().toString();
    ModifiersTree modifiers = field.getModifiers();
    Listing.Span own = spans.ofField(field, previous);
    Listing.Span span = new Listing.Span(own.start(), own.name(), own.end(), statementEnds.get(modifiers));
    boolean component = holder.getKind() == Tree.Kind.RECORD && !modifiers.getFlags().contains(Modifier.STATIC);
    // javac gives an enum's constant a type that is not in the text.
    boolean constant = field.getInitializer() instanceof NewClassTree && !spans.isWritten(field.getType());
    if (component) {
      listing.addDebatable(name, "field", span, place);
    } else if (constant) {
      Map<String, Boolean> tags = Map.of("decorated", !modifiers.getAnnotations().isEmpty());
      listing.add(name, "enum-member", span, place, tags, Listing.Signature.NONE);
    } else {
      listing.add(name, "field", span, place, tags(modifiers, List.of()), new Listing.Signature(null, visibility(modifiers, place)));
    }
  }

  // javac gives a record's compact constructor the record's parameters, which stand before it.
  private List<Object> parameters(MethodTree method) {
    List<Object> names = new ArrayList<>();
    if (method.getReceiverParameter() != null) names.add(Json.object("name", "this", "receiver", true));
    for (VariableTree parameter : method.getParameters()) {
      if (spans.start(parameter) < spans.start(method) || !spans.isWritten(parameter)) return null;
      names.add(parameter.getName());
    }
    return names;
  }

  private String visibility(ModifiersTree modifiers, Listing.Place place) {
    Set<Modifier> flags = modifiers.getFlags();
    if (place.local()) return null;
    if (flags.contains(Modifier.PRIVATE)) return "private";
    if (flags.contains(Modifier.PROTECTED)) return "protected";
    return flags.contains(Modifier.PUBLIC) || holder != null && isInterface(holder) ? "public" : "internal";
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
            "in initializer", inInitializer,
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
