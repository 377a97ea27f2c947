package dev.skep.tables.iceberg.catalog;

import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The latest results of reading files that never change. They give way when memory is short. */
public final class RecentValues<K, V> {
  private static final int MOST_KEPT = 64;

  private final Map<K, SoftReference<V>> values = new LinkedHashMap<>(MOST_KEPT, 0.75f, true);

  public synchronized @Nullable V find(K key) {
    SoftReference<V> kept = values.get(key);
    return kept == null ? null : kept.get();
  }

  public synchronized void keep(K key, V value) {
    values.put(key, new SoftReference<>(value));
    if (values.size() > MOST_KEPT) {
      values.remove(values.keySet().iterator().next());
    }
  }
}
