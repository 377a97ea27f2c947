package dev.skep.qtests;

import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * Runs golden scripts with damaged copies of their statements in between, none of which may end in
 * an internal error. For a longer run, raise {@code -Dskep.fuzz.mutants} or change {@code
 * -Dskep.fuzz.seed}.
 */
public class MalformedStatementsTest {
  private static final Path QUERIES = Path.of("src/test/resources/queries");
  private static final int MUTANTS = Integer.getInteger("skep.fuzz.mutants", 3);
  private static final Pattern TOKEN =
      Pattern.compile("'[^']*'|\"[^\"]*\"|`[^`]*`|[\\w.]+|[<>=!|]+|\\S");

  /** A damaged path or command could reach outside the test's folder. */
  private static final Pattern UNSAFE =
      Pattern.compile(
          "(?is)(?!SELECT|WITH|FROM|VALUES|INSERT|CREATE|ALTER|SHOW|DESC).*|.*(LOCATION|DIRECTORY|INPATH|TRANSFORM|USING ['\"]|\\$\\{|--).*");

  private static final List<String> ODD_TOKENS =
      List.of(
          "NULL",
          "*",
          "()",
          "(NULL)",
          "0",
          "- 1",
          "1.5",
          "1e400",
          "2147483648",
          "99999999999999999999",
          "''",
          "``",
          "true",
          "array()",
          "count(*)",
          "rand()",
          "(SELECT 1)",
          "DISTINCT",
          "OVER ()",
          "rank() OVER ()",
          "grouping()",
          "explode(array(1))",
          "struct()",
          "DEFAULT",
          "1L",
          "1BD");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private final Random random = new Random(Long.getLong("skep.fuzz.seed", 1));

  @Test
  public void noneEndsInAnInternalError() throws IOException {
    List<String> faults = new ArrayList<>();
    for (String area : List.of("language", "ddl")) {
      try (Stream<Path> files = Files.list(QUERIES.resolve(area))) {
        for (Path file : files.filter(path -> path.toString().endsWith(".q")).sorted().toList()) {
          faults.addAll(internalErrors(withMutants(Files.readString(file))));
        }
      }
    }
    assertEquals("", String.join("\n", faults));
  }

  private String withMutants(String script) {
    List<String> statements =
        Stream.of(script.replaceAll("(?m)^--.*", "").split(";\n", -1))
            .map(statement -> statement.strip().replace('\n', ' '))
            .filter(statement -> !UNSAFE.matcher(statement).matches())
            .toList();
    List<String> vocabulary = tokens(String.join(" ", statements));
    StringBuilder mixed = new StringBuilder();
    for (String statement : statements) {
      mixed.append(statement).append(";\n");
      for (int i = 0; i < MUTANTS; i++) {
        String mutant = damaged(tokens(statement), vocabulary);
        if (!UNSAFE.matcher(mutant).matches()) {
          mixed.append(mutant).append(";\n");
        }
      }
    }
    return mixed.toString();
  }

  private String damaged(List<String> statement, List<String> vocabulary) {
    List<String> tokens = new ArrayList<>(statement);
    int at = 1 + random.nextInt(tokens.size() - 1);
    List<String> source = random.nextBoolean() ? ODD_TOKENS : vocabulary;
    String other = source.get(random.nextInt(source.size()));
    switch (random.nextInt(6)) {
      case 0 -> tokens.remove(at);
      case 1 -> tokens.add(at, other);
      default -> tokens.set(at, other);
    }
    return String.join(" ", tokens);
  }

  private static List<String> tokens(String text) {
    return TOKEN.matcher(text).results().map(MatchResult::group).toList();
  }

  private List<String> internalErrors(String script) throws IOException {
    Path root = folder.newFolder().toPath();
    String transcript =
        Transcript.of(
            Files.writeString(root.resolve("damaged.q"), script),
            Mode.DEFAULT.settings(root),
            root);
    return Stream.of(transcript.split("(?m)^> ", -1))
        .filter(result -> result.contains("internal error"))
        .map(String::strip)
        .toList();
  }
}
