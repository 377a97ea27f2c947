package dev.skep.session.check;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/**
 * Remembers what a check's failed statements have left undone, and so tells which later errors
 * would go away with theirs. A statement that fails for such a reason leaves its own work undone.
 */
public final class Consequences {
  private static final String CURRENT_DATABASE = "the current database";

  /**
   * @param object making or dropping it ends the doubt
   * @param explains whether an error of a statement follows
   */
  private record Doubt(String object, BiPredicate<StatementWords, SkepException> explains) {}

  private final List<Doubt> doubts = new ArrayList<>();

  /** Takes note of a failure, and returns whether it only follows from an earlier one. */
  public boolean failed(String text, String database, SkepException error) {
    StatementWords statement = StatementWords.of(text, database);
    boolean follows = doubts.stream().anyMatch(doubt -> doubt.explains().test(statement, error));
    switch (statement.verb()) {
      case "create", "import", "drop", "alter" ->
          statement.subject().ifPresent(name -> doubtObject(statement, name));
      case "use" -> statement.subject().ifPresent(this::doubtCurrentDatabase);
      case "add" -> doubt("", (later, e) -> lacksClass(e));
      case "source" -> doubt("", (later, e) -> isUnknownObject(e));
      default -> doubtWrites(statement);
    }
    return follows;
  }

  public void succeeded(String text, String database) {
    if (doubts.isEmpty()) {
      return;
    }
    StatementWords statement = StatementWords.of(text, database);
    if (statement.verb().equals("use")) {
      doubts.removeIf(doubt -> doubt.object().equals(CURRENT_DATABASE));
    } else if (statement.verb().equals("drop")
        || (statement.verb().equals("create") && !statement.has("exists"))) {
      statement
          .subject()
          .map(name -> isAboutTable(statement) ? statement.qualified(name) : name)
          .ifPresent(name -> doubts.removeIf(doubt -> doubt.object().equals(name)));
    }
  }

  private void doubtObject(StatementWords failed, String name) {
    boolean dropped = failed.verb().equals("drop");
    if (isAboutTable(failed)) {
      doubtTable(failed, failed.qualified(name));
    } else if (failed.noun().equals("function") || failed.noun().equals("macro")) {
      ErrorCode code = dropped ? ErrorCode.ALREADY_EXISTS : ErrorCode.UNKNOWN_FUNCTION;
      doubt(name, (later, e) -> e.code() == code && names(e, name));
    } else if (dropped) {
      doubt(name, (later, e) -> e.code() == ErrorCode.ALREADY_EXISTS && names(e, name));
    } else if (failed.verb().equals("create")) {
      doubt(name, (later, e) -> lacksDatabase(e, name));
    }
  }

  private void doubtTable(StatementWords failed, String table) {
    if (failed.verb().equals("drop")) {
      doubtName(table, ErrorCode.ALREADY_EXISTS);
    } else if (!failed.verb().equals("alter")) {
      // An older table of that name, with other columns, may stand in for it.
      doubtName(table, ErrorCode.UNKNOWN_TABLE);
      doubtColumns(table, failed, true);
      doubtPartitions(table);
    } else if (failed.has("partition")) {
      doubtPartitions(table);
    } else if (failed.has("rename")) {
      doubtName(table, ErrorCode.ALREADY_EXISTS);
      failed
          .after("to")
          .forEach(name -> doubtName(failed.qualified(name), ErrorCode.UNKNOWN_TABLE));
    } else {
      doubtColumns(table, failed, failed.has("columns") || failed.has("change"));
    }
  }

  private void doubtName(String table, ErrorCode code) {
    doubt(table, (later, e) -> e.code() == code && later.mentions(table) && names(e, table));
  }

  /** Only a column that the failed statement speaks of can be missing because of it. */
  private void doubtColumns(String table, StatementWords failed, boolean reshaped) {
    doubt(
        table,
        (later, e) ->
            later.mentions(table)
                && ((e.code() == ErrorCode.INSERT_MISMATCH && reshaped && names(e, table))
                    || (e.code() == ErrorCode.UNKNOWN_COLUMN && failed.has(quotedName(e)))));
  }

  private void doubtPartitions(String table) {
    doubt(table, (later, e) -> e.code() == ErrorCode.UNKNOWN_PARTITION && later.mentions(table));
  }

  private void doubtWrites(StatementWords failed) {
    if (failed.has("directory") || failed.verb().equals("export")) {
      doubt("", (later, e) -> e.code() == ErrorCode.INVALID_PATH);
    }
    failed.after("into", "table").forEach(name -> doubtPartitions(failed.qualified(name)));
  }

  /** Names without a database are then looked for, and made, in the wrong one. */
  private void doubtCurrentDatabase(String name) {
    doubt(
        CURRENT_DATABASE,
        (later, e) ->
            e.code() == ErrorCode.ALREADY_EXISTS
                || (e.code() == ErrorCode.UNKNOWN_TABLE && later.has(quotedName(e))));
    doubt(name, (later, e) -> e.code() == ErrorCode.UNKNOWN_TABLE && lacksDatabase(e, name));
  }

  private void doubt(String object, BiPredicate<StatementWords, SkepException> explains) {
    doubts.add(new Doubt(object, explains));
  }

  private static boolean isAboutTable(StatementWords statement) {
    return statement.noun().equals("table") || statement.noun().equals("view");
  }

  private static boolean lacksClass(Throwable error) {
    return error instanceof ClassNotFoundException
        || (error.getCause() != null && lacksClass(error.getCause()));
  }

  private static boolean isUnknownObject(SkepException error) {
    return List.of(ErrorCode.UNKNOWN_TABLE, ErrorCode.UNKNOWN_DATABASE, ErrorCode.UNKNOWN_FUNCTION)
        .contains(error.code());
  }

  private static boolean lacksDatabase(SkepException error, String database) {
    return error.code() == ErrorCode.UNKNOWN_DATABASE
        ? names(error, database)
        : error.code() == ErrorCode.UNKNOWN_TABLE
            && error.detail().contains("no database '" + database + "'");
  }

  /** Whether the message, before any suggestion, has the last part of a name. */
  private static boolean names(SkepException error, String name) {
    String word = Pattern.quote(name.substring(name.lastIndexOf('.') + 1));
    return Pattern.compile("(?i)(?<!\\w)" + word + "(?!\\w)")
        .matcher(error.detail().split(";", 2)[0])
        .find();
  }

  /** The last part of the first name that the message quotes. */
  private static String quotedName(SkepException error) {
    String[] parts = error.detail().split("'", 3);
    String name = parts[Math.min(1, parts.length - 1)].toLowerCase(Locale.ROOT);
    return name.substring(name.lastIndexOf('.') + 1);
  }
}
