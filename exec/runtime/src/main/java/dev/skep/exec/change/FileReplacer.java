package dev.skep.exec.change;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.format.codec.CompressionSettings;
import dev.skep.exec.format.codec.StreamCodec;
import dev.skep.exec.format.record.Margins;
import dev.skep.exec.format.record.RecordFormat;
import dev.skep.exec.format.text.TextSettings;
import dev.skep.exec.operator.SortColumn;
import dev.skep.exec.operator.SortStep;
import dev.skep.exec.scan.FormatDescriptor;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.scan.SerDeDescriptor;
import dev.skep.exec.scan.StoredSchemas;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskReport;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.write.BucketLayout;
import dev.skep.exec.write.FileSink;
import dev.skep.exec.write.StagedFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the files of a plain table, each into one file of its own format. Other programs may
 * have written them, so whatever would not survive being read and written is an error.
 *
 * @param sink takes the inserts
 * @param updated the indexes of the data columns that may be set
 * @param overwritten those that every update sets
 */
public record FileReplacer(
    FileSink sink, List<DataType> rowTypes, Set<Integer> updated, Set<Integer> overwritten)
    implements RewriteStep.Output {
  /** Refuses a format whose files cannot be written again as they were, whatever they hold. */
  public static void checkRewritable(String table, StorageFormat format, Settings settings) {
    FormatDescriptor input = FormatDescriptor.ofInput(format);
    SerDeDescriptor serDe = SerDeDescriptor.of(format);
    String reason = null;
    if (input == FormatDescriptor.HOSTED || serDe == SerDeDescriptor.HOSTED) {
      reason = "its SerDe or InputFormat is not Skep's own, so nothing shows what that leaves out";
    } else if (input != FormatDescriptor.ofOutput(format)) {
      reason = "its OutputFormat does not write what its InputFormat reads";
    } else if (serDe == SerDeDescriptor.REGEX || serDe == SerDeDescriptor.DELIMITED_JSON) {
      reason = "its SerDe cannot write what it reads";
    } else if (Formats.of(format) instanceof RecordFormat && Margins.areDeclared(format)) {
      reason = "its files have header or footer lines, which rewriting would lose";
    }
    if (reason != null) {
      throw ErrorCode.CANNOT_CHANGE.raise(table, reason);
    }
    Formats.of(format).checkWritable(format, settings);
  }

  @Override
  public List<String> locations() {
    return sink.locations();
  }

  @Override
  public BatchSink inserts(TaskContext context) {
    return sorted(sink).open(context);
  }

  @Override
  public BatchSink replacement(TableSplit file, TaskContext context) {
    StorageFormat format = withRecordDelimiter(file.storage(), context.settings());
    return new BatchSink() {
      /** A file that loses all its rows needs no check. */
      private @Nullable BatchSink writer;

      @Override
      public void accept(Batch rows) {
        if (writer == null) {
          List<Field> schema = schemaToWrite(file);
          StoredSchemas.checkHeld(file.split().file(), file.storage(), schema, context);
          Step step =
              new FileSink(
                  sink.id(),
                  sink.name(),
                  sink.stagingDirectory(),
                  format,
                  schema,
                  List.of(),
                  null,
                  List.of());
          boolean staysSorted = order().stream().noneMatch(key -> updated.contains(key.column()));
          writer = (staysSorted ? step : sorted(step)).open(context);
        }
        writer.accept(rows);
      }

      @Override
      public void finish() {
        if (writer != null) {
          writer.finish();
        }
      }
    };
  }

  @Override
  public void rewrite(FileChanges changes, TaskContext context) {
    TableSplit file = changes.file();
    String path = file.split().file().path();
    checkRewritable(sink.name(), file.storage(), context.settings());
    Warnings losses = Warnings.refusingLoss(loss -> refusal(file, loss));
    try (TaskContext part = context.part(settingsFor(file, context.settings()), losses)) {
      long deleted = changes.apply(replacement(file, part), overwritten, part);
      TaskReport report = part.toReport();
      report.counters().forEach(context::count);
      StagedFile staged = report.notes().isEmpty() ? null : (StagedFile) report.notes().get(0);
      context.report(new Replacement(path, staged, deleted));
    }
  }

  /** A partition from before ADD COLUMNS keeps its own columns, if the new ones stay unset. */
  private List<Field> schemaToWrite(TableSplit file) {
    List<Field> own = file.schema();
    List<Field> table = sink.schema();
    if (FormatDescriptor.ofInput(file.storage()).has(FormatDescriptor.Trait.READ_BY_TABLE_COLUMNS)
        && own.size() <= table.size()) {
      return table;
    } else if (own.size() > table.size()
        || IntStream.range(0, own.size())
            .anyMatch(i -> !own.get(i).type().equals(table.get(i).type()))
        || updated.stream().anyMatch(column -> column >= own.size())) {
      throw refusal(
          file, "its partition has other columns than the table; alter the partition to match");
    }
    return own;
  }

  /** The new file gets the old one's name, by which a text file's codec is known. */
  private static Settings settingsFor(TableSplit file, Settings settings) {
    if (FormatDescriptor.ofInput(file.storage()) != FormatDescriptor.TEXT) {
      return settings;
    }
    StreamCodec codec = StreamCodec.ofFile(file.split().file().path());
    Settings plain = settings.with(CompressionSettings.COMPRESS_OUTPUT.key(), "" + (codec != null));
    return codec == null ? plain : plain.with(CompressionSettings.CODEC.key(), codec.className());
  }

  /** A session's delimiter holds for reading, but only a table's for writing. */
  private static StorageFormat withRecordDelimiter(StorageFormat format, Settings settings) {
    String delimiter = settings.get(TextSettings.RECORD_DELIMITER);
    Map<String, String> properties = new HashMap<>(format.properties());
    if (!delimiter.isEmpty()) {
      properties.putIfAbsent(TextSettings.RECORD_DELIMITER.key(), delimiter);
    }
    return format.withProperties(properties);
  }

  private Step sorted(Step next) {
    return order().isEmpty() ? next : new SortStep(rowTypes, order(), next);
  }

  private List<SortColumn> order() {
    BucketLayout buckets = sink.buckets();
    return buckets == null
        ? List.of()
        : buckets.order().stream()
            .map(key -> new SortColumn(key.column(), key.ascending(), key.ascending()))
            .toList();
  }

  private SkepException refusal(TableSplit file, String loss) {
    return ErrorCode.LOSSY_REWRITE.raise(file.split().file().path(), sink.name(), loss);
  }
}
