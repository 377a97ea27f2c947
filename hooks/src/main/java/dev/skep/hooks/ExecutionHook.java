package dev.skep.hooks;

import dev.skep.exec.api.PublicApi;

/**
 * Watches statements run, from {@code hive.exec.pre.hooks}, {@code hive.exec.post.hooks} or {@code
 * hive.exec.failure.hooks}. An exception from a pre hook stops the statement. From the others it is
 * a warning, because the statement's fate is sealed by then.
 */
@PublicApi
public interface ExecutionHook {
  void run(StatementContext context, Execution execution) throws Exception;
}
