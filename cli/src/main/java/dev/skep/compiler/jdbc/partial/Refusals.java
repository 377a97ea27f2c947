package dev.skep.compiler.jdbc.partial;

import java.sql.SQLFeatureNotSupportedException;

/** Makes the exception of a method that is not supported. */
final class Refusals {
  private Refusals() {}

  static SQLFeatureNotSupportedException unsupported(String method) {
    return new SQLFeatureNotSupportedException(method + " is not supported", "0A000");
  }
}
