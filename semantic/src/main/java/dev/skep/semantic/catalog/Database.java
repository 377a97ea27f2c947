package dev.skep.semantic.catalog;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A namespace of tables and functions.
 *
 * @param location the folder under which its tables lie unless they name another
 */
public record Database(
    String name,
    @Nullable String comment,
    String location,
    String owner,
    Map<String, String> properties) {
  public static final String DEFAULT = "default";
}
