package dev.skep.hive.metastore;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.ProxyUser;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.session.Engine;
import dev.skep.session.Identity;
import dev.skep.session.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs a script in a session of its own, and throws at its first error. */
final class Scripts {
  private Scripts() {}

  /** The rows of all its statements, with tabs between the values. */
  static List<String> run(String script, Settings chosen) {
    return run(script, chosen, Identity.ofProcess(chosen));
  }

  /** As a server with doAs runs it for a user. */
  static List<String> runFor(String user, String script, Settings chosen) {
    return run(script, chosen, new Identity(user, ProxyUser.named(user, chosen)));
  }

  private static List<String> run(String script, Settings chosen, Identity identity) {
    List<String> rows = new ArrayList<>();
    BatchSink sink =
        new BatchSink() {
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
    try (Session session = Engine.embedded().openSession(identity, chosen)) {
      session.execute(script, header -> sink);
    }
    return rows;
  }
}
