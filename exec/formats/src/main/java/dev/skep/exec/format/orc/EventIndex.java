package dev.skep.exec.format.orc;

import com.google.protobuf.ByteString;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.LongVector;
import java.util.Arrays;
import java.util.List;
import org.apache.orc.OrcProto.UserMetadataItem;

/**
 * What Hive looks for in the footer of a file of events: the last key of each stripe, and counts.
 */
final class EventIndex {
  private static final int KEY_COLUMNS = 3;

  private final String path;
  private final StringBuilder lastKeys = new StringBuilder();
  private final long[] last = {Long.MIN_VALUE, 0, 0};
  private long inserts;
  private long deletes;

  EventIndex(String path) {
    this.path = path;
  }

  /** Hive merges files by key, and would miss the deletes of a file that is out of order. */
  void add(Batch events) {
    long[][] keys = new long[KEY_COLUMNS][];
    Arrays.setAll(keys, part -> ((LongVector) events.column(1 + part)).values);
    for (int row = 0; row < events.size(); row++) {
      int order = 0;
      for (int part = 0; part < KEY_COLUMNS; part++) {
        order = order != 0 ? order : Long.compare(keys[part][row], last[part]);
        last[part] = keys[part][row];
      }
      if (order < 0) {
        throw ErrorCode.UNWRITABLE_FILE.raise(
            path, "the row id " + Arrays.toString(last) + " is out of order");
      }
    }
    if (events.width() > EventColumns.HEADER.size()) {
      inserts += events.size();
    } else {
      deletes += events.size();
    }
  }

  void endStripe() {
    lastKeys.append(last[0]).append(',').append(last[1]).append(',').append(last[2]).append(';');
  }

  List<UserMetadataItem> metadata() {
    return List.of(
        item("hive.acid.version", "2"),
        item("hive.acid.key.index", lastKeys.toString()),
        item("hive.acid.stats", inserts + ",0," + deletes));
  }

  private static UserMetadataItem item(String name, String value) {
    return UserMetadataItem.newBuilder()
        .setName(name)
        .setValue(ByteString.copyFromUtf8(value))
        .build();
  }
}
