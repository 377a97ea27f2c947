package dev.skep.session.compare;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.scan.LooseFiles;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.ddl.show.SqlText;
import dev.skep.session.Output;
import dev.skep.session.Session;
import dev.skep.tables.shadow.Shadow;
import dev.skep.tables.shadow.ShadowResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares all that shadow runs have written with what production holds, which is side A. */
public final class ShadowComparison {
  private final SessionQueries queries;
  private final TableComparison tables;
  private final Catalog catalog;
  private final List<String> notes = new ArrayList<>();
  private final List<Pair> pairs = new ArrayList<>();
  private final List<ComparisonReport> settled = new ArrayList<>();

  private record Pair(ComparedTable a, ComparedTable b) {}

  /** The arguments are those of {@link TableComparison}, and the session is not under shadow. */
  public ShadowComparison(Session session, Output listener) {
    this.queries = new SessionQueries(session, listener);
    this.tables = new TableComparison(session, listener);
    this.catalog = session.catalog();
  }

  /**
   * @param partitions names of partitions, which narrow the tables that have their columns
   * @param options whose columns may have a table's name before them, and count where they exist
   * @param text takes the report in parts, as they are ready
   * @return whether all is equal
   */
  public boolean compare(
      String database, List<String> partitions, ComparisonOptions options, Consumer<String> text) {
    List<Map<String, String>> wanted = partitions.stream().map(TableChoice::values).toList();
    for (ShadowResult result :
        new Shadow(database).results(catalog, queries.session().settings())) {
      sort(result, wanted);
    }
    if (pairs.isEmpty() && settled.isEmpty()) {
      throw ErrorCode.INVALID_STATEMENT.raise(
          "no shadow run has written rows to "
              + database
              + (wanted.isEmpty() ? "" : " for " + partitions));
    }
    checkUsed(options);
    settled.forEach(report -> text.accept(report.text() + "\n"));
    for (Pair pair : pairs) {
      Differences found = tables.differences(pair.a, pair.b, optionsFor(pair, options));
      ComparisonReport report = new DifferenceText(found).report(pair.a.choice(), pair.b.choice());
      settled.add(report);
      text.accept(report.text() + "\n");
    }
    notes.forEach(note -> text.accept("Not compared: " + note + ".\n"));
    long different = settled.stream().filter(report -> !report.equal()).count();
    text.accept(
        different == 0
            ? "EQUAL: all of " + settled.size() + " compared\n"
            : "DIFFERENT: " + different + " of " + settled.size() + " compared\n");
    return different == 0;
  }

  private void sort(ShadowResult result, List<Map<String, String>> wanted) {
    if (result instanceof ShadowResult.Written written) {
      TableName name = written.production();
      if (catalog.findTable(name).isEmpty()) {
        settleMissing(name.toString(), written.standIn());
      } else {
        pair(name.toString(), name, written.standIn(), written.partitions(), wanted);
      }
    } else if (result instanceof ShadowResult.Dropped dropped) {
      boolean gone = catalog.findTable(dropped.production()).isEmpty();
      String verdict = gone ? "EQUAL: neither has it" : "DIFFERENT: the shadow has dropped it";
      settled.add(new ComparisonReport(gone, "A: " + dropped.production() + "\n" + verdict + "\n"));
    } else if (result instanceof ShadowResult.Folder folder) {
      Table keeper = folder.keeper();
      if (new LooseFiles(queries.session().settings()).matches(folder.location()).isEmpty()) {
        settleMissing(folder.location(), keeper);
      } else {
        List<List<String>> written =
            keeper.isPartitioned() ? catalog.partitionValues(keeper) : null;
        pair(folder.location(), declareOver(folder), keeper, written, wanted);
      }
    } else {
      ShadowResult.Uncompared other = (ShadowResult.Uncompared) result;
      notes.add(other.name() + ", as " + other.reason());
    }
  }

  private void settleMissing(String name, Table standIn) {
    settled.add(
        new ComparisonReport(
            false,
            "A: %s\nB: %s\nDIFFERENT: production does not have it\n"
                .formatted(name, standIn.name())));
  }

