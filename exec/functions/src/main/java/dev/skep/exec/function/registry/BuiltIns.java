package dev.skep.exec.function.registry;

import dev.skep.exec.function.FunctionDefinition;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The built-in functions. The resource built-ins.txt, which a test keeps current, has a line for
 * each family: its class, then its names. Only the families that a query uses are loaded.
 */
final class BuiltIns {
  static final String INDEX = "built-ins.txt";
  static final String ROOT_PACKAGE = "dev.skep.exec.function.";

  private static final Map<String, String> FAMILY_BY_NAME = readIndex();
  private static final Map<String, FunctionDefinition> LOADED = new HashMap<>();

  private BuiltIns() {}

  static Set<String> names() {
    return Stream.concat(FAMILY_BY_NAME.keySet().stream(), LanguageForm.allNames())
        .collect(Collectors.toSet());
  }

  static synchronized Optional<FunctionDefinition> find(String name) {
    String family = FAMILY_BY_NAME.get(name);
    if (family == null) {
      return LanguageForm.find(name);
    }
    if (!LOADED.containsKey(name)) {
      for (FunctionDefinition function : DeclaredFunction.allIn(load(family))) {
        LOADED.put(function.name(), function);
        function.synonyms().forEach(synonym -> LOADED.put(synonym, function));
      }
    }
    return Optional.ofNullable(LOADED.get(name));
  }

  static Class<?> load(String family) {
    try {
      return Class.forName(ROOT_PACKAGE + family, false, BuiltIns.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Map<String, String> readIndex() {
    Map<String, String> families = new HashMap<>();
    try (InputStream index = Objects.requireNonNull(BuiltIns.class.getResourceAsStream(INDEX))) {
      for (String line : new String(index.readAllBytes(), StandardCharsets.UTF_8).split("\n", -1)) {
        String[] words = line.strip().split(" ", -1);
        for (int i = 1; i < words.length; i++) {
          families.put(words[i], words[0]);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return families;
  }
}
