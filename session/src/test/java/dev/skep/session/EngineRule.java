package dev.skep.session;

import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.value.ValueText;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.rules.TemporaryFolder;

/** An engine with two threads and a small budget, over a warehouse in a temporary folder. */
public final class EngineRule extends TemporaryFolder {
  static final long BUDGET = 16 << 20;

  final Engine engine = new Engine(2, new MemoryBudget(BUDGET));
  private final List<Session> sessions = new ArrayList<>();
  private final ExecutorService callers = Executors.newCachedThreadPool();

  Session open(String user) {
    Settings settings =
        new Settings(
            Map.of(
                "hive.metastore.warehouse.dir", path("warehouse").toString(),
                "hive.exec.local.scratchdir", path("scratch").toString()));
    Session session = engine.openSession(new Identity(user), settings);
    sessions.add(session);
    return session;
  }

  Path path(String name) {
    return getRoot().toPath().resolve(name);
  }

  /** Makes the table "numbers", whose column n counts up from 0, in tasks of 100 kB each. */
  void createNumbers(Session session, int count) throws IOException {
    Path folder = newFolder("numbers").toPath();
    Files.write(
        folder.resolve("data"), IntStream.range(0, count).mapToObj(Integer::toString).toList());
    rows(session, "CREATE EXTERNAL TABLE numbers (n INT) LOCATION '" + folder + "'");
    session.set("skep.task.bytes", "100k");
  }

  Future<?> inBackground(Runnable work) {
    return callers.submit(work);
  }

  static List<String> rows(Session session, String script) {
    List<String> rows = new ArrayList<>();
    stream(session, script, rows::add);
    return rows;
  }

  static void stream(Session session, String script, Consumer<String> reader) {
    session.execute(
        script,
        header ->
            new BatchSink() {
              @Override
              public void accept(Batch batch) {
                for (int row = 0; row < batch.size(); row++) {
                  reader.accept(line(header, batch, row));
                }
              }

              @Override
              public void finish() {}
            });
  }

  private static String line(ResultHeader header, Batch batch, int row) {
    return IntStream.range(0, batch.width())
        .mapToObj(
            i -> ValueText.print(batch.column(i).get(row), header.types().get(i), header.zone()))
        .collect(Collectors.joining("\t"));
  }

  @Override
  protected void after() {
    sessions.forEach(Session::close);
    callers.shutdownNow();
    engine.close();
    super.after();
  }
}
