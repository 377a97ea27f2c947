package dev.skep.exec.format;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import java.io.Serializable;
import java.util.List;

/**
 * A field of a new file in which fields are known by their ids, as Iceberg's are.
 *
 * @param type of the values that the writer is given
 * @param required whether the file declares that it is never NULL, which the writer relies on
 * @param length of every value, for {@link Annotation#FIXED} and {@link Annotation#UUID}
 * @param children a struct's fields, a list's element, or a map's key and value
 */
public record NumberedField(
    int id,
    String name,
    DataType type,
    boolean required,
    Annotation annotation,
    int length,
    List<NumberedField> children)
    implements Serializable {

  /** What a file says of a field beyond its type. */
  public enum Annotation {
    NONE,
    /** A binary of a fixed length. */
    FIXED,
    /** A binary of 16 bytes. */
    UUID,
    /** A bigint that counts microseconds from midnight. */
    TIME,
    /** A timestamp that is kept in nanoseconds, where others are in microseconds. */
    NANOS
  }

  public static NumberedField required(int id, String name, DataType primitive) {
    return new NumberedField(id, name, primitive, true, Annotation.NONE, 0, List.of());
  }

  public Field field() {
    return new Field(name, type);
  }

  /** The resolution of a timestamp. */
  public long ticksPerSecond() {
    return annotation == Annotation.NANOS ? 1_000_000_000 : 1_000_000;
  }
}
