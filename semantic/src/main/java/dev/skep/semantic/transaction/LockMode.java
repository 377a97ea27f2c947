package dev.skep.semantic.transaction;

/** Hive's types of lock. Only the last keeps readers out; the third admits no other update. */
public enum LockMode {
  SHARED_READ,
  SHARED_WRITE,
  EXCL_WRITE,
  EXCLUSIVE
}
