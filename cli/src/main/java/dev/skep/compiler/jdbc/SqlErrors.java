package dev.skep.compiler.jdbc;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.type.Field;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.util.List;

/** Skep's errors as JDBC's. */
final class SqlErrors {
  private SqlErrors() {}

  static SQLException of(SkepException error) {
    int number = error.code().number();
    return error.code().kind() == ErrorCode.Kind.EXECUTION
        ? new SQLException(error.describe(), "HY000", number, error)
        : new SQLSyntaxErrorException(error.describe(), "42000", number, error);
  }

  /** Columns count from 1. */
  static void checkColumn(int column, List<Field> columns) throws SQLException {
    if (column < 1 || column > columns.size()) {
      throw new SQLException("there is no column " + column + " among " + columns, "07009");
    }
  }
}
