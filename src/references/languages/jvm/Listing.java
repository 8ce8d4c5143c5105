import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One file's definitions, and the batch protocol, for the helpers that run on the JVM. */
final class Listing {
  interface Parser {
    void parse(Path path, Listing listing) throws IOException;
  }

  /** Where a definition stands: under which owners, whether code holds it, and whether it is reached without the last owner. */
  record Place(String owner, int depth, boolean local, boolean shared) {
    static final Place TOP = new Place("", 0, false, false);

    Place inside(String name) {
      return new Place(owner.isEmpty() ? name : owner + "." + name, depth + 1, local, false);
    }

    Place inCode() {
      return new Place(owner, depth, true, shared);
    }

    Place sharedWithOuter() {
      return new Place(owner, depth, local, true);
    }
  }

  /** The offsets of a definition's first token, of its name, and just after its last token and where else it may end. */
  record Span(long start, long name, long end, long otherEnd) {
    Span(long start, long name, long end) {
      this(start, name, end, end);
    }
  }

  /** Either part is null where it is not judged. */
  record Signature(List<?> parameters, String visibility) {
    static final Signature NONE = new Signature(null, null);
  }

  private static final Set<String> ALSO = Set.of("variable", "field", "enum-member");

  /** The text with no BOM and only `\n`: javac rejects the one, and Kotlin's parser anything but the other. */
  final String source;

  private final int[] newlines;
  private final List<String> definitions = new ArrayList<>();
  /** Why the file is rejected, if it is. */
  String error;

  Listing(byte[] bytes) {
    boolean wide = bytes.length > 1 && (bytes[0] == -1 && bytes[1] == -2 || bytes[0] == -2 && bytes[1] == -1);
    String text = new String(bytes, wide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);
    source = text.substring(text.startsWith("\uFEFF") ? 1 : 0).replace("\r\n", "\n").replace('\r', '\n');
    newlines = IntStream.range(0, source.length()).filter(at -> source.charAt(at) == '\n').toArray();
  }

  static void serve(Parser parser) throws IOException {
    for (String path : new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\0")) {
      if (!path.isEmpty()) System.out.println(answer(Path.of(path), parser));
    }
  }

  int line(long offset) {
    int found = Arrays.binarySearch(newlines, (int) offset);
    return found < 0 ? -found : found + 1;
  }

  void add(String name, String kind, Span span, Place place, Map<String, Boolean> tags, Signature signature) {
    String marks =
        (ALSO.contains(kind) ? ",\"also\":" + Json.quote(kind) : "")
            + (signature.parameters() == null ? "" : ",\"parameters\":" + Json.write(signature.parameters()))
            + (signature.visibility() == null ? "" : ",\"visibility\":" + Json.quote(signature.visibility()));
    list(name, kind, span, place, tags, marks);
  }

  /** For what reasonable tools may or may not list. */
  void addDebatable(String name, String kind, Span span, Place place, String... aliases) {
    String named = aliases.length == 0 ? "" : ",\"aliases\":" + Json.write(List.of(aliases));
    list(name, kind, span, place, Map.of(), ",\"debatable\":true" + named);
  }

  private void list(String name, String kind, Span span, Place place, Map<String, Boolean> tags, String marks) {
    int line = line(span.name());
    String held =
        tags.keySet().stream().filter(tags::get).sorted().map(Json::quote).collect(Collectors.joining(","));
    definitions.add(
        "{\"name\":" + Json.quote(name) + ",\"kind\":" + Json.quote(kind) + ",\"line\":" + line
            + (line(span.start()) < line ? ",\"headerLine\":" + line(span.start()) : "")
            + ",\"endLine\":" + line(span.end() - 1)
            + (line(span.otherEnd() - 1) != line(span.end() - 1) ? ",\"otherEndLines\":[" + line(span.otherEnd() - 1) + "]" : "")
            + marks
            + (place.depth() > 0 ? ",\"owner\":" + Json.quote(place.owner()) + ",\"depth\":" + place.depth() : "")
            + (place.shared() ? ",\"ownerAliases\":[\"\"]" : "")
            + (place.local() ? ",\"local\":true" : "")
            + ",\"tags\":[" + held + "]}");
  }

  /** The first error rejects the file. */
  void reject(long offset, String message) {
    if (error == null) error = "line " + line(offset) + ": " + message;
  }

  private static String answer(Path path, Parser parser) {
    try {
      Listing listing = new Listing(Files.readAllBytes(path));
      parser.parse(path, listing);
      if (listing.error != null) return "{\"error\":" + Json.quote(listing.error) + "}";
      return "[" + String.join(",", listing.definitions) + "]";
    } catch (IOException problem) {
      return "{\"error\":" + Json.quote(problem.toString()) + ",\"reason\":\"unreadable\"}";
    }
  }
}
