package dev.skep.semantic.transaction;

import dev.skep.semantic.catalog.Catalog;

/** A catalog that processes share, and that therefore records their transactions. */
public interface TransactionalCatalog extends Catalog {
  TransactionStore transactions(Presence presence);
}
