package dev.skep.semantic.catalog;

import dev.skep.exec.storage.Locations;
import dev.skep.exec.user.Impersonation;

/** Where tables and databases lie when their statement names no location. */
public final class TableLocations {
  private TableLocations() {}

  public static String ofDatabase(Catalog catalog, String name) {
    return Locations.child(catalog.databaseRoot(), directoryName(name) + ".db");
  }

  public static String ofTable(Catalog catalog, TableName name) {
    return Locations.child(
        catalog.database(name.database(), null).location(), directoryName(name.table()));
  }

  /** A Metastore 4 keeps transactional tables in a warehouse of their own. */
  public static String ofTable(Catalog catalog, TableName name, boolean transactional) {
    String plain = ofTable(catalog, name);
    return transactional ? catalog.managedLocation(name).orElse(plain) : plain;
  }

  /** Corrects a new table's default location, once it is known whether it is transactional. */
  public static Table atDefault(Catalog catalog, Table table) {
    return table.isTransactional() && !table.temporary()
        ? table.withStorage(table.storage().withLocation(ofTable(catalog, table.name(), true)))
        : table;
  }

  /**
   * Each temporary table gets a directory with a random name in this one. Users for whom a server
   * acts each have their own, since it belongs to whoever creates it.
   */
  public static String temporaryTables(Catalog catalog) {
    String user = Impersonation.current().name();
    return Locations.child(
        warehouse(catalog), ".skep-temporary" + (user.isEmpty() ? "" : "-" + directoryName(user)));
  }

  private static String warehouse(Catalog catalog) {
    return catalog.database(Database.DEFAULT, null).location();
  }

  /** As in Hive, what is no letter, digit or underscore becomes its code between hyphens. */
  private static String directoryName(String name) {
    StringBuilder encoded = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      encoded.append(Character.isLetterOrDigit(c) || c == '_' ? c : "-" + (int) c + "-");
    }
    return encoded.toString();
  }
}
