package dev.skep.exec.format.sequence;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.codec.CompressionSettings;
import dev.skep.exec.format.codec.StreamCodec;
import dev.skep.exec.format.record.Container;
import dev.skep.exec.format.record.Origin;
import dev.skep.exec.format.record.RecordSource;
import dev.skep.exec.format.record.RecordTarget;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;

/** Files of key-value pairs. As in Hive, the values are the records and the keys are ignored. */
public final class SequenceFiles implements Container {
  static final String TEXT = "org.apache.hadoop.io.Text";
  static final String NOTHING = "org.apache.hadoop.io.NullWritable";
  static final String BYTES = "org.apache.hadoop.io.BytesWritable";

  @Override
  public boolean splittable(FileEntry file, StorageFormat storage, Settings settings) {
    return true;
  }

  @Override
  public boolean seeksCheaply(FileEntry file) {
    return false;
  }

  @Override
  public RecordSource open(FileSplit split, StorageFormat storage, TaskContext context)
      throws IOException {
    SyncedInput in = new SyncedInput(split, context);
    try {
      return new SequenceReader(
          in, new Origin(split.file().path(), "record", split.start()), context.warnings());
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  @Override
  public String extension(Settings settings) {
    return "";
  }

  @Override
  public RecordTarget create(OutputStream out, StorageFormat storage, Settings settings) {
    StreamCodec codec = CompressionSettings.outputCodec(settings);
    Setting<String> type = CompressionSettings.SEQUENCE_FILE_TYPE;
    return switch (settings.get(type).strip().toUpperCase(Locale.ROOT)) {
      case "BLOCK" -> new SequenceWriter(out, codec, codec != null);
      case "RECORD" -> new SequenceWriter(out, codec, false);
      case "NONE" -> new SequenceWriter(out, null, false);
      default ->
          throw ErrorCode.INVALID_SETTING.raise(
              settings.get(type), type.key(), "expected BLOCK, RECORD or NONE");
    };
  }
}
