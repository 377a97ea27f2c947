package dev.skep.exec.operator;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.RandomRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class TransformStepTest {
  private static final List<DataType> NUMBERS = List.of(PrimitiveType.INT);

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final AtomicBoolean cancelled = new AtomicBoolean();
  private Settings settings = Settings.EMPTY;
  private long limit = Long.MAX_VALUE;

  @Test
  public void passesMoreRowsThanThePipesHold() {
    assertEquals(
        IntStream.range(0, 200_000).mapToObj(String::valueOf).toList(), run("cat", 200_000));
  }

  @Test
  public void splitsWordsWithoutAShell() {
    assertEquals(List.of("0 $HOME; x", "1 $HOME; x"), run("sed  's/$/ $HOME; x/'", 2));
  }

  @Test
  public void doesNotStartWithoutRows() {
    assertEquals(List.of(), run("echo started", 0));
  }

  @Test
  public void exportsSettingsButNotPasswords() {
    settings = settings.with("job.run-date", "2026-01-02").with("db.password", "hidden");
    assertEquals(
        List.of("2026-01-02,,0"),
        run(
            "sh -c 'cat >/dev/null; echo $job_run_date,$db_password,$mapreduce_task_partition'",
            1));
  }

  @Test
  public void runsAmongTheAddedFilesAndArchives() throws IOException {
    Path source = folder.newFolder().toPath();
    Path script =
        Files.writeString(source.resolve("my script"), "#!/bin/sh\ncat - words.zip/list\n");
    Path archive = source.resolve("words.zip");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      zip.putNextEntry(new ZipEntry("list"));
      zip.write(Text.of("unpacked\n").bytes());
    }
    settings =
        settings
            .with(CoreSettings.ADDED_FILES.key(), script.toString())
            .with(CoreSettings.ADDED_ARCHIVES.key(), archive.toString());
    assertEquals(List.of("0", "unpacked"), run("'my script'", 1));
  }

  @Test
  public void aFailureQuotesTheScriptsErrors() {
    assertEquals(
        "the script 'sh -c \"echo no key >&2; exit 3\"' failed: it exited with code 3; it said:\nno key",
        failure("sh -c \"echo no key >&2; exit 3\"", 200_000).detail());
    assertEquals(ErrorCode.SCRIPT_FAILED, failure("no-such-program", 1).code());
  }

  @Test
  public void unreadInputIsAnErrorUnlessAllowed() {
    assertTrue(failure("head -1", 200_000).detail().contains("did not read all its input"));
    settings = settings.with(ScriptSettings.PARTIAL_CONSUMPTION.key(), "true");
    assertEquals(List.of("0"), run("head -1", 200_000));
  }

  @Test(timeout = 30_000)
  public void aLimitOrCancellingEndsAnEndlessScript() {
    limit = 2;
    assertEquals(List.of("y", "y"), run("yes", 200_000));
    cancelled.set(true);
    assertEquals(ErrorCode.CANCELLED, failure("sleep 1000", 1).code());
    ProcessHandle.current().children().forEach(child -> child.onExit().join());
  }

  private SkepException failure(String command, int rows) {
    return assertThrows(SkepException.class, () -> run(command, rows));
  }

  private List<String> run(String command, int rows) {
    List<String> lines = new ArrayList<>();
    Step collect =
        context ->
            new ConsumingSink(
                batch -> RandomRows.toRows(batch).forEach(row -> lines.add(row.get(0).toString())));
    StorageFormat text = Formats.storedAs("textfile").orElseThrow();
    List<Field> output = List.of(new Field("line", PrimitiveType.STRING));
    TaskEnvironment environment =
        new TaskEnvironment(
            settings, MemoryBudget.ofHeap(), folder.getRoot()::toPath, cancelled::get);
    try (TaskContext context = new TaskContext(environment, 0, "t")) {
      BatchSink sink =
          new TransformStep(command, NUMBERS, text, output, text, new LimitStep(0, limit, collect))
              .open(context);
      sink.accept(
          RandomRows.toBatch(
              NUMBERS, IntStream.range(0, rows).mapToObj(i -> List.<Object>of(i)).toList()));
      sink.finish();
    }
    return lines;
  }
}
