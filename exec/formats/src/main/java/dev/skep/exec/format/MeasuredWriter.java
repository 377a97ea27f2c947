package dev.skep.exec.format;

import dev.skep.exec.vector.BatchSink;
import java.util.List;
import java.util.Map;

/** Writes a file, and tells where its bytes lie. */
public interface MeasuredWriter extends BatchSink {
  /** About the length that the file would have if it ended now; exact once it has. */
  long length();

  /** Where the row groups or stripes start; none for a format that can be split anywhere. */
  List<Long> blockOffsets();

  /** The bytes that primitive fields take in the file, by their ids; none if it stores rows. */
  Map<Integer, Long> fieldSizes();
}
