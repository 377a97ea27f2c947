package dev.skep.tables.acid;

import dev.skep.exec.format.ListedFile;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.record.Margins;
import dev.skep.exec.format.text.TextSettings;
import dev.skep.exec.scan.FormatDescriptor;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.write.WholeFiles;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.tables.layout.PartitionFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Compacts the files of an insert-only table. Those of a format that declares its own columns are
 * read and written again. Text is never parsed, so no field is lost: files of whole lines are
 * joined, and all others are copied as they are, like the files of a sorted table.
 *
 * @param storage the partition's, or the table's
 * @param described its format and columns
 */
record PlainFileMerger(Table table, Storage storage, PartitionFiles described) {
  private static final int BYTE_ORDER_MARK_START = 0xef;

  Map<Integer, List<FileEntry>> byBucket(List<FileEntry> files) {
    Map<Integer, List<FileEntry>> byBucket = new TreeMap<>();
    for (FileEntry file : files) {
      int bucket = storage.bucketing() == null ? 0 : BucketFiles.leadingNumber(file).orElse(0);
      if (file.length() > 0) {
        byBucket.computeIfAbsent(bucket, key -> new ArrayList<>()).add(file);
      }
    }
    return byBucket;
  }

  void merge(int bucket, List<FileEntry> files, String folder, TaskContext context) {
    String path = Locations.child(folder, BucketFiles.plainName(bucket));
    Volume volume = Volume.of(path, context.settings());
    FormatDescriptor format = FormatDescriptor.ofInput(described.format());
    Bucketing bucketing = storage.bucketing();
    boolean mergeable =
        files.size() > 1
            && (bucketing == null || bucketing.order().isEmpty())
            && format == FormatDescriptor.ofOutput(described.format());
    List<FileEntry> copied = new ArrayList<>(files);
    if (mergeable && canRewrite(format)) {
      rewrite(files, path, context);
      volume.sync(path);
      copied.clear();
    } else if (mergeable && format == FormatDescriptor.TEXT && hasPlainLines(context.settings())) {
      List<FileEntry> joined = files.stream().filter(file -> isWholeLines(file, volume)).toList();
      join(joined, path, volume, context);
      copied.removeAll(Set.copyOf(joined));
    }
    int copies = volume.exists(path) ? 1 : 0;
    for (FileEntry file : copied) {
      int dot = file.name().lastIndexOf('.');
      String suffix =
          (copies == 0 ? "" : "_copy_" + copies) + (dot < 0 ? "" : file.name().substring(dot));
      volume.copyTree(file, volume, path + suffix, context.environment().cancelled());
      copies++;
    }
  }

  /** The files of a partition with older columns may hold the table's newer ones too. */
  private boolean canRewrite(FormatDescriptor format) {
    return format == FormatDescriptor.ORC
        || ((format == FormatDescriptor.PARQUET || format == FormatDescriptor.AVRO)
            && described.schema().equals(table.storage().schema()));
  }

  private void rewrite(List<FileEntry> files, String path, TaskContext context) {
    List<Field> schema = table.storage().writtenSchema();
    List<Integer> columns = IntStream.range(0, schema.size()).boxed().toList();
    ReadRequest request = new ReadRequest(described.format(), schema, columns, List.of());
    BatchSink writer =
        Formats.of(described.format()).write(path, described.format(), schema, context);
    files.forEach(file -> WholeFiles.read(file, request, context, writer::accept));
    writer.finish();
  }

  private boolean hasPlainLines(Settings settings) {
    Map<String, String> properties = described.format().properties();
    return !Margins.areDeclared(described.format())
        && !properties.containsKey("serialization.encoding")
        && !properties.containsKey(TextSettings.RECORD_DELIMITER.key())
        && settings.get(TextSettings.RECORD_DELIMITER).isEmpty();
  }

  /** An extension may name a codec. */
  private static boolean isWholeLines(FileEntry file, Volume volume) {
    try (InputFile in = volume.open(file.path())) {
      return !file.name().contains(".")
          && in.stream(0).read() != BYTE_ORDER_MARK_START
          && in.stream(file.length() - 1).read() == '\n';
    } catch (IOException e) {
      throw FileErrors.unreadable(file.path(), e);
    }
  }

  private static void join(List<FileEntry> files, String path, Volume volume, TaskContext context) {
    if (files.isEmpty()) {
      return;
    }
    try (OutputStream out = volume.create(path)) {
      for (FileEntry file : files) {
        context.checkCancelled();
        try (InputFile in = new ListedFile(file, context.settings())) {
          in.stream(0).transferTo(out);
        }
      }
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
    volume.sync(path);
  }
}
