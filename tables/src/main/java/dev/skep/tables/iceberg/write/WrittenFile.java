package dev.skep.tables.iceberg.write;

import dev.skep.exec.write.WrittenRows;
import java.io.Serializable;
import org.apache.iceberg.ContentFile;

/**
 * A task's note of a finished data or delete file.
 *
 * @param write tells a statement's writes apart
 */
public record WrittenFile(int write, int task, ContentFile<?> file)
    implements WrittenRows, Serializable {
  @Override
  public long rows() {
    return file.recordCount();
  }
}
