package dev.skep.semantic.catalog.embedded;

import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.type.VarcharType;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Constraint;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.Materialization;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.View;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes the catalog's records as bytes; {@link Decoder} mirrors it. Numbers are varints, text is
 * UTF-8 after its length, lists follow their size, and what may be absent follows a flag.
 */
final class Encoder {
  /** The first number of everything stored. */
  static final int VERSION = 1;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final String warehouse;

  private Encoder(String warehouse) {
    this.warehouse = warehouse;
  }

  static <T> byte[] encode(String warehouse, T value, BiConsumer<Encoder, T> writer) {
    Encoder encoder = new Encoder(warehouse);
    encoder.number(VERSION);
    writer.accept(encoder, value);
    return encoder.bytes.toByteArray();
  }

  void database(Database database) {
    text(database.name());
    optional(database.comment(), this::text);
    location(database.location());
    text(database.owner());
    properties(database.properties());
  }

  void function(StoredFunction function) {
    text(function.database());
    text(function.name());
    text(function.className());
    list(
        function.resources(),
        resource -> {
          text(resource.kind());
          text(resource.uri());
        });
  }

  void table(Table table) {
    tableName(table.name());
    Materialization materialization = table.materialization();
    if (materialization != null) {
      // In place of the kind, so that all other tables stay as earlier releases wrote them.
      text(Materialization.TYPE);
      view(materialization.query());
      flag(materialization.rewriteEnabled());
      list(materialization.sources(), this::tableName);
      text(materialization.snapshot());
    }
    text(table.kind().name());
    layout(table.storage());
    location(table.storage().location());
    list(table.partitionColumns(), this::column);
    properties(table.properties());
    optional(table.view(), this::view);
    list(table.constraints(), this::constraint);
    flag(table.temporary());
    text(table.owner());
    number(table.created().getEpochSecond());
  }

  /** A storage without its location: what many partitions have in common. */
  void layout(Storage storage) {
    list(storage.columns(), this::column);
    StorageFormat format = storage.format();
    text(format.serde());
    text(format.inputFormat());
    text(format.outputFormat());
    properties(format.properties());
    optional(storage.bucketing(), this::bucketing);
  }

  /** What a partition has beside its values and layout. */
  void partitionDetails(Partition partition) {
    location(partition.storage().location());
    properties(partition.properties());
  }

  void changes(List<CatalogChange> changes) {
    ChangeWriter writer = new ChangeWriter();
    list(changes, change -> change.accept(writer));
  }

  /** The distinct layouts, and then the partitions, each with the number of its layout. */
  private void partitions(List<Partition> partitions) {
    List<Storage> layouts =
        partitions.stream().map(each -> each.storage().withLocation("")).distinct().toList();
    list(layouts, this::layout);
    list(
        partitions,
        partition -> {
          texts(partition.values());
          number(layouts.indexOf(partition.storage().withLocation("")));
          partitionDetails(partition);
        });
  }

  private void tableName(TableName name) {
    text(name.database());
    text(name.table());
  }

  private void view(View view) {
    text(view.text());
    text(view.database());
    texts(view.queryColumns());
  }

  private void bucketing(Bucketing bucketing) {
    number(bucketing.count());
    texts(bucketing.columns());
    list(
        bucketing.order(),
        order -> {
          text(order.column());
          flag(order.ascending());
        });
  }

  private void constraint(Constraint constraint) {
    text(constraint.name());
    text(constraint.kind().name());
    texts(constraint.columns());
    flag(constraint.enabled());
    flag(constraint.rely());
    optional(constraint.expression(), this::text);
    optional(
        constraint.parent(),
        parent -> {
          tableName(parent.table());
          texts(parent.columns());
        });
  }

  private void column(TableColumn column) {
    field(new Field(column.name(), column.declaredType()));
    optional(column.comment(), this::text);
  }

  private void field(Field field) {
    text(field.name());
    type(field.type());
  }

  private void type(DataType type) {
    if (type instanceof PrimitiveType primitive) {
      text(primitive.name());
    } else if (type instanceof DecimalType decimal) {
      text("DECIMAL");
      number(decimal.precision());
      number(decimal.scale());
    } else if (type instanceof CharType fixed) {
      text("CHAR");
      number(fixed.length());
    } else if (type instanceof VarcharType varying) {
      text("VARCHAR");
      number(varying.length());
    } else if (type instanceof ArrayType array) {
      text("ARRAY");
      type(array.element());
    } else if (type instanceof MapType map) {
      text("MAP");
      type(map.key());
      type(map.value());
    } else if (type instanceof StructType struct) {
      text("STRUCT");
      list(struct.fields(), this::field);
    } else if (type instanceof UnionType union) {
      text("UNION");
      list(union.alternatives(), this::type);
    } else {
      throw new IllegalArgumentException("no encoding for the type " + type);
    }
  }

  /** Relative if it can be, so that a copy of a warehouse never reaches the original's files. */
  private void location(String location) {
    boolean inside = Locations.isWithin(location, warehouse);
    flag(inside);
    text(inside ? location.substring(warehouse.length()) : location);
  }

  private void properties(Map<String, String> properties) {
    number(properties.size());
    new TreeMap<>(properties)
        .forEach(
            (key, value) -> {
              text(key);
              text(value);
            });
  }

  private void texts(List<String> texts) {
    list(texts, this::text);
  }

  private <T> void list(List<T> items, Consumer<T> writer) {
    number(items.size());
    items.forEach(writer);
  }

  private <T> void optional(@Nullable T value, Consumer<T> writer) {
    flag(value != null);
    if (value != null) {
      writer.accept(value);
    }
  }

  private void text(String text) {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    number(utf8.length);
    bytes.writeBytes(utf8);
  }

  private void flag(boolean flag) {
    number(flag ? 1 : 0);
  }

  private void number(long number) {
    long rest = number;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      bytes.write((int) rest | 0x80);
    }
    bytes.write((int) rest);
  }

  /** A change is a tag and then its fields. */
  private final class ChangeWriter implements CatalogChange.Visitor {
    @Override
    public void putDatabase(Database database) {
      text("put database");
      database(database);
    }

    @Override
    public void dropDatabase(String name) {
      text("drop database");
      text(name);
    }

    @Override
    public void putTable(Table table) {
      text("put table");
      table(table);
    }

    @Override
    public void renameTable(TableName from, TableName to) {
      text("rename table");
      tableName(from);
      tableName(to);
    }

    @Override
    public void dropTable(TableName name) {
      text("drop table");
      tableName(name);
    }

    @Override
    public void putPartitions(TableName table, List<Partition> partitions) {
      text("put partitions");
      tableName(table);
      partitions(partitions);
    }

    @Override
    public void dropPartitions(TableName table, List<List<String>> values) {
      text("drop partitions");
      tableName(table);
      list(values, Encoder.this::texts);
    }

    @Override
    public void putFunction(StoredFunction function) {
      text("put function");
      function(function);
    }

    @Override
    public void dropFunction(String database, String name) {
      text("drop function");
      text(database);
      text(name);
    }
  }
}
