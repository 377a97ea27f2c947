package dev.skep.qtests.warehouse;

import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.session.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs a script, and throws at its first error. */
public final class Printed {
  private Printed() {}

  /** The rows of all its statements, with tabs between the values. */
  static List<String> by(Session session, String script) {
    List<String> rows = new ArrayList<>();
    session.execute(script, header -> into(rows));
    return rows;
  }

  public static BatchSink into(List<String> rows) {
    return new BatchSink() {
      @Override
      public void accept(Batch batch) {
        for (int i = 0; i < batch.size(); i++) {
          int row = i;
          rows.add(
              IntStream.range(0, batch.width())
                  .mapToObj(column -> String.valueOf(batch.column(column).get(row)))
                  .collect(Collectors.joining("\t")));
        }
      }

      @Override
      public void finish() {}
    };
  }
}
