package dev.skep.exec.function.document;

import dev.skep.exec.value.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hive's JSON paths: {@code $}, then {@code .key}, {@code [index]} and {@code [*]}. */
final class JsonPath {
  private static final Pattern SUBSCRIPT = Pattern.compile("\\[(\\d{1,9}|\\*)]");
  private static final int EVERY = -1;

  /** A key, which is empty at the root, and the subscripts after it. */
  private record Step(String key, Text keyBytes, List<Integer> subscripts) {
    Step(String key, List<Integer> subscripts) {
      this(key, Text.of(key), subscripts);
    }
  }

  private final List<Step> steps = new ArrayList<>();
  private final boolean valid;
  private final Predicate<String> wantedKeys;

  JsonPath(Text source) {
    String path = source.toString();
    for (String part : path.replaceFirst("^\\$(\\.(?=\\[))?", "").split("\\.", -1)) {
      steps.add(
          new Step(
              part.replaceFirst("\\[.*", ""),
              SUBSCRIPT
                  .matcher(part)
                  .results()
                  .map(
                      found ->
                          found.group(1).equals("*") ? EVERY : Integer.parseInt(found.group(1)))
                  .toList()));
    }
    valid =
        path.startsWith("$")
            && (!path.startsWith("$[") || !steps.get(0).subscripts.isEmpty())
            && steps.get(0).key.isEmpty()
            && steps.stream().skip(1).noneMatch(step -> step.key.isEmpty());
    wantedKeys = steps.size() > 1 ? steps.get(1).key::equals : any -> true;
  }

  /** What the path leads to, as get_json_object prints it. */
  @Nullable Text find(Text json, JsonIndex index) {
    if (!valid || !index.isValid() || !index.isObject(0)) {
      return Json.print(find(json));
    }
    int value = 0;
    for (int i = 0; i < steps.size() && value != JsonIndex.NONE; i++) {
      Step step = steps.get(i);
      boolean keyed = !step.key.isEmpty();
      if ((keyed && index.isArray(value)) || step.subscripts.contains(EVERY)) {
        return Json.print(follow(index.tree(value), i));
      } else if (keyed) {
        value = index.isObject(value) ? index.member(value, step.keyBytes) : JsonIndex.NONE;
      }
      for (int j = 0; j < step.subscripts.size() && value != JsonIndex.NONE; j++) {
        value =
            index.isArray(value) ? index.element(value, step.subscripts.get(j)) : JsonIndex.NONE;
      }
    }
    return index.print(value, json);
  }

  /** The same as a tree, for any text. */
  @Nullable Object find(Text json) {
    Object value = valid ? Json.parse(json, wantedKeys, false) : null;
    boolean keyedAtRoot = steps.size() > 1 && steps.get(0).subscripts.isEmpty();
    if (!(value instanceof Map<?, ?> || (value instanceof List<?> && !keyedAtRoot))) {
      return null;
    }
    return follow(value, 0);
  }

  private @Nullable Object follow(@Nullable Object start, int firstStep) {
    Object value = start;
    for (Step step : steps.subList(firstStep, steps.size())) {
      value = step.key.isEmpty() ? value : member(value, step.key);
      value = step.subscripts.isEmpty() ? value : elements(value, step.subscripts);
    }
    return value;
  }

  /** Of an array, the members of all its objects, with arrays among them flattened. */
  private static @Nullable Object member(@Nullable Object value, String key) {
    if (!(value instanceof List<?> array)) {
      return value instanceof Map<?, ?> object ? object.get(key) : null;
    }
    List<Object> members = new ArrayList<>();
    for (Object element : array) {
      Object member = element instanceof Map<?, ?> object ? object.get(key) : null;
      if (member instanceof List<?> inner) {
        members.addAll(inner);
      } else if (member != null) {
        members.add(member);
      }
    }
    return members.isEmpty() ? null : members;
  }

  /** One match stands alone, and several make an array. */
  private static @Nullable Object elements(@Nullable Object value, List<Integer> subscripts) {
    List<?> matches = Collections.singletonList(value);
    for (int subscript : subscripts) {
      matches =
          matches.stream()
              .flatMap(
                  match ->
                      match instanceof List<?> array ? select(array, subscript) : Stream.empty())
              .filter(Objects::nonNull)
              .toList();
    }
    return matches.isEmpty() ? null : matches.size() == 1 ? matches.get(0) : matches;
  }

  private static Stream<?> select(List<?> array, int subscript) {
    return subscript == EVERY ? array.stream() : array.stream().skip(subscript).limit(1);
  }
}
