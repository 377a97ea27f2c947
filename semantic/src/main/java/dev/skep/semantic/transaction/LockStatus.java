package dev.skep.semantic.transaction;

import org.jspecify.annotations.Nullable;

/**
 * A row of SHOW LOCKS. Times are in milliseconds since 1970.
 *
 * @param id that of the request and the lock's number in it, such as 7.1
 * @param transaction 0 for none
 * @param acquired 0 while it is waited for
 */
public record LockStatus(
    String id,
    String database,
    @Nullable String table,
    @Nullable String partition,
    @Nullable String blockedBy,
    LockMode type,
    long transaction,
    long lastHeartbeat,
    long acquired,
    String user,
    String host,
    @Nullable String agent) {}
