package dev.skep.exec.tez.task;

import dev.skep.exec.block.BatchCodec;
import dev.skep.exec.cluster.BlockFile;
import dev.skep.exec.job.Source;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the rows that a task stores: in memory while they are few, and then in a scratch file. */
final class KeptRows implements AutoCloseable {
  /** Of a whole vertex. Every task that reads them is sent them all. */
  private static final long CARRIED_BYTES = 512 << 10;

  private final BlockFile.Writer file;
  private final long limit;
  private final List<Batch> held = new ArrayList<>();
  private long bytes;

  KeptRows(String path, Settings settings, int tasks) {
    file = new BlockFile.Writer(path, settings);
    limit = CARRIED_BYTES / tasks;
  }

  void add(Batch block) {
    held.add(block);
    bytes += block.sizeInBytes();
    if (bytes > limit) {
      held.forEach(file::accept);
      held.clear();
    }
  }

  /** Null without rows. A file can be read once this is closed. */
  @Nullable Source source() {
    if (bytes > limit) {
      return file.written();
    }
    return held.isEmpty()
        ? null
        : new CarriedRows(
            held.get(0).types(), held.stream().map(BatchCodec::encode).toList(), bytes);
  }

  @Override
  public void close() {
    file.close();
  }
}
