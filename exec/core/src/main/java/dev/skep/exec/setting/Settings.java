package dev.skep.exec.setting;

import dev.skep.exec.api.PublicApi;
import dev.skep.exec.error.ErrorCode;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The settings in force for a statement. Unknown keys are kept, for Hadoop and for hooks. */
@PublicApi(only = {"values"})
public record Settings(Map<String, String> values) implements Serializable {
  public static final Settings EMPTY = new Settings(Map.of());

  public Settings {
    values = Map.copyOf(values);
  }

  public <T> T get(Setting<T> setting) {
    String text = Objects.requireNonNullElse(explicit(setting), setting.defaultText());
    try {
      return setting.parser().apply(text);
    } catch (NumberFormatException e) {
      throw ErrorCode.INVALID_SETTING.raise(text, setting.key(), "expected a number").causedBy(e);
    } catch (IllegalArgumentException e) {
      throw ErrorCode.INVALID_SETTING.raise(text, setting.key(), e.getMessage()).causedBy(e);
    }
  }

  public @Nullable String get(String key) {
    return values.get(key);
  }

  public boolean isSet(Setting<?> setting) {
    return explicit(setting) != null;
  }

  public Settings with(String key, String value) {
    Map<String, String> changed = new HashMap<>(values);
    changed.put(key, value);
    return new Settings(changed);
  }

  private @Nullable String explicit(Setting<?> setting) {
    String text = values.get(setting.key());
    for (int i = 0; text == null && i < setting.aliases().size(); i++) {
      text = values.get(setting.aliases().get(i));
    }
    return text;
  }
}
