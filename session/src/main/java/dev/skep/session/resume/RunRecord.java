package dev.skep.session.resume;

import dev.skep.exec.error.ErrorCode;
import dev.skep.session.resume.RecordedStatement.Effect;
import dev.skep.tables.warehouse.TemporaryChanges;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What is stored of a run that has not succeeded. It is lines of URL-encoded fields, and grows at
 * its end; a last line without its line break does not count.
 *
 * <pre>
 * skep-run VERSION KEEPS STARTED SCRIPT
 * value NAME DIGEST
 * statement INDEX STATE DIGEST LABEL MARK OPERATION LASTING READS WRITES FOLDERS TEMPORARY
 * finished BACKFILL
 * </pre>
 *
 * A statement replaces those from its index on.
 *
 * @param keeps whether the files of temporary tables were kept
 * @param values digests of the outside values that the script names
 * @param backfill if the run has succeeded, the unfinished backfill that it is a part of
 */
record RunRecord(
    String script,
    boolean keeps,
    Instant started,
    Map<String, String> values,
    List<RecordedStatement> statements,
    String backfill) {
  private static final String HEADING = "skep-run";
  private static final int VERSION = 1;

  static RunRecord begin(ScriptIdentity identity, boolean keeps) {
    return new RunRecord(identity.name(), keeps, Instant.now(), identity.values(), List.of(), "");
  }

  static RunRecord parse(String text, String path) {
    List<List<String>> lines = new ArrayList<>();
    try {
      text.substring(0, text.lastIndexOf('\n') + 1)
          .lines()
          .forEach(line -> lines.add(split(line, " ")));
      List<String> heading = lines.get(0);
      if (!heading.get(0).equals(HEADING)) {
        throw new IllegalArgumentException(heading.get(0));
      } else if (Integer.parseInt(heading.get(1)) > VERSION) {
        throw ErrorCode.UNREADABLE_FILE.raise(path, "only a newer Skep can resume this run");
      }
      Map<String, String> values = new TreeMap<>();
      List<RecordedStatement> statements = new ArrayList<>();
      String backfill = "";
      for (List<String> line : lines.subList(1, lines.size())) {
        switch (line.get(0)) {
          case "value" -> values.put(line.get(1), line.get(2));
          case "finished" -> backfill = line.get(1);
          case "statement" -> {
            statements.subList(Integer.parseInt(line.get(1)), statements.size()).clear();
            statements.add(statement(line));
          }
          default -> throw new IllegalArgumentException(line.get(0));
        }
      }
      Instant started = Instant.ofEpochMilli(Long.parseLong(heading.get(3)));
      return new RunRecord(
          heading.get(4),
          Boolean.parseBoolean(heading.get(2)),
          started,
          values,
          statements,
          backfill);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw ErrorCode.UNREADABLE_FILE
          .raise(path, "it is damaged; delete it to run the script from its start")
          .causedBy(e);
    }
  }

  RunRecord with(List<RecordedStatement> others) {
    return new RunRecord(script, keeps, started, values, others, backfill);
  }

  /** The folders of temporary tables that nothing but this record leads to. */
  Set<String> keptFolders() {
    Set<String> folders = new TreeSet<>();
    if (keeps) {
      statements.forEach(each -> folders.addAll(each.folders()));
    }
    return folders;
  }

  String text() {
    StringBuilder text =
        new StringBuilder(line(HEADING, VERSION, keeps, started.toEpochMilli(), script));
    values.forEach((name, digest) -> text.append(line("value", name, digest)));
    for (int i = 0; i < statements.size(); i++) {
      text.append(lineOf(i, statements.get(i)));
    }
    return text.toString();
  }

  static String lineOf(int index, RecordedStatement statement) {
    Effect effect = statement.effect();
    return line(
        "statement",
        index,
        statement.state(),
        statement.digest(),
        statement.label(),
        statement.mark(),
        effect.operation(),
        effect.lasting(),
        join(effect.reads(), ","),
        join(effect.writes(), ","),
        join(effect.temporary().folders(), ","),
        effect.temporary().encoded());
  }

  static String finishedLine(String backfill) {
    return line("finished", backfill);
  }

  private static RecordedStatement statement(List<String> line) {
    return new RecordedStatement(
        RecordedStatement.State.valueOf(line.get(2)),
        line.get(3),
        line.get(4),
        line.get(5),
        new Effect(
            line.get(6),
            Boolean.parseBoolean(line.get(7)),
            set(line.get(8)),
            set(line.get(9)),
            new TemporaryChanges(set(line.get(10)), line.get(11))));
  }

  private static Set<String> set(String field) {
    return field.isEmpty() ? Set.of() : new TreeSet<>(split(field, ","));
  }

  private static String line(Object... fields) {
    return join(List.of(fields), " ") + "\n";
  }

  private static String join(Collection<?> fields, String separator) {
    return fields.stream()
        .map(field -> URLEncoder.encode(field.toString(), StandardCharsets.UTF_8))
        .collect(Collectors.joining(separator));
  }

  private static List<String> split(String line, String separator) {
    return Stream.of(line.split(separator, -1))
        .map(field -> URLDecoder.decode(field, StandardCharsets.UTF_8))
        .toList();
  }
}
