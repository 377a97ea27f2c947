package dev.skep.semantic.catalog;

import java.util.List;

/**
 * A function made by CREATE FUNCTION.
 *
 * @param resources what USING named, to be added to the session before the class is loaded
 */
public record StoredFunction(
    String database, String name, String className, List<Resource> resources) {
  /**
   * @param kind JAR, FILE or ARCHIVE
   */
  public record Resource(String kind, String uri) {}
}
