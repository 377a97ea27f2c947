package dev.skep.semantic.transaction;

/** A row of SHOW TRANSACTIONS. Times are in milliseconds since 1970. */
public record TransactionStatus(
    long id, boolean aborted, long started, long lastHeartbeat, String user, String host) {}
