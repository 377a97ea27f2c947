package dev.skep.compiler.jdbc;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.vector.Batch;
import dev.skep.session.client.RunningStatement;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a result set gets its rows. */
interface RowSource {
  /** At least one row, or null at the end. */
  @Nullable Batch next() throws SQLException;

  default void close() throws SQLException {}

  static RowSource of(Batch rows) {
    return new ArrayDeque<>(rows.size() == 0 ? List.<Batch>of() : List.of(rows))::poll;
  }

  static RowSource of(RunningStatement run, EmbeddedConnection connection) {
    return new RowSource() {
      private boolean exhausted;

      @Override
      public @Nullable Batch next() throws SQLException {
        try {
          Batch batch = exhausted ? null : run.next(Integer.MAX_VALUE);
          if (batch == null) {
            exhausted = true;
            close();
          }
          return batch;
        } catch (SkepException e) {
          throw SqlErrors.of(e);
        } catch (InterruptedException e) {
          close();
          Thread.currentThread().interrupt();
          throw SqlErrors.of(ErrorCode.CANCELLED.raise());
        }
      }

      @Override
      public void close() throws SQLException {
        connection.discard(run);
      }
    };
  }
}
