package dev.skep.exec.yarn;

import dev.skep.exec.tez.TezSessions;
import org.jspecify.annotations.Nullable;

/**
 * What an engine keeps running on a cluster between statements. Tez is loaded when first needed.
 */
public final class ClusterSessions implements AutoCloseable {
  private @Nullable TezSessions tez;

  synchronized TezSessions tez() {
    tez = tez == null ? new TezSessions() : tez;
    return tez;
  }

  @Override
  public synchronized void close() {
    if (tez != null) {
      tez.close();
    }
  }
}