  private void pair(
      String label,
      TableName production,
      Table standIn,
      @Nullable List<List<String>> written,
      List<Map<String, String>> wanted) {
    ComparedTable b = ComparedTable.find(whole(standIn.name().toString(), standIn.name()), queries);
    List<Map<String, String>> chosen =
        wanted.stream().filter(each -> b.partitionColumns().containsAll(each.keySet())).toList();
    if (written != null) {
      List<Map<String, String>> narrowing = chosen;
      chosen =
          written.stream()
              .map(values -> byColumn(standIn, values))
              .filter(
                  each ->
                      narrowing.isEmpty()
                          || narrowing.stream()
                              .anyMatch(some -> each.entrySet().containsAll(some.entrySet())))
              .toList();
      if (chosen.isEmpty()) {
        notes.add(label + ", as no such partition was written");
        return;
      }
    }
    ComparedTable a = ComparedTable.find(whole(label, production), queries);
    if (written != null) {
      noteOtherPartitions(label, a.table(), written);
    }
    if (chosen.stream().allMatch(each -> a.columns().keySet().containsAll(each.keySet()))) {
      pairs.add(new Pair(a.confinedTo(chosen), b.confinedTo(chosen)));
    } else {
      pairs.add(new Pair(a, b));
    }
  }

  /** Among them would be one that Hive's run has written and the shadow's has not. */
  private void noteOtherPartitions(String label, Table production, List<List<String>> written) {
    Set<List<String>> others = new HashSet<>(catalog.partitionValues(production));
    written.forEach(others::remove);
    if (!others.isEmpty()) {
      notes.add(
          "%s of %s that no shadow run has written"
              .formatted(DifferenceText.count(others.size(), "partition"), label));
    }
  }

  /** A temporary table that reads production's folder as the keeper reads the shadow's. */
  private TableName declareOver(ShadowResult.Folder folder) {
    Table keeper = folder.keeper();
    TableName name = new TableName(keeper.name().database(), keeper.name().table() + "_original");
    StringJoiner margins = new StringJoiner(", ", " TBLPROPERTIES (", ")").setEmptyValue("");
    keeper.properties().entrySet().stream()
        .filter(property -> property.getKey().matches("skip\\.(header|footer)\\..*"))
        .forEach(
            each ->
                margins.add(SqlText.string(each.getKey()) + "=" + SqlText.string(each.getValue())));
    String table = whole("", name).sql();
    queries.run(
        "CREATE TEMPORARY EXTERNAL TABLE %s LIKE %s LOCATION %s%s; MSCK REPAIR TABLE %s"
            .formatted(
                table,
                whole("", keeper.name()).sql(),
                SqlText.string(folder.location()),
                margins,
                table),
        row -> {});
    return name;
  }

  private void checkUsed(ComparisonOptions options) {
    for (String name : Stream.concat(options.key().stream(), options.ignored().stream()).toList()) {
      if (pairs.stream().allMatch(pair -> columnsIn(pair, List.of(name)).isEmpty())) {
        throw ErrorCode.UNKNOWN_COLUMN.raise(name, " in any of the compared tables");
      }
    }
  }

  private static ComparisonOptions optionsFor(Pair pair, ComparisonOptions options) {
    List<String> key = columnsIn(pair, options.key());
    key.removeIf(
        name -> !pair.a.columns().containsKey(name) || !pair.b.columns().containsKey(name));
    return new ComparisonOptions(key, columnsIn(pair, options.ignored()), options.tolerance());
  }

  /** Those of column, table.column and database.table.column that one of the tables has. */
  private static List<String> columnsIn(Pair pair, List<String> names) {
    List<String> columns = new ArrayList<>();
    for (String name : names) {
      String column = name.substring(name.lastIndexOf('.') + 1);
      if (("." + pair.a.table().name() + "." + column).endsWith("." + name)
          && (pair.a.columns().containsKey(column) || pair.b.columns().containsKey(column))) {
        columns.add(column);
      }
    }
    return columns;
  }

  private static TableChoice whole(String label, TableName name) {
    return new TableChoice(label, List.of(name.database(), name.table()), Map.of(), List.of());
  }

  private static Map<String, String> byColumn(Table table, List<String> values) {
    Map<String, String> named = new LinkedHashMap<>();
    table.partitionColumnNames().forEach(name -> named.put(name, values.get(named.size())));
    return named;
  }
}
