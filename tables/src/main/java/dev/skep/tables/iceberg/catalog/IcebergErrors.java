package dev.skep.tables.iceberg.catalog;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.semantic.catalog.Table;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.ValidationException;
import org.jspecify.annotations.Nullable;

/** Turns the exceptions of Iceberg's library into errors that name the table. */
public final class IcebergErrors {
  private IcebergErrors() {}

  public static <T> T translating(Table table, Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      throw translate(table, e);
    }
  }

  public static void running(Table table, Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      throw translate(table, e);
    }
  }

  public static SkepException translate(Table table, RuntimeException failure) {
    if (failure instanceof CommitStateUnknownException) {
      return ErrorCode.COMMIT_FAILED
          .raise(
              ("it is not known whether %s was changed (%s). No file was deleted; look at the"
                      + " table's snapshots before running the statement again")
                  .formatted(table.name(), reason(failure.getCause())))
          .causedBy(failure);
    }
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SkepException own) {
        return own;
      }
    }
    String message = "the Iceberg table " + table.name() + ": " + reason(failure);
    if (failure instanceof AlreadyExistsException) {
      return ErrorCode.ALREADY_EXISTS.raise("Table " + table.name()).causedBy(failure);
    } else if (failure instanceof CommitFailedException) {
      return ErrorCode.COMMIT_FAILED.raise(message).causedBy(failure);
    } else if (failure instanceof ValidationException
        || failure instanceof IllegalArgumentException
        || failure instanceof UnsupportedOperationException) {
      return ErrorCode.INVALID_STATEMENT.raise(message).causedBy(failure);
    }
    return ErrorCode.CATALOG_FAILED.raise(message).causedBy(failure);
  }

  private static String reason(@Nullable Throwable failure) {
    return failure == null
        ? "no answer"
        : Objects.requireNonNullElse(failure.getMessage(), failure.toString());
  }
}
