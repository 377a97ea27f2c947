package dev.skep.semantic.catalog;

import dev.skep.exec.api.PublicApi;
import java.util.Locale;

/** A table's or view's full name, in lower case. */
@PublicApi
public record TableName(String database, String table) {
  public TableName {
    database = database.toLowerCase(Locale.ROOT);
    table = table.toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return database + "." + table;
  }
}
