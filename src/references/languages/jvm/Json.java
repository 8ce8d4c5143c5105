import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes JSON, for which the JDK has no library. */
final class Json {
  /** An object from names and values in turn. */
  static Map<String, Object> object(Object... parts) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int at = 0; at < parts.length; at += 2) object.put((String) parts[at], parts[at + 1]);
    return object;
  }

  static String write(Object value) {
    if (value instanceof CharSequence text) return quote(text.toString());
    if (value instanceof Collection<?> items) return items.stream().map(Json::write).collect(Collectors.joining(",", "[", "]"));
    if (value instanceof Map<?, ?> object) {
      return object.entrySet().stream()
          .map(entry -> write(entry.getKey()) + ":" + write(entry.getValue()))
          .collect(Collectors.joining(",", "{", "}"));
    }
    return String.valueOf(value);
  }

  // ASCII only, so that the encoding of stdout does not matter.
  static String quote(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (char unit : text.toCharArray()) {
      if (unit < ' ' || unit > '~' || unit == '"' || unit == '\\') json.append(String.format("\\u%04x", (int) unit));
      else json.append(unit);
    }
    return json.append('"').toString();
  }
}
