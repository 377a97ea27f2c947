package dev.skep.hive.metastore;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.user.Impersonation;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TProtocolException;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/** Keeps a {@link Client}: opened on first use, and anew when it breaks or has grown old. */
final class Connection implements AutoCloseable {
  /** Must be safe to repeat: after a broken connection it is sent again. */
  interface Request<T> {
    T send(Client client) throws TException;
  }

  /** A {@link Request} without an answer. */
  interface Command {
    void send(Client client) throws TException;
  }

  private final Impersonation user = Impersonation.current();
  private ClientSettings settings;
  private final AtomicReference<@Nullable Client> open = new AtomicReference<>();
  private volatile boolean closed;
  private long openedAt;

  Connection(Settings settings) {
    this(new ClientSettings(settings));
  }

  Connection(ClientSettings settings) {
    this.settings = settings;
  }

  synchronized ClientSettings settings() {
    return settings;
  }

  synchronized void configure(Settings changed) {
    if (!settings.matches(changed)) {
      settings = new ClientSettings(changed);
      disconnect();
    }
  }

  synchronized <T> T ask(Request<T> request) {
    for (int failures = 0; ; failures++) {
      try {
        return request.send(client());
      } catch (TTransportException broken) {
        disconnect();
        if (closed || failures >= settings.retries()) {
          throw failure(broken);
        } else if (failures > 0) {
          // The first failure is mostly that of an idle connection, which needs no patience.
          pause(settings.retryDelay());
        }
      } catch (TException e) {
        if (spoilsLine(e)) {
          disconnect();
        }
        throw failure(e);
      }
    }
  }

  <T> Optional<T> find(Request<T> request) {
    return ask(client -> find(client, request));
  }

  void tell(Command command) {
    ask(
        client -> {
          command.send(client);
          return true;
        });
  }

  /** After such a failure half a message may be left on the line, and the next call would hang. */
  static boolean spoilsLine(TException failure) {
    return failure instanceof TTransportException
        || failure instanceof TProtocolException
        || (failure instanceof TApplicationException answer
            && answer.getType() == TApplicationException.PROTOCOL_ERROR);
  }

  /** Empty if the object does not exist. */
  static <T> Optional<T> find(Client client, Request<T> request) throws TException {
    try {
      return Optional.of(request.send(client));
    } catch (NoSuchObjectException e) {
      return Optional.empty();
    }
  }

  /** Does not wait for a call that another thread has under way, as the server may never answer. */
  @Override
  public void close() {
    closed = true;
    disconnect();
  }

  private void disconnect() {
    Client client = open.getAndSet(null);
    if (client != null) {
      client.close();
    }
  }

  private Client client() throws TException {
    Duration lifetime = settings.lifetime();
    if (!lifetime.isZero() && System.nanoTime() - openedAt > lifetime.toNanos()) {
      disconnect();
    }
    Client client = open.get();
    if (client == null) {
      settings.check();
      settings.renewLogin();
      Thread thread = Thread.currentThread();
      ClassLoader callers = thread.getContextClassLoader();
      thread.setContextClassLoader(seesHive(callers) ? callers : Connection.class.getClassLoader());
      try {
        client = ClientLogin.open(settings.configuration(), user);
        open.set(client);
        openedAt = System.nanoTime();
      } finally {
        thread.setContextClassLoader(callers);
      }
    }
    return client;
  }

  /** A session's loader does, and has the jar of the class that metastore.uri.resolver names. */
  private static boolean seesHive(@Nullable ClassLoader loader) {
    return loader != null
        && (loader == Connection.class.getClassLoader() || seesHive(loader.getParent()));
  }

  private SkepException failure(TException cause) {
    String reason = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    return ErrorCode.CATALOG_FAILED
        .raise("the Metastore at " + settings.uris() + ": " + reason.split("\n\tat ")[0])
        .causedBy(cause);
  }

  static void pause(Duration delay) {
    try {
      Thread.sleep(delay.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ErrorCode.CANCELLED.raise().causedBy(e);
    }
  }
}
