package dev.skep.compiler.jdbc.partial;

import java.sql.SQLException;
import java.sql.Wrapper;

/** An object that wraps nothing but itself. */
public interface PlainWrapper extends Wrapper {
  @Override
  default boolean isWrapperFor(Class<?> type) {
    return type.isInstance(this);
  }

  @Override
  default <T> T unwrap(Class<T> type) throws SQLException {
    if (!isWrapperFor(type)) {
      throw new SQLException("this is no " + type.getName());
    }
    return type.cast(this);
  }
}
