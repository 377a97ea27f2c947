package dev.skep.session.resume;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * What makes two runs the same. A script may be edited between them, so its text is no part of it.
 *
 * @param name the script as messages call it
 * @param group a digest of the script's name and of its variables
 * @param outside the settings, environment variables and system properties that it uses as
 *     variables
 */
public record ScriptIdentity(String name, String group, Outside outside) {
  /**
   * @param values gives that of any name as it was at start-up, or a stand-in if it had none
   */
  public record Outside(List<String> names, UnaryOperator<String> values) {}

  /**
   * @param script its path, or its text if it has none, and whatever else sets it apart
   */
  public static ScriptIdentity of(
      String name, List<String> script, Map<String, String> variables, Outside outside) {
    return new ScriptIdentity(name, digest(script, new TreeMap<>(variables)), outside);
  }

  /** Sets the run apart by something that its variables do not show. */
  public ScriptIdentity with(String detail) {
    return new ScriptIdentity(name, Digest.of(List.of(group, detail)), outside);
  }

  /** Digests of the values, by name. */
  SortedMap<String, String> values() {
    SortedMap<String, String> values = new TreeMap<>();
    outside.names().forEach(each -> values.put(each, valueOf(each)));
    return values;
  }

  String key() {
    return group + "-" + digest(List.of(), values());
  }

  /** Goes by the names that the other run used, since an edit may have added or removed some. */
  List<String> differences(Map<String, String> recorded) {
    return recorded.keySet().stream()
        .filter(each -> !valueOf(each).equals(recorded.get(each)))
        .toList();
  }

  private String valueOf(String variable) {
    return Digest.of(List.of(outside.values().apply(variable)));
  }

  private static String digest(List<String> first, SortedMap<String, String> pairs) {
    List<String> parts = new ArrayList<>(first);
    pairs.forEach((key, value) -> parts.addAll(List.of(key, value)));
    return Digest.of(parts);
  }
}
