package dev.skep.qtests;

import static org.junit.Assert.assertEquals;

import com.tngtech.archunit.core.domain.JavaClass;
import dev.skep.exec.api.PublicApi;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Test;

/**
 * Holds what is marked {@link PublicApi} to docs/public-api.txt; {@code -Dregenerate} rewrites it.
 */
public class PublicApiTest {
  private static final Path LISTING = Path.of("../docs/public-api.txt");
  private static final Pattern OWN_TYPE = Pattern.compile("dev\\.skep\\.[\\w.$]+");
  private static final Set<String> IMPLIED = Set.of("equals", "hashCode", "toString", "valueOf");

  private final Map<String, List<String>> membersByType = new TreeMap<>();

  @Before
  public void collect() {
    for (JavaClass type : ArchitectureTest.PRODUCT) {
      if (type.isAnnotatedWith(PublicApi.class)) {
        add(type.reflect(), List.of(type.getAnnotationOfType(PublicApi.class).only()));
      }
    }
  }

  @Test
  public void noInternalTypeShowsInASignature() {
    assertEquals(
        List.of(),
        membersByType.values().stream()
            .flatMap(List::stream)
            .flatMap(member -> OWN_TYPE.matcher(member).results().map(MatchResult::group))
            .filter(type -> !membersByType.containsKey(type))
            .distinct()
            .toList());
  }

  @Test
  public void theListingIsCurrent() throws IOException {
    StringBuilder listing = new StringBuilder();
    membersByType.forEach(
        (type, members) -> {
          listing.append(type).append('\n');
          members.forEach(
              member ->
                  listing
                      .append("  ")
                      .append(member.replaceAll("\\b(\\p{Lower}+\\.)+", ""))
                      .append('\n'));
        });
    if (System.getProperty("regenerate") != null) {
      Files.writeString(LISTING, listing);
    }
    assertEquals(
        "lines may be added, but none may go", Files.readString(LISTING), listing.toString());
  }

  private void add(Class<?> type, List<String> only) {
    Predicate<String> promised = name -> only.isEmpty() || only.contains(name);
    Stream<String> members =
        Stream.of(type.getMethods())
            .filter(method -> method.getDeclaringClass().getName().startsWith("dev.skep."))
            .filter(method -> !method.isBridge() && !IMPLIED.contains(method.getName()))
            .filter(method -> promised.test(method.getName()))
            .map(PublicApiTest::signature);
    membersByType.put(type.getName(), members.sorted().toList());
    Stream.of(type.getClasses())
        .filter(nested -> nested.getName().startsWith("dev.skep."))
        .filter(nested -> promised.test(nested.getSimpleName()))
        .forEach(nested -> add(nested, List.of()));
  }

  private static String signature(Method method) {
    return Stream.of(method.getGenericParameterTypes())
        .map(Type::getTypeName)
        .collect(
            Collectors.joining(
                ", ", method.getName() + "(", "): " + method.getGenericReturnType().getTypeName()));
  }
}
