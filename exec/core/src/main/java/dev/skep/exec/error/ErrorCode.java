package dev.skep.exec.error;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Every error that a user can meet. The numbers are Hive's where Hive has the same error. */
public enum ErrorCode {
  SYNTAX(Kind.PARSE, 40000, "%s"),

  UNKNOWN_TABLE(Kind.SEMANTIC, 10001, "Table not found '%s'%s"),
  UNKNOWN_COLUMN(Kind.SEMANTIC, 10004, "unknown column '%s'%s"),
  UNKNOWN_PARTITION(Kind.SEMANTIC, 10006, "Partition not found %s"),
  AMBIGUOUS_COLUMN(Kind.SEMANTIC, 10007, "column '%s' is ambiguous; it could be %s"),
  DUPLICATE_ALIAS(Kind.SEMANTIC, 10008, "the alias '%s' is used twice"),
  UNKNOWN_ALIAS(Kind.SEMANTIC, 10009, "unknown table alias '%s'%s"),
  UNKNOWN_FUNCTION(Kind.SEMANTIC, 10011, "unknown function '%s'%s"),
  WRONG_ARGUMENTS(Kind.SEMANTIC, 10014, "wrong arguments for %s: %s"),
  TYPE_MISMATCH(Kind.SEMANTIC, 10016, "%s"),
  NOT_IN_GROUP_BY(Kind.SEMANTIC, 10025, "'%s' is neither in GROUP BY nor inside an aggregate"),
  DUPLICATE_COLUMN(Kind.SEMANTIC, 10036, "duplicate column name '%s'"),
  INSERT_MISMATCH(Kind.SEMANTIC, 10044, "cannot insert into %s: %s"),
  UNKNOWN_DATABASE(Kind.SEMANTIC, 10072, "Database does not exist: %s%s"),
  ALREADY_EXISTS(Kind.SEMANTIC, 10073, "%s already exists"),
  INVALID_PATH(Kind.SEMANTIC, 10027, "invalid path '%s': %s"),
  INVALID_TYPE(Kind.SEMANTIC, 10099, "invalid type: %s"),
  CANNOT_UPDATE(Kind.SEMANTIC, 10292, "cannot update the column %s of %s: %s"),
  CANNOT_CHANGE(Kind.SEMANTIC, 10297, "cannot change rows of %s: %s"),
  INVALID_STATEMENT(Kind.SEMANTIC, 40000, "%s"),
  INVALID_SETTING(Kind.SEMANTIC, 40000, "invalid value '%s' for %s: %s"),
  UNKNOWN_SERVER_SETTING(Kind.SEMANTIC, 40000, "the server has no setting %s%s"),
  UNSUPPORTED(Kind.SEMANTIC, 40000, "%s is not supported"),
  LIMIT_EXCEEDED(Kind.SEMANTIC, 40000, "%s exceeds the limit of %s"),
  HOOK_VETO(Kind.SEMANTIC, 40000, "refused by %s: %s"),
  NOT_ALLOWED(Kind.SEMANTIC, 40000, "Permission denied: a remote user is not allowed to %s (%s)"),

