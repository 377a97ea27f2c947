package dev.skep.session.service;

import dev.skep.exec.setting.Setting;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/**
 * Where the server listens, and how much it takes on. A session can change only its statements'
 * time-out, log and progress.
 */
public final class ServerSettings {
  public static final Setting<String> HOST =
      Setting.text(
          "hive.server2.thrift.bind.host",
          "127.0.0.1",
          "The address that the server listens on; `0.0.0.0` for all.");

  public static final Setting<Long> PORT =
      Setting.number("hive.server2.thrift.port", 10000, "The server's port; 0 for any free one.");

  public static final Setting<String> TRANSPORT =
      Setting.text("hive.server2.transport.mode", "binary", "Only `binary` is served.");

  public static final Setting<Long> CONNECTIONS =
      Setting.number(
          "hive.server2.thrift.max.worker.threads",
          500,
          "The most connections, and the most sessions, that the server holds.");

  public static final Setting<Long> SESSIONS_PER_USER =
      Setting.number(
          "hive.server2.limit.connections.per.user", 0, "The most sessions of a user; 0 for any.");

  public static final Setting<Long> SESSIONS_PER_ADDRESS =
      Setting.number(
          "hive.server2.limit.connections.per.ipaddress",
          0,
          "The most sessions from an address; 0 for any.");

  public static final Setting<Long> SESSIONS_PER_USER_AND_ADDRESS =
      Setting.number(
          "hive.server2.limit.connections.per.user.ipaddress",
          0,
          "The most sessions of a user from an address; 0 for any.");

  public static final Setting<Long> RUNNING_STATEMENTS =
      Setting.number(
          "hive.server2.async.exec.threads",
          0,
          "The most statements that the server runs at once; 0 for one per 64 MB of heap, up to 100.");

  public static final Setting<Long> QUEUED_STATEMENTS =
      Setting.number(
          "hive.server2.async.exec.wait.queue.size",
          100,
          "The most statements that wait for their turn. The server refuses further ones.");

  public static final Setting<Duration> LONG_POLLING =
      Setting.duration(
          "hive.server2.long.polling.timeout",
          "5000ms",
          ChronoUnit.MILLIS,
          "The longest that a request for a statement's status waits for its result.");

  public static final Setting<Long> DEFAULT_FETCH_ROWS =
      Setting.number(
          "hive.server2.thrift.resultset.default.fetch.size",
          1000,
          "The rows that a JDBC driver is told to fetch at a time.");

  public static final Setting<Long> MAX_FETCH_ROWS =
      Setting.number(
          "hive.server2.thrift.resultset.max.fetch.size", 10000, "The most rows in one fetch.");

  public static final Setting<Duration> FETCH_PATIENCE =
      Setting.duration(
          "skep.server.fetch.patience",
          "2s",
          ChronoUnit.MILLIS,
          "How long a query waits for its client in all, before it puts its rows in a file and frees its locks.");

  public static final Setting<Long> RESULT_FILE_BYTES =
      Setting.bytes(
          "skep.server.result.file.bytes",
          "4g",
          "The most that a query's unfetched rows may take on disk, and those of its session's earlier ones.");

  public static final Setting<Boolean> OPERATION_LOGS =
      Setting.flag(
          "hive.server2.logging.operation.enabled", true, "Lets clients fetch a statement's log.");

  public static final Setting<Boolean> PROGRESS =
      Setting.flag(
          "hive.server2.in.place.progress", true, "Sends the table of tasks that Beeline draws.");

  public static final Setting<String> LOG_LEVEL =
      Setting.text(
          "hive.server2.logging.operation.level",
          "EXECUTION",
          "`NONE` keeps a session's statement logs empty. Other levels are all alike.");

  public static final Setting<Duration> QUERY_TIMEOUT =
      Setting.duration(
          "hive.query.timeout.seconds",
          "0s",
          ChronoUnit.SECONDS,
          "The server cancels a statement after so long; 0 for never. A session can only lower it.");

  public static final Setting<String> INIT_FILE =
      Setting.text(
          "hive.server2.global.init.file.location",
          "",
          "A script, or a folder with a `.hiverc`, that each of the server's sessions runs first.");

  public static final Setting<Boolean> CLOSE_ON_DISCONNECT =
      Setting.flag(
          "hive.server2.close.session.on.disconnect",
          true,
          "Closes a session when the connection that opened it ends.");

  public static final Setting<Duration> IDLE_SESSION =
      Setting.duration(
          "hive.server2.idle.session.timeout",
          "4h",
          ChronoUnit.MILLIS,
          "Closes a session, or a connection without one, that is unused for so long; 0 for never.");

  public static final Setting<Boolean> BUSY_IS_NOT_IDLE =
      Setting.flag(
          "hive.server2.idle.session.check.operation",
          true,
          "A session whose statement still runs is not idle.");

  public static final Setting<Duration> IDLE_OPERATION =
      Setting.duration(
          "hive.server2.idle.operation.timeout",
          "2h",
          ChronoUnit.MILLIS,
          "Closes a statement that has ended and is unused for so long; if negative, also a running one.");

  public static final Setting<Duration> CHECK_INTERVAL =
      Setting.duration(
          "hive.server2.session.check.interval",
          "1s",
          ChronoUnit.MILLIS,
          "How often the server looks for idle sessions and statements; 0 for never.");

  public static final Setting<Duration> DRAIN =
      Setting.duration(
              "hive.server2.graceful.stop.timeout",
              "30s",
              ChronoUnit.SECONDS,
              "How long statements may go on after SIGTERM before the server cancels them.")
          .alsoNamed("hive.server2.async.exec.shutdown.timeout");

  private ServerSettings() {}
}
