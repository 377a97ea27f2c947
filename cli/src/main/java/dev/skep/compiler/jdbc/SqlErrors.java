package dev.skep.compiler.jdbc;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warning;
import dev.skep.exec.type.Field;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLWarning;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Skep's errors as JDBC's. */
final class SqlErrors {
  private SqlErrors() {}

  static SQLException of(SkepException error) {
    int number = error.code().number();
    if (error.code() == ErrorCode.TIMED_OUT) {
      return new SQLTimeoutException(error.describe(), "HYT00", number, error);
    }
    return error.code().kind() == ErrorCode.Kind.EXECUTION
        ? new SQLException(error.describe(), "HY000", number, error)
        : new SQLSyntaxErrorException(error.describe(), "42000", number, error);
  }

  static @Nullable SQLWarning chain(List<Warning> warnings) {
    SQLWarning first = null;
    for (int i = warnings.size() - 1; i >= 0; i--) {
      SQLWarning earlier = new SQLWarning(warnings.get(i).toString());
      earlier.setNextWarning(first);
      first = earlier;
    }
    return first;
  }

  /** Columns count from 1. */
  static void checkColumn(int column, List<Field> columns) throws SQLException {
    if (column < 1 || column > columns.size()) {
      throw new SQLException("there is no column " + column + " among " + columns, "07009");
    }
  }
}
