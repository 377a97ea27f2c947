package dev.skep.exec.format.text;

import dev.skep.exec.format.FileKind;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.codec.Bzip2Blocks;
import dev.skep.exec.format.codec.CompressionSettings;
import dev.skep.exec.format.codec.StreamCodec;
import dev.skep.exec.format.record.Container;
import dev.skep.exec.format.record.Origin;
import dev.skep.exec.format.record.RecordSource;
import dev.skep.exec.format.record.RecordTarget;
import dev.skep.exec.format.record.SplitStream;
import dev.skep.exec.format.record.TableProperties;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Files of lines. A file's extension says how it is compressed. */
public enum TextFiles implements Container {
  LINES,
  /** Hive's binary output: records are written with nothing between them. */
  UNTERMINATED;

  @Override
  public boolean splittable(FileEntry file, StorageFormat storage, Settings settings) {
    StreamCodec codec = StreamCodec.ofFile(file.path());
    return (codec == null || codec == StreamCodec.BZIP2) && delimiter(storage, settings).isEmpty();
  }

  @Override
  public boolean seeksCheaply(FileEntry file) {
    return StreamCodec.ofFile(file.path()) == null;
  }

  @Override
  public RecordSource open(FileSplit split, StorageFormat storage, TaskContext context)
      throws IOException {
    return open(split, storage, context, null);
  }

  /** As lines, or as records of as many lines as {@code continuation} says. */
  public RecordSource open(
      FileSplit split,
      StorageFormat storage,
      TaskContext context,
      @Nullable Continuation continuation)
      throws IOException {
    FileEntry file = split.file();
    StreamCodec codec = StreamCodec.ofFile(file.path());
    boolean whole = split.start() == 0 && split.length() >= file.length();
    InputStream in = new SplitStream(file, split.start(), context);
    try {
      LongSupplier splitEnd = () -> whole ? Long.MAX_VALUE : split.length();
      if (codec == StreamCodec.BZIP2 && !whole) {
        Bzip2Blocks blocks = new Bzip2Blocks(in, split.start(), split.length());
        splitEnd = blocks::ownedBytes;
        in = blocks;
      } else if (codec != null) {
        in = codec.decompress(in);
      }
      if (split.start() == 0) {
        in = refusingOtherFormats(in);
      }
      byte[] delimiter = delimiter(storage, context.settings()).getBytes(StandardCharsets.UTF_8);
      LineReader lines =
          new LineReader(
              in,
              new Origin(file.path(), continuation == null ? "line" : "row", split.start()),
              splitEnd,
              codec == null ? split.length() : split.length() * 8,
              delimiter,
              context.settings());
      if (continuation != null && delimiter.length == 0) {
        lines.continueLines(continuation);
      }
      return lines;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  @Override
  public String extension(Settings settings) {
    StreamCodec codec = CompressionSettings.outputCodec(settings);
    return codec == null ? "" : codec.extension();
  }

  @Override
  public RecordTarget create(OutputStream out, StorageFormat storage, Settings settings)
      throws IOException {
    StreamCodec codec = CompressionSettings.outputCodec(settings);
    String delimiter = new TableProperties(storage).text(TextSettings.RECORD_DELIMITER.key(), "\n");
    return new LineWriter(
        codec == null ? out : codec.compress(out), this == LINES ? delimiter : "");
  }

  private static String delimiter(StorageFormat storage, Settings settings) {
    Setting<String> setting = TextSettings.RECORD_DELIMITER;
    return new TableProperties(storage).text(setting.key(), settings.get(setting));
  }

  private static InputStream refusingOtherFormats(InputStream in) throws IOException {
    byte[] head = in.readNBytes(FileKind.HEAD_BYTES);
    FileKind kind = FileKind.of(head);
    if (kind != FileKind.TEXT) {
      throw new IOException(kind.mismatch(FileKind.TEXT));
    }
    PushbackInputStream rewound = new PushbackInputStream(in, FileKind.HEAD_BYTES);
    rewound.unread(head);
    return rewound;
  }
}
