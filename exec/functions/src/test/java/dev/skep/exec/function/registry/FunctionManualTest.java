package dev.skep.exec.function.registry;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.function.FunctionDefinition;
import dev.skep.exec.function.FunctionKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Test;

/**
 * Checks the two files that come from the annotations: the index of built-in functions and
 * docs/functions.md. Run with -Dskep.regenerate=true to write them.
 */
public class FunctionManualTest {
  private static final Path SOURCES = Path.of("src/main/java/dev/skep/exec/function");
  private static final Path INDEX =
      Path.of("src/main/resources/dev/skep/exec/function/registry", BuiltIns.INDEX);
  private static final Path MANUAL = Path.of("../../docs/functions.md");
  private static final String GENERATED =
      "<!-- FunctionManualTest writes the rest of this page from the annotations. -->\n";

  /** Each package's heading, in the manual's order. */
  private static final List<Map.Entry<String, String>> SECTIONS =
      List.of(
          Map.entry("math", "Numbers"),
          Map.entry("text", "Strings"),
          Map.entry("time", "Dates and times"),
          Map.entry("nested", "Arrays, maps, structs and unions"),
          Map.entry("document", "JSON, XML and URLs"),
          Map.entry("encoding", "Encodings, hashes and masks"),
          Map.entry("general", "Any type, the session and Java"),
          Map.entry("aggregate", "Aggregates"),
          Map.entry("table", "Table functions"));

  @Test
  public void indexIsCurrent() throws IOException {
    StringBuilder index = new StringBuilder();
    families()
        .forEach(
            (family, functions) -> {
              index.append(family);
              functions.forEach(
                  function -> names(function).forEach(name -> index.append(' ').append(name)));
              index.append('\n');
            });
    assertCurrent(INDEX, index.toString());
  }

  @Test
  public void manualIsCurrent() throws IOException {
    String page = Files.readString(MANUAL);
    StringBuilder manual =
        new StringBuilder(page.substring(0, page.indexOf(GENERATED)) + GENERATED);
    manual.append(
        section(
            "Conditions",
            LanguageForm.ALL.stream().filter(form -> form.kind() == FunctionKind.SCALAR)));
    Map<String, List<FunctionDefinition>> families = families();
    for (Map.Entry<String, String> section : SECTIONS) {
      manual.append(
          section(
              section.getValue(),
              families.keySet().stream()
                  .filter(family -> family.startsWith(section.getKey() + "."))
                  .flatMap(family -> families.get(family).stream())
                  .sorted(Comparator.comparing(FunctionDefinition::name))));
    }
    manual.append(
        section(
            "Window functions",
            LanguageForm.ALL.stream().filter(form -> form.kind() == FunctionKind.WINDOW)));
    for (String name : FunctionRegistry.builtIn().names()) {
      assertTrue(name + " is in no section", manual.indexOf(code(name)) >= 0);
    }
    assertCurrent(MANUAL, manual.toString());
  }

  @Test
  public void noNameIsDeclaredTwice() throws IOException {
    List<String> names =
        Stream.concat(
                families().values().stream()
                    .flatMap(List::stream)
                    .flatMap(FunctionManualTest::names),
                LanguageForm.allNames())
            .sorted()
            .toList();
    assertEquals(FunctionRegistry.builtIn().names(), names);
  }

  private static Map<String, List<FunctionDefinition>> families() throws IOException {
    Map<String, List<FunctionDefinition>> families = new TreeMap<>();
    try (Stream<Path> files = Files.walk(SOURCES)) {
      files
          .map(file -> SOURCES.relativize(file).toString())
          .filter(file -> file.matches(".*/\\w+\\.java"))
          .map(file -> file.replace(".java", "").replace('/', '.'))
          .forEach(
              family -> families.put(family, FunctionRegistry.declaredIn(BuiltIns.load(family))));
    }
    families.values().removeIf(List::isEmpty);
    return families;
  }

  private static Stream<String> names(FunctionDefinition function) {
    return Stream.concat(Stream.of(function.name()), function.synonyms().stream());
  }

  private static String section(String heading, Stream<? extends FunctionDefinition> functions) {
    return functions
        .map(FunctionManualTest::row)
        .collect(
            Collectors.joining(
                "",
                "\n## "
                    + heading
                    + "\n\n| name | gives | example | result |\n| --- | --- | --- | --- |\n",
                ""));
  }

  private static String row(FunctionDefinition function) {
    String example = function.example();
    int split = example.lastIndexOf(" = ");
    return "| %s | %s | %s | %s |\n"
        .formatted(
            names(function).map(FunctionManualTest::code).collect(Collectors.joining(", ")),
            function.doc().replace("|", "\\|"),
            code(example.substring(0, split)),
            code(example.substring(split + 3)));
  }

  private static String code(String text) {
    String cell = text.replace("|", "\\|");
    return text.contains("`") ? "`` " + cell + " ``" : "`" + cell + "`";
  }

  private static void assertCurrent(Path file, String expected) throws IOException {
    if (Boolean.getBoolean("skep.regenerate")) {
      Files.writeString(file, expected);
    }
    assertEquals(
        file + " is stale; rerun with -Dskep.regenerate=true", expected, Files.readString(file));
  }
}
