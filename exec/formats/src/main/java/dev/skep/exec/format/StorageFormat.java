package dev.skep.exec.format;

import java.io.Serializable;
import java.util.Map;

/**
 * How a table or partition is stored, in the Hive Metastore's terms.
 *
 * @param properties the SerDe's properties; for reading and writing, laid over the table's
 */
public record StorageFormat(
    String serde, String inputFormat, String outputFormat, Map<String, String> properties)
    implements Serializable {
  public StorageFormat withProperties(Map<String, String> changed) {
    return new StorageFormat(serde, inputFormat, outputFormat, changed);
  }
}
