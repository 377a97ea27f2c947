package dev.skep.exec.format.serde;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.record.Container;
import dev.skep.exec.format.record.RecordSource;
import dev.skep.exec.format.record.RecordTarget;
import dev.skep.exec.format.record.Records;
import dev.skep.exec.format.record.TableProperties;
import dev.skep.exec.format.text.TextFiles;
import dev.skep.exec.format.text.TextSettings;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.task.TaskContext;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;

/** Text files in which a quoted field may hold line ends. */
public final class CsvFiles implements Container {
  private static final TextFiles LINES = TextFiles.LINES;

  /** How many records must each keep to one line before a file is split. */
  private static final int PROBED_RECORDS = 10_000;

  @Override
  public boolean splittable(FileEntry file, StorageFormat storage, Settings settings) {
    String mode = mode(storage, settings);
    return LINES.splittable(file, storage, settings)
        && (mode.equals("auto")
            ? !startsWithQuotedLineBreak(file, storage, settings)
            : mode.equals("false"));
  }

  @Override
  public boolean seeksCheaply(FileEntry file) {
    return false; // A sample's window could end inside a record.
  }

  @Override
  public RecordSource open(FileSplit split, StorageFormat storage, TaskContext context)
      throws IOException {
    boolean byLine = mode(storage, context.settings()).equals("false");
    return LINES.open(split, storage, context, byLine ? null : new CsvSyntax(storage));
  }

  @Override
  public String extension(Settings settings) {
    return LINES.extension(settings);
  }

  @Override
  public RecordTarget create(OutputStream out, StorageFormat storage, Settings settings)
      throws IOException {
    return LINES.create(out, storage, settings);
  }

  private boolean startsWithQuotedLineBreak(
      FileEntry file, StorageFormat storage, Settings settings) {
    try (TaskContext context = TaskContext.standalone(settings);
        RecordSource source = open(new FileSplit(file, 0, file.length()), storage, context)) {
      Records records;
      while ((records = source.next()) != null && records.skipped < PROBED_RECORDS) {
        for (int row = 0; row < records.count; row++) {
          for (int at = records.starts[row]; at < records.ends[row]; at++) {
            if (CsvSyntax.isLineEnd(records.data[at])) {
              return true;
            }
          }
        }
      }
      return false;
    } catch (IOException e) {
      throw FileErrors.unreadable(file.path(), e);
    }
  }

  private static String mode(StorageFormat storage, Settings settings) {
    Setting<String> setting = TextSettings.QUOTED_LINE_BREAKS;
    String mode =
        new TableProperties(storage)
            .text(setting.key(), settings.get(setting))
            .strip()
            .toLowerCase(Locale.ROOT);
    if (!List.of("auto", "true", "false").contains(mode)) {
      throw ErrorCode.INVALID_SETTING.raise(mode, setting.key(), "expected auto, true or false");
    }
    return mode;
  }
}
