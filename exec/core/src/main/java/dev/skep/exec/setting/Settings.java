package dev.skep.exec.setting;

import dev.skep.exec.api.PublicApi;
import dev.skep.exec.error.ErrorCode;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The settings in force for a statement. Unknown keys are kept, for Hadoop and for hooks. */
@PublicApi(only = {"values"})
public final class Settings implements Serializable {
  private static final long serialVersionUID = 1;

  public static final Settings EMPTY = new Settings(Map.of());

  @SuppressWarnings("serial") // What Map.copyOf makes is serializable.
  private final Map<String, String> values;

  private final transient Map<Class<?>, Object> derived = new ConcurrentHashMap<>();

  public Settings(Map<String, String> values) {
    this.values = Map.copyOf(values);
  }

  public Map<String, String> values() {
    return values;
  }

  /** Something costly to make of these settings, which is kept for as long as they are. */
  public <T> T derived(Class<T> type, Function<Settings, T> maker) {
    Object known = derived.get(type);
    if (known == null) {
      T made = maker.apply(this);
      known = Objects.requireNonNullElse(derived.putIfAbsent(type, made), made);
    }
    return type.cast(known);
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

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Settings settings && values.equals(settings.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return "Settings[values=" + values + "]";
  }

  private Object readResolve() {
    return new Settings(values);
  }

  private @Nullable String explicit(Setting<?> setting) {
    String text = values.get(setting.key());
    for (int i = 0; text == null && i < setting.aliases().size(); i++) {
      text = values.get(setting.aliases().get(i));
    }
    return text;
  }
}
