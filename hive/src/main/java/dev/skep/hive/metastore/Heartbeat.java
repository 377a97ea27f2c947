package dev.skep.hive.metastore;

import dev.skep.exec.error.SkepException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hive.metastore.api.HeartbeatRequest;
import org.apache.thrift.TException;

/**
 * Keeps a Metastore from aborting a transaction that is still at work. It has a connection of its
 * own, so that no slow call holds it up; a short statement ends before that is opened.
 */
final class Heartbeat implements AutoCloseable {
  /** Two beats in a row may then be lost. */
  private static final int BEATS_PER_TIMEOUT = 4;

  private final Connection connection;
  private final long transaction;
  private final CountDownLatch stopped = new CountDownLatch(1);

  private Heartbeat(ClientSettings settings, long transaction) {
    this.connection = new Connection(settings);
    this.transaction = transaction;
  }

  static Heartbeat start(ClientSettings settings, long transaction) {
    long interval = Math.max(1, settings.transactionTimeout().toMillis() / BEATS_PER_TIMEOUT);
    Heartbeat heartbeat = new Heartbeat(settings, transaction);
    Thread thread = new Thread(() -> heartbeat.run(interval), "skep-heartbeat-" + transaction);
    thread.setDaemon(true);
    thread.start();
    return heartbeat;
  }

  static void send(Client client, long transaction) throws TException {
    HeartbeatRequest request = new HeartbeatRequest();
    request.setTxnid(transaction);
    client.thrift().heartbeat(request);
  }

  @Override
  public void close() {
    stopped.countDown();
  }

  private void run(long intervalMillis) {
    try (connection) {
      while (!stopped.await(intervalMillis, TimeUnit.MILLISECONDS)) {
        try {
          connection.tell(client -> send(client, transaction));
        } catch (SkepException e) {
          // The next beat may get through. If the transaction is lost, its commit says so.
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
