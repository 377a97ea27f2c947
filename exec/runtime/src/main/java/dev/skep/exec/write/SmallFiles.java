package dev.skep.exec.write;

import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.scan.FormatDescriptor;
import dev.skep.exec.scan.FormatDescriptor.Trait;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.user.Impersonation;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Merges the small files that several tasks wrote for one destination. Only neighbours are merged,
 * so the rows keep their order. Lines of text are joined as bytes; other formats are read and
 * written again.
 */
public final class SmallFiles {
  /** A text file's lines cannot simply follow another's if any of these is set. */
  private static final List<String> FRAMING =
      List.of("skip.header.line.count", "skip.footer.line.count", "serialization.encoding");

  private final FileSink sink;
  private final Settings settings;
  private final TaskEnvironment environment;
  private final boolean text;

  public SmallFiles(FileSink sink, TaskEnvironment environment) {
    this.sink = sink;
    this.settings = environment.settings();
    this.environment = environment;
    this.text = FormatDescriptor.ofOutput(sink.format()).has(Trait.JOINS_AS_BYTES);
  }

  /** The sink's files after merging, each destination's in the order of their tasks. */
  public List<StagedFile> merge(List<StagedFile> files) {
    Map<PartitionBucket, List<StagedFile>> byDestination =
        files.stream()
            .sorted(Comparator.comparingInt(StagedFile::task))
            .collect(
                Collectors.groupingBy(
                    StagedFile::destination, LinkedHashMap::new, Collectors.toList()));
    List<List<StagedFile>> runs =
        byDestination.values().stream().flatMap(each -> runs(each).stream()).toList();
    if (runs.size() == files.size()) {
      return runs.stream().map(run -> run.get(0)).toList();
    }
    // A parallel stream stays in the pool that starts it. The common one is as wide as the machine.
    ForkJoinPool pool = Impersonation.current().newForkJoinPool(environment.memory().parallelism());
    try {
      return pool.submit(() -> runs.parallelStream().map(this::mergeRun).toList()).join();
    } finally {
      pool.shutdown();
    }
  }

  /** Makes one file of several that have the same destination. */
  public StagedFile mergeRun(List<StagedFile> run) {
    return run.size() == 1 ? run.get(0) : text ? concatenate(run) : rewrite(run);
  }

  private List<List<StagedFile>> runs(List<StagedFile> files) {
    long small = canMerge() ? settings.get(WriteSettings.SMALL_FILE) : 0;
    long full = settings.get(WriteSettings.MERGED_FILE);
    List<List<StagedFile>> runs = new ArrayList<>();
    long room = 0;
    for (StagedFile file : files) {
      if (file.bytes() >= Math.min(small, room)) {
        runs.add(new ArrayList<>());
        room = file.bytes() < small ? full : 0;
      }
      runs.get(runs.size() - 1).add(file);
      room -= file.bytes();
    }
    return runs;
  }

  private boolean canMerge() {
    // Only a file that is read as it was written can be written again.
    boolean readable =
        FormatDescriptor.ofInput(sink.format()) == FormatDescriptor.ofOutput(sink.format())
            && FormatDescriptor.ofOutput(sink.format()) != FormatDescriptor.HOSTED;
    return (text || readable)
        && FRAMING.stream().noneMatch(sink.format().properties()::containsKey)
        && (!text || List.of("", ".gz").contains(sink.extension(settings)));
  }

  private StagedFile concatenate(List<StagedFile> run) {
    StagedFile first = run.get(0);
    String path =
        Locations.child(sink.stagingDirectory(), "joined-" + Locations.name(first.path()));
    Volume volume = Volume.of(path, settings);
    try (OutputStream out = volume.create(path)) {
      for (StagedFile file : run) {
        out.write(volume.readAll(file.path()));
      }
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
    long rows = run.stream().mapToLong(StagedFile::rows).sum();
    long bytes = OpenFile.seal(path, settings);
    return new StagedFile(sink.id(), first.destination(), first.task(), path, rows, bytes);
  }

  private StagedFile rewrite(List<StagedFile> run) {
    List<Integer> columns = IntStream.range(0, sink.schema().size()).boxed().toList();
    FileEncoding encoding = sink.encoding();
    ReadRequest request =
        new ReadRequest(
            sink.format(),
            sink.schema(),
            columns,
            List.of(),
            encoding == null ? null : encoding.mapping());
    try (TaskContext context = new TaskContext(environment, run.get(0).task(), "driver")) {
      OpenFile target = new OpenFile(sink, run.get(0).destination(), context);
      for (StagedFile file : run) {
        context.checkCancelled();
        WholeFiles.read(
            new FileEntry(file.path(), file.bytes(), 0), request, context, target::accept);
      }
      return target.close();
    }
  }
}
