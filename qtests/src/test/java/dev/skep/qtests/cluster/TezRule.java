package dev.skep.qtests.cluster;

import dev.skep.compiler.stage.JobSummary;
import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.HadoopSettings;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.qtests.Installation;
import dev.skep.session.Engine;
import dev.skep.session.Identity;
import dev.skep.session.Outcome;
import dev.skep.session.Output;
import dev.skep.session.ResultHeader;
import dev.skep.session.Session;
import dev.skep.session.script.ScriptReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.junit.rules.TemporaryFolder;

/** A mini cluster, and an engine in this process that sends every job to Tez. */
final class TezRule extends TemporaryFolder {
  private static final String CLASS_PATH = "java.class.path";

  private final String classPath = System.getProperty(CLASS_PATH);
  private final int nodes;
  private final Map<String, String> site;
  MiniCluster cluster;
  Engine engine;
  YarnClient yarn;

  /** A statement's rows as text, and how it ended. */
  record Result(List<String> rows, Outcome outcome, List<String> applications, List<String> notes) {
    List<JobSummary.Run> jobs() {
      return outcome.jobs().get().stream()
          .map(JobSummary::run)
          .filter(run -> run.applicationId() != null)
          .toList();
    }
  }

  TezRule(int nodes, Map<String, String> site) {
    this.nodes = nodes;
    this.site = site;
  }

  @Override
  protected void before() throws Throwable {
    super.before();
    // Skep ships its process's class path.
    System.setProperty(
        CLASS_PATH,
        Stream.of(classPath.split(File.pathSeparator))
            .filter(Installation.FOR_TESTS.asPredicate().negate())
            .collect(Collectors.joining(File.pathSeparator)));
    cluster = new MiniCluster(newFolder().toPath(), nodes, site);
    engine = new Engine(2, new MemoryBudget(256 << 20));
    yarn = YarnClient.createYarnClient();
    yarn.init(HadoopSettings.configuration(new Settings(cluster.clientSettings())));
    yarn.start();
  }

  @Override
  protected void after() {
    engine.close();
    yarn.stop();
    cluster.close();
    System.setProperty(CLASS_PATH, classPath);
    super.after();
  }

  /** The given settings, on the cluster. */
  Settings on(Settings settings) {
    Map<String, String> values = new HashMap<>(cluster.clientSettings());
    values.put("hive.exec.mode.local.auto", "false");
    values.put("hive.tez.container.size", "512");
    values.put("skep.cluster.java.home", System.getProperty("java.home"));
    values.putAll(settings.values());
    return new Settings(values);
  }

  /** With a new warehouse on HDFS. */
  Session openSession() throws IOException {
    Path folder = newFolder().toPath();
    Settings settings =
        on(
            Settings.EMPTY
                .with("hive.metastore.warehouse.dir", "/" + folder.getFileName())
                .with("skep.catalog.dir", folder.toString()));
    return engine.openSession(Identity.ofProcess(settings), settings);
  }

  /** Runs statements, none of which may fail, and tells of the last. */
  static Result run(Session session, String script) {
    Result result = attempt(session, script);
    if (result.outcome().failure() != null) {
      throw result.outcome().failure();
    }
    return result;
  }

  static Result attempt(Session session, String script) {
    List<String> rows = new ArrayList<>();
    List<String> applications = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    List<Outcome> outcomes = new ArrayList<>();
    Output output =
        new Output() {
          @Override
          public BatchSink rows(ResultHeader header) {
            rows.clear();
            return new BatchSink() {
              @Override
              public void accept(Batch batch) {
                for (int row = 0; row < batch.size(); row++) {
                  StringJoiner line = new StringJoiner(" ");
                  for (int column = 0; column < batch.width(); column++) {
                    line.add(String.valueOf(batch.column(column).get(row)));
                  }
                  rows.add(line.toString());
                }
              }

              @Override
              public void finish() {}
            };
          }

          @Override
          public void note(String message) {
            notes.add(message);
          }

          @Override
          public void submitted(int job, String application, String url) {
            applications.add(application);
          }

          @Override
          public void finished(Outcome outcome) {
            outcomes.add(outcome);
          }
        };
    session.run(ScriptReader.of("test", script), output, false);
    return new Result(
        rows, outcomes.get(outcomes.size() - 1), applications.stream().distinct().toList(), notes);
  }
}
