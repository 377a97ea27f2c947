package dev.skep.exec.tez.task;

import dev.skep.exec.cluster.Serialized;
import dev.skep.exec.cluster.ShippedSettings;
import dev.skep.exec.kernel.BroadcastResource;
import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.tez.master.OwnLogin;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.tez.runtime.api.ProcessorContext;
import org.jspecify.annotations.Nullable;

/**
 * What a container keeps from one task to the next. The user's classes and the kernels, which the
 * JIT has compiled, last as long as it does. Settings, open file systems and broadcast tables last
 * for a statement.
 */
final class WarmContainer {
  private static final int MAX_KERNELS = 512;

  /** Broadcasts that the running vertex does not read may hold this part of the budget. */
  private static final int IDLE_DIVISOR = 4;

  private record Statement(
      String name, Settings settings, OwnLogin login, Map<String, Object> parts) {}

  private final MemoryBudget memory = MemoryBudget.ofHeap();
  private final Map<String, Object> kernels = new LinkedHashMap<>(MAX_KERNELS, 0.75f, true);
  private @Nullable ClassLoader userClasses;
  private @Nullable Statement statement;

  /** The container's own, made ready for a vertex. */
  static WarmContainer enter(ProcessorContext tez, VertexPlan plan) throws IOException {
    String key = WarmContainer.class.getName();
    WarmContainer container = (WarmContainer) tez.getObjectRegistry().get(key);
    if (container == null) {
      container = new WarmContainer();
      tez.getObjectRegistry().cacheForSession(key, container);
    }
    if (container.statement == null || !container.statement.name().equals(plan.statement())) {
      container.begin(plan, tez.getContainerConfiguration());
    }
    if (container.memory.reserved() > container.memory.limit() / IDLE_DIVISOR) {
      container.releaseParts(name -> !plan.parts().containsKey(name));
    }
    return container;
  }

  MemoryBudget memory() {
    return memory;
  }

  Settings settings() {
    return statement().settings();
  }

  /** Does a task's work as the statement's user, and with the user's classes. */
  <T> T call(PrivilegedExceptionAction<T> work) throws IOException {
    Thread thread = Thread.currentThread();
    ClassLoader original = thread.getContextClassLoader();
    thread.setContextClassLoader(userClasses);
    try {
      OwnLogin login = statement().login();
      // A later graph may have tokens for further file systems.
      login.user().addCredentials(UserGroupInformation.getCurrentUser().getCredentials());
      return login.call(work);
    } finally {
      thread.setContextClassLoader(original);
    }
  }

  /** Reads a value in which each {@link SharedPart} becomes the one that is kept here. */
  <T> T read(byte[] bytes, Class<T> type, VertexPlan plan) throws IOException {
    return Serialized.read(
        bytes, type, each -> each instanceof SharedPart part ? resolve(part, plan) : each);
  }

  private Object resolve(SharedPart part, VertexPlan plan) throws IOException {
    Map<String, Object> kept = part.lasting() ? kernels : statement().parts();
    Object value = kept.get(part.name());
    if (value == null) {
      value = read(Objects.requireNonNull(plan.parts().get(part.name())), Object.class, plan);
      kept.put(part.name(), value);
      if (kernels.size() > MAX_KERNELS) {
        kernels.remove(kernels.keySet().iterator().next());
      }
    }
    return value;
  }

  private void begin(VertexPlan plan, Configuration site) throws IOException {
    if (statement != null) {
      releaseParts(name -> true);
      statement().login().close();
    }
    ShippedSettings shipped = Serialized.read(plan.settings(), ShippedSettings.class);
    if (userClasses == null) {
      // Other jars get other containers.
      userClasses = shipped.userClasses();
    }
    OwnLogin login = OwnLogin.likeCurrent();
    Map<String, String> own = shipped.here(login.user().getCredentials());
    Configuration merged = new Configuration(site);
    site.getPropsWithPrefix(VertexPlan.SITE_VALUE)
        .forEach(
            (key, value) -> {
              if (value.isEmpty()) {
                merged.unset(key);
              } else {
                merged.set(key, value);
              }
            });
    // Through Hadoop, so that a key's old name replaces the site's value under its new one.
    own.forEach(merged::set);
    Map<String, String> values = new HashMap<>();
    merged.forEach(entry -> values.put(entry.getKey(), entry.getValue()));
    values.putAll(own);
    statement = new Statement(plan.statement(), new Settings(values), login, new HashMap<>());
  }

  /** A released broadcast is built again if a later vertex reads it. */
  private void releaseParts(Predicate<String> unused) {
    statement()
        .parts()
        .forEach(
            (name, part) -> {
              if (unused.test(name) && part instanceof BroadcastResource<?> broadcast) {
                broadcast.release();
              }
            });
  }

  private Statement statement() {
    return Objects.requireNonNull(statement);
  }
}
