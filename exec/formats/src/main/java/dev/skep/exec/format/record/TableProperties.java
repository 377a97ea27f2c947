package dev.skep.exec.format.record;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.StorageFormat;
import org.jspecify.annotations.Nullable;

/** Typed access to the properties of a table and its SerDe. */
public record TableProperties(StorageFormat storage) {
  public @Nullable String text(String key) {
    return storage.properties().get(key);
  }

  public String text(String key, String defaultValue) {
    return storage.properties().getOrDefault(key, defaultValue);
  }

  public boolean flag(String key, boolean defaultValue) {
    String text = text(key);
    return text == null ? defaultValue : text.equalsIgnoreCase("true");
  }

  /** A number from 0 up; 0 if it is not set. */
  public int count(String key) {
    String text = text(key);
    if (text != null && !text.strip().matches("\\d{1,9}")) {
      throw invalid(key, "expected a number from 0 up");
    }
    return text == null ? 0 : Integer.parseInt(text.strip());
  }

  public SkepException invalid(String key, String reason) {
    return ErrorCode.INVALID_SETTING.raise(text(key, ""), key, reason);
  }
}
