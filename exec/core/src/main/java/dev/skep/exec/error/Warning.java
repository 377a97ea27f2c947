package dev.skep.exec.error;

import dev.skep.exec.api.PublicApi;
import java.io.Serializable;

/**
 * A surprise that happened {@code count} times in one statement.
 *
 * @param subject what happened, such as "fields that did not parse became NULL"
 * @param example the first occurrence, with its file and position where it has them
 */
@PublicApi
public record Warning(String subject, long count, String example) implements Serializable {
  @Override
  public String toString() {
    return subject + " (" + count + (count == 1 ? " time" : " times") + "); first: " + example;
  }
}
