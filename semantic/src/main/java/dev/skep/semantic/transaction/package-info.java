/**
 * What a catalog keeps for transactional tables: transactions, write ids, locks and compactions.
 * The entry point is {@link dev.skep.semantic.transaction.TransactionStore}. Uses the catalog.
 */
package dev.skep.semantic.transaction;
