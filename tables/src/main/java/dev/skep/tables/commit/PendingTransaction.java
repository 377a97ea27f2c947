package dev.skep.tables.commit;

import dev.skep.semantic.transaction.TransactionStore;
import java.util.List;
import java.util.Optional;

/**
 * The Metastore's transaction of an interrupted statement. The journal keeps it among the
 * resources. Recovery aborts it, since its locks would otherwise stay until it times out. Where a
 * plan names it, its commit is that plan's point of no return.
 */
public record PendingTransaction(long id) {
  private static final String PREFIX = "transaction ";

  public String resource() {
    return PREFIX + id;
  }

  static boolean isResource(String resource) {
    return resource.startsWith(PREFIX) && resource.substring(PREFIX.length()).matches("\\d+");
  }

  static Optional<PendingTransaction> in(CommitPlan plan) {
    return plan.resources().stream()
        .filter(PendingTransaction::isResource)
        .map(
            resource -> new PendingTransaction(Long.parseLong(resource.substring(PREFIX.length()))))
        .findFirst();
  }

  /** Returns false if it has committed, or if nothing is left of it. */
  boolean abort(TransactionStore store) {
    store.abort(List.of(id));
    return store.transactions().stream().anyMatch(each -> each.id() == id && each.aborted());
  }
}
