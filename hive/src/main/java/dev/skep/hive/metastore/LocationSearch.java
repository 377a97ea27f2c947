package dev.skep.hive.metastore;

import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.TablePlace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.GetTablesRequest;
import org.apache.hadoop.hive.metastore.api.TableMeta;
import org.apache.thrift.TException;

/**
 * Finds where databases and tables lie, in a number of calls that does not depend on how many there
 * are. A Metastore cannot be asked what lies in a folder, so the search goes by likely names. What
 * the user may not read is passed over.
 */
final class LocationSearch {
  private static final int MAX_DATABASES = 8;
  private static final int MAX_TABLES = 1000;

  private LocationSearch() {}

  static Map<String, String> databases(Client client, Set<String> likely) throws TException {
    Map<String, String> found = new TreeMap<>();
    for (String name : existing(client, likely)) {
      for (var database : readable(client, each -> Databases.find(each, name).stream().toList())) {
        if (database.isSetLocationUri()) {
          found.put(database.getLocationUri(), name);
        }
        if (database.isSetManagedLocationUri()) {
          found.put(database.getManagedLocationUri(), name);
        }
      }
    }
    return found;
  }

  static List<TablePlace> tables(
      Client client, Set<String> likelyDatabases, Set<String> likelyTables) throws TException {
    Map<String, List<String>> wanted = new LinkedHashMap<>();
    for (String database : existing(client, likelyDatabases)) {
      wanted.put(
          database,
          readable(client, each -> each.thrift().get_all_tables(each.qualified(database))).stream()
              .sorted(Comparator.comparing(table -> !likelyTables.contains(table)))
              .toList());
    }
    namesakes(client, likelyTables).entrySet().stream()
        .filter(database -> !wanted.containsKey(database.getKey()))
        .limit(MAX_DATABASES)
        .toList()
        .forEach(database -> wanted.put(database.getKey(), database.getValue()));

    List<TablePlace> found = new ArrayList<>();
    for (Map.Entry<String, List<String>> database : wanted.entrySet()) {
      GetTablesRequest request = new GetTablesRequest(database.getKey());
      request.setCatName(client.catalog());
      request.setCapabilities(Tables.capabilities());
      request.setTblNames(database.getValue().stream().limit(MAX_TABLES).toList());
      if (request.getTblNamesSize() > 0) {
        for (var table :
            readable(
                client, each -> each.thrift().get_table_objects_by_name_req(request).getTables())) {
          if (table.isSetSd() && table.getSd().isSetLocation()) {
            TableName name = new TableName(table.getDbName(), table.getTableName());
            found.add(new TablePlace(name, table.getSd().getLocation()));
          }
        }
      }
    }
    return found;
  }

  /** The first few of the names that are databases. */
  private static List<String> existing(Client client, Set<String> names) throws TException {
    List<String> known =
        readable(client, each -> each.thrift().get_databases(each.qualified(anyOf(names))));
    return names.stream().filter(known::contains).limit(MAX_DATABASES).toList();
  }

  /** By database, the tables that have one of the names. */
  private static Map<String, List<String>> namesakes(Client client, Set<String> names)
      throws TException {
    return readable(
            client,
            each -> each.thrift().get_table_meta(each.qualified("*"), anyOf(names), List.of()))
        .stream()
        .collect(
            Collectors.groupingBy(
                TableMeta::getDbName,
                TreeMap::new,
                Collectors.mapping(TableMeta::getTableName, Collectors.toList())));
  }

  /** A pattern, which the server makes part of a query; so only plain words go into it. */
  private static String anyOf(Collection<String> names) {
    String pattern =
        names.stream().filter(name -> name.matches("\\w+")).collect(Collectors.joining("|"));
    return pattern.isEmpty() ? "-" : pattern;
  }

  private static <T> List<T> readable(Client client, Connection.Request<List<T>> request)
      throws TException {
    try {
      return request.send(client);
    } catch (TException failure) {
      if (Connection.spoilsLine(failure)) {
        throw failure;
      }
      return List.of();
    }
  }
}
