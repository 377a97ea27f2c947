package dev.skep.semantic.transaction;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/**
 * What a statement needs of its transaction.
 *
 * @param patience how long it waits for its locks
 * @param opened hears each id before any lock is asked for, if locks would outlive this process
 */
public record TransactionRequest(
    Purpose purpose,
    List<TableLock> locks,
    String user,
    Duration patience,
    BooleanSupplier cancelled,
    LongConsumer opened) {
  /** A catalog need not record a transaction that only reads. */
  public enum Purpose {
    READ,
    WRITE,
    COMPACT
  }

  /** The name under which others see this machine's transactions. */
  public static String host() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      return "localhost";
    }
  }
}
