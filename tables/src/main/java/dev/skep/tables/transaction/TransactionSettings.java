package dev.skep.tables.transaction;

import dev.skep.exec.setting.Setting;

/** Which of a Metastore's locks a statement takes. */
public final class TransactionSettings {
  public static final Setting<Boolean> CONCURRENCY =
      Setting.flag(
          "hive.support.concurrency",
          false,
          "Takes a Metastore's locks for plain tables too, and not only for transactional ones.");

  public static final Setting<Boolean> LOCK_EXTERNAL =
      Setting.flag(
          "hive.txn.ext.locking.enabled",
          true,
          "Whether hive.support.concurrency covers external tables. Hive's default is false.");

  public static final Setting<Boolean> STRICT_LOCKING =
      Setting.flag(
          "hive.txn.strict.locking.mode",
          true,
          "Makes the Metastore's lock for an insert into a plain table exclusive.");

  public static final Setting<Boolean> EXCLUSIVE_UPDATES =
      Setting.flag(
          "hive.txn.xlock.write",
          true,
          "Makes updates of a Metastore's transactional table wait for each other. Otherwise the"
              + " first to commit wins.");

  public static final Setting<Boolean> EXCLUSIVE_OVERWRITES =
      Setting.flag(
          "hive.txn.xlock.iow",
          true,
          "Keeps readers and inserts out while a Metastore's transactional table is overwritten.");

  private TransactionSettings() {}
}
