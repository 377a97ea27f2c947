package dev.skep.hive.shadow;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.session.Session;
import dev.skep.session.compare.ComparisonOptions;
import dev.skep.session.compare.ShadowComparison;
import dev.skep.session.compare.Tolerance;
import dev.skep.tables.shadow.ShadowSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A warehouse whose production is the databases prod and other, and all files below a folder.
 * Scripts start in prod, and name that folder ${root}.
 */
public record ShadowTrial(Settings settings, Path root) {
  private static final String SHADOW = "sh[0-9]*";

  /** The shadows, Skep's own state, and what a Metastore logs. */
  private static final Pattern NOT_PRODUCTION =
      Pattern.compile(
          "(.*/)?((" + SHADOW + "\\.db|\\.skep)(/.*)?|\\.skep-temporary|.*\\.log|inserts)");

  public ShadowTrial {
    settings = settings.with("skep.catalog.dir", root.resolve(".skep").toString());
  }

  void reset() {
    run(
        """
        DROP DATABASE IF EXISTS sh CASCADE; DROP DATABASE IF EXISTS prod CASCADE;
        DROP DATABASE IF EXISTS other CASCADE; CREATE DATABASE prod; CREATE DATABASE other""",
        settings);
  }

  /** Gives the rows of all statements. */
  String really(String script) {
    return run("USE prod;\n" + script, settings);
  }

  String inShadow(String database, String script) {
    return run("USE prod;\n" + script, settings.with(ShadowSettings.DATABASE.key(), database));
  }

  /** Under shadow the script changes nothing, and prints and leaves what it then does for real. */
  String inShadowThenReally(String script) throws IOException {
    String before = production();
    String rows = inShadow("sh", script);
    assertEquals(script, before, production());
    assertEquals(script, really(script), rows);
    String report = compare();
    assertTrue(script + report, report.endsWith(" compared\n") && !report.contains("DIFFERENT"));
    return rows;
  }

  String compare() {
    StringBuilder report = new StringBuilder();
    try (Session session = Session.open(settings)) {
      ComparisonOptions exact = new ComparisonOptions(List.of(), List.of(), Tolerance.NONE);
      new ShadowComparison(session, header -> printingTo(report))
          .compare("sh", List.of(), exact, report::append);
    }
    return report.toString();
  }

  String locationOf(String table) {
    try (Session session = Session.open(settings)) {
      return session.catalog().table(new TableName("prod", table), null).storage().location();
    }
  }

  /** Each file and folder, and each entry of the catalog. */
  String production() throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.sorted().toList()) {
        if (!NOT_PRODUCTION.matcher(root.relativize(path).toString()).matches()) {
          text.append(path).append(Files.isDirectory(path) ? "" : contents(path)).append('\n');
        }
      }
    }
    try (Session session = Session.open(settings)) {
      Catalog catalog = session.catalog();
      catalog.databaseNames().stream().filter(name -> !name.matches(SHADOW)).forEach(text::append);
      text.append(catalog.tableNames("default"));
      List.of("prod", "other").forEach(database -> describe(catalog, database, text));
    }
    return text.toString();
  }

  private static void describe(Catalog catalog, String database, StringBuilder text) {
    text.append(catalog.database(database, null)).append('\n');
    for (String name : catalog.tableNames(database)) {
      Table table = catalog.table(new TableName(database, name), null);
      text.append(table).append('\n');
      catalog.partitions(table, values -> true).forEach(each -> text.append(each).append('\n'));
    }
    for (String name : catalog.functionNames(database)) {
      text.append(catalog.findFunction(database, name)).append('\n');
    }
  }

  private static String contents(Path file) throws IOException {
    return " " + Arrays.hashCode(Files.readAllBytes(file)) + " " + Files.getLastModifiedTime(file);
  }

  private String run(String script, Settings chosen) {
    StringBuilder rows = new StringBuilder();
    try (Session session = Session.open(chosen)) {
      session.execute(script.replace("${root}", root.toString()), header -> printingTo(rows));
    }
    return rows.toString();
  }

  private static BatchSink printingTo(StringBuilder rows) {
    return new BatchSink() {
      @Override
      public void accept(Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
          for (int column = 0; column < batch.width(); column++) {
            rows.append(batch.column(column).get(row));
            rows.append(column == batch.width() - 1 ? '\n' : '\t');
          }
        }
      }

      @Override
      public void finish() {}
    };
  }
}
