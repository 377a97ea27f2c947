package dev.skep.server.state;

import dev.skep.exec.setting.Settings;
import java.util.concurrent.Executor;
import java.util.function.IntSupplier;

/**
 * What a server's sessions have in common.
 *
 * @param settings the operator's
 * @param sessions how many are open
 */
record SessionContext(
    Settings settings, StatementQueue queue, Executor threads, IntSupplier sessions) {}
