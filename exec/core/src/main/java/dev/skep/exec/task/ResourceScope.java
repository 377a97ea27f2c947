package dev.skep.exec.task;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Resources that are closed together, the latest first, and then forgotten. */
public final class ResourceScope implements AutoCloseable {
  private final String name;
  private final Deque<AutoCloseable> resources = new ArrayDeque<>(0);

  /** The name is for messages. */
  public ResourceScope(String name) {
    this.name = name;
  }

  void add(AutoCloseable resource) {
    resources.push(resource);
  }

  @Override
  public void close() {
    SkepException failure = null;
    while (!resources.isEmpty()) {
      try {
        resources.pop().close();
      } catch (Exception e) {
        failure = ErrorCode.JOB_FAILED.raise("closing " + name, e).causedBy(e);
      }
    }
    if (failure != null) {
      throw failure;
    }
  }
}