  SCRIPT_FAILED(Kind.EXECUTION, 20003, "the script '%s' failed: %s"),
  TOO_MANY_PARTITIONS(Kind.EXECUTION, 20004, "%s"),
  INVALID_VALUE(Kind.EXECUTION, 20100, "%s"),
  CARDINALITY(Kind.EXECUTION, 20101, "a scalar subquery returned more than one row"),
  MERGE_CARDINALITY(
      Kind.EXECUTION,
      20150,
      "Cardinality Violation in Merge statement: more than one source row matches a row of %s (%s)"),
  LOSSY_REWRITE(
      Kind.EXECUTION, 20151, "nothing was changed, as rewriting %s of %s would lose data: %s"),
  CONSTRAINT_VIOLATED(Kind.EXECUTION, 20102, "%s"),
  STRICT_VIOLATION(Kind.EXECUTION, 20103, "%s (skep.strict is on)"),
  UNREADABLE_FILE(Kind.EXECUTION, 20104, "cannot read %s: %s"),
  UNWRITABLE_FILE(Kind.EXECUTION, 20105, "cannot write %s: %s"),
  CATALOG_FAILED(Kind.EXECUTION, 20106, "the catalog failed: %s"),
  COMMIT_FAILED(Kind.EXECUTION, 20107, "the commit failed: %s"),
  JOB_FAILED(Kind.EXECUTION, 20108, "%s failed: %s"),
  OUT_OF_MEMORY(Kind.EXECUTION, 20109, "out of memory: %s"),
  CANCELLED(Kind.EXECUTION, 20110, "the statement was cancelled"),
  TIMED_OUT(Kind.EXECUTION, 20113, "Query timed out after %s seconds"),
  INVALID_HANDLE(
      Kind.EXECUTION,
      20160,
      "Invalid %sHandle: %s; it is closed, has expired or belongs to another session"),
  SERVER_BUSY(Kind.EXECUTION, 20161, "The server cannot accept this, because %s"),
  OUTPUT_CLOSED(Kind.EXECUTION, 20141, "nobody reads the output any longer"),
  USER_CODE_FAILED(Kind.EXECUTION, 20111, "%s failed: %s"),
  LOGIN_FAILED(Kind.EXECUTION, 20130, "the Kerberos login failed: %s"),
  LOGIN_REFUSED(Kind.EXECUTION, 20131, "the login was refused: %s"),
  LOCK_TIMEOUT(
      Kind.EXECUTION,
      20120,
      "another statement still holds %s after %s seconds (skep.lock.timeout)"),
  TRANSACTION_ABORTED(
      Kind.EXECUTION, 20122, "the transaction %s was aborted, and has changed nothing: %s"),
  WRITE_CONFLICT(
      Kind.EXECUTION,
      20123,
      "another transaction changed %s first, so this one has changed nothing; run it again"),
  TRANSACTION_IN_DOUBT(
      Kind.EXECUTION,
      20124,
      "the transaction %s may or may not have committed: %s; the next statement on its tables says which"),
  RECOVERY_STOPPED(
      Kind.EXECUTION,
      20121,
      "%s cannot be %s safely, because %s. Recovery has changed nothing. Take that change back (move"
          + " a newer file elsewhere) and try again; or, to go on with the files and the catalog as"
          + " they are now, delete %s.%s"),
  CANNOT_RESUME(Kind.EXECUTION, 20125, "cannot resume %s: %s"),
  SCRIPT_RUNNING(Kind.EXECUTION, 20126, "%s is already running with the same variables"),
  COMMAND_FAILED(Kind.EXECUTION, 20112, "%s failed: %s"),
  INTERNAL(Kind.EXECUTION, 20199, "internal error: %s");

  /** The step that failed, with the label that Hive prints for it. */
  public enum Kind {
    PARSE("ParseException"),
    SEMANTIC("SemanticException"),
    EXECUTION("Execution Error");

    private final String label;

    Kind(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }

  private final Kind kind;
  private final int number;
  private final String template;

  ErrorCode(Kind kind, int number, String template) {
    this.kind = kind;
    this.number = number;
    this.template = template;
  }

  public Kind kind() {
    return kind;
  }

  public int number() {
    return number;
  }

  /** As in Hive, the low byte of a compile error's number, and 2 for a failure while running. */
  public int exitCode() {
    return kind == Kind.EXECUTION ? 2 : number & 0xff;
  }

  public SkepException at(@Nullable Position position, @Nullable Object... arguments) {
    return new SkepException(this, String.format(Locale.ROOT, template, arguments), position);
  }

  /** An error without a position; a caller that knows one adds it with {@code orAt}. */
  public SkepException raise(@Nullable Object... arguments) {
    return at(null, arguments);
  }
}
