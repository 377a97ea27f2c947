package dev.skep.cli;

import dev.skep.exec.setting.Setting;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.TableName;
import dev.skep.session.KnownSettings;
import dev.skep.session.Session;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers keywords, settings, functions, tables, and the columns of the tables in the statement. */
record NameCompleter(Session session) implements Completer {
  private static final String KEYWORDS =
      """
      ADD ALTER ANALYZE BETWEEN CASE CAST COLUMNS CREATE CROSS DATABASE DATABASES DELIMITED DESCRIBE
      DIRECTORY DISTINCT DISTRIBUTE DROP EXCEPT EXISTS EXPLAIN EXTERNAL FORMATTED FROM FULL FUNCTIONS
      GROUP HAVING INPATH INSERT INTERSECT INTO JOIN LATERAL LEFT LIKE LIMIT LOAD LOCAL LOCATION ORDER
      OUTER OVER OVERWRITE PARTITION PARTITIONED PARTITIONS RESET RIGHT SELECT SET SHOW STORED TABLE
      TABLES TBLPROPERTIES TEMPORARY TERMINATED TRUNCATE UNION USE VALUES VIEW WHERE WITH""";

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    String previous = line.wordIndex() == 0 ? "" : line.words().get(line.wordIndex() - 1);
    names(line.words(), previous, line.word())
        .distinct()
        .map(Candidate::new)
        .forEach(candidates::add);
  }

  private Stream<String> names(List<String> words, String previous, String word) {
    if (words.size() > 1 && words.get(0).matches("(?i)(re)?set")) {
      return KnownSettings.all().stream().map(Setting::key);
    }
    Catalog catalog = session.catalog();
    int dot = word.indexOf('.');
    if (dot >= 0) {
      String qualifier = word.substring(0, dot);
      List<String> tables = catalog.tableNames(qualifier.toLowerCase(Locale.ROOT));
      return (tables.isEmpty() ? columns(words) : tables.stream())
          .map(name -> qualifier + "." + name);
    }
    if (previous.matches("(?i)from|join|into|table|partitions")) {
      return Stream.concat(
          catalog.databaseNames().stream(), catalog.tableNames(session.currentDatabase()).stream());
    }
    boolean lowerCase = word.equals(word.toLowerCase(Locale.ROOT));
    return Stream.of(
            Stream.of((lowerCase ? KEYWORDS.toLowerCase(Locale.ROOT) : KEYWORDS).split("\\s")),
            session.functionNames().stream().filter(name -> lowerCase && name.matches("\\w+")),
            catalog.databaseNames().stream(),
            catalog.tableNames(session.currentDatabase()).stream(),
            columns(words))
        .flatMap(names -> names);
  }

  private Stream<String> columns(List<String> words) {
    return words.stream()
        .distinct()
        .map(word -> word.split("\\.", 2))
        .map(
            parts ->
                new TableName(
                    parts.length == 2 ? parts[0] : session.currentDatabase(),
                    parts[parts.length - 1]))
        .flatMap(name -> session.catalog().findTable(name).stream())
        .flatMap(table -> table.allColumns().stream())
        .map(TableColumn::name);
  }
}
