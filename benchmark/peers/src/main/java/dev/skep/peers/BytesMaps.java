package dev.skep.peers;

import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.map.BytesToBytesMap;
import org.apache.spark.unsafe.map.BytesToBytesMap.Location;

/** A {@link BytesToBytesMap} whose keys and values are rows. */
final class BytesMaps {
  private BytesMaps() {}

  static Location find(BytesToBytesMap map, UnsafeRow key) {
    return map.lookup(
        key.getBaseObject(), key.getBaseOffset(), key.getSizeInBytes(), key.hashCode());
  }

  static void append(Location place, UnsafeRow key, UnsafeRow value) {
    if (!place.append(
        key.getBaseObject(),
        key.getBaseOffset(),
        key.getSizeInBytes(),
        value.getBaseObject(),
        value.getBaseOffset(),
        value.getSizeInBytes())) {
      throw new IllegalStateException("Spark's map is out of memory");
    }
  }

  /** Makes the row a view of the value at a place. */
  static UnsafeRow point(UnsafeRow row, Location place) {
    row.pointTo(place.getValueBase(), place.getValueOffset(), place.getValueLength());
    return row;
  }
}
