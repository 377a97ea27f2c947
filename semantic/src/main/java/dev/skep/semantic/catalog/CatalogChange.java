package dev.skep.semantic.catalog;

import java.util.List;
import java.util.Optional;

/** One edit of a catalog. Each states an outcome, so that making it twice is harmless. */
public sealed interface CatalogChange {
  /**
   * Whatever must handle every kind of change is a visitor, so that a new kind fails to compile.
   */
  interface Visitor {
    void putDatabase(Database database);

    void dropDatabase(String name);

    void putTable(Table table);

    void renameTable(TableName from, TableName to);

    void dropTable(TableName name);

    void putPartitions(TableName table, List<Partition> partitions);

    void dropPartitions(TableName table, List<List<String>> values);

    void putFunction(StoredFunction function);

    void dropFunction(String database, String name);
  }

  void accept(Visitor visitor);

  /** The table that the change is about, by the name that it has before. */
  Optional<TableName> subject();

  /** Creates or replaces. */
  record PutDatabase(Database database) implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.putDatabase(database);
    }

    @Override
    public Optional<TableName> subject() {
      return Optional.empty();
    }
  }

  /** Its tables and functions have been dropped by earlier changes. */
  record DropDatabase(String name) implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.dropDatabase(name);
    }

    @Override
    public Optional<TableName> subject() {
      return Optional.empty();
    }
  }

  /** Creates or replaces, keeping the partitions. */
  record PutTable(Table table) implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.putTable(table);
    }

    @Override
    public Optional<TableName> subject() {
      return Optional.of(table.name());
    }
  }

  /** The partitions go along. Does nothing once {@code from} is gone. */
  record RenameTable(TableName from, TableName to) implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.renameTable(from, to);
    }

    @Override
    public Optional<TableName> subject() {
      return Optional.of(from);
    }
  }

  /** The partitions go too. */
  record DropTable(TableName name) implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.dropTable(name);
    }

    @Override
    public Optional<TableName> subject() {
      return Optional.of(name);
    }
  }

  /** Creates or replaces each. */
  record PutPartitions(TableName table, List<Partition> partitions) implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.putPartitions(table, partitions);
    }

    @Override
    public Optional<TableName> subject() {
      return Optional.of(table);
    }
  }

  record DropPartitions(TableName table, List<List<String>> values) implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.dropPartitions(table, values);
    }

    @Override
    public Optional<TableName> subject() {
      return Optional.of(table);
    }
  }

  /** Creates or replaces. */
  record PutFunction(StoredFunction function) implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.putFunction(function);
    }

    @Override
    public Optional<TableName> subject() {
      return Optional.empty();
    }
  }

  record DropFunction(String database, String name) implements CatalogChange {
    @Override
    public void accept(Visitor visitor) {
      visitor.dropFunction(database, name);
    }

    @Override
    public Optional<TableName> subject() {
      return Optional.empty();
    }
  }
}
