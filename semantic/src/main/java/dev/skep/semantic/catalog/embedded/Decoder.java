package dev.skep.semantic.catalog.embedded;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.StorageFormat;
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
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Reads what {@link Encoder} wrote. */
final class Decoder {
  private final ByteBuffer bytes;
  private final String warehouse;

  Decoder(String warehouse, byte[] bytes) {
    this.bytes = ByteBuffer.wrap(bytes);
    this.warehouse = warehouse;
    long version = number();
    if (version != Encoder.VERSION) {
      throw ErrorCode.CATALOG_FAILED.raise(
          "it holds a record of version " + version + ", which only a newer Skep can read");
    }
  }

  Database database() {
    return new Database(text(), flag() ? text() : null, location(), text(), properties());
  }

  StoredFunction function() {
    return new StoredFunction(text(), text(), text(), list(this::resource));
  }

  Table table() {
    TableName name = tableName();
    String kind = text();
    Materialization materialization = null;
    if (kind.equals(Materialization.TYPE)) {
      materialization = new Materialization(view(), flag(), list(this::tableName), text());
      kind = text();
    }
    return new Table(
        name,
        Table.Kind.valueOf(kind),
        layout().withLocation(location()),
        list(this::column),
        properties(),
        flag() ? view() : null,
        list(this::constraint),
        flag(),
        text(),
        Instant.ofEpochSecond(number()),
        materialization);
  }

  private View view() {
    return new View(text(), text(), texts());
  }

  Storage layout() {
    return new Storage(
        list(this::column),
        new StorageFormat(text(), text(), text(), properties()),
        "",
        flag() ? bucketing() : null);
  }

  Partition partition(List<String> values, Storage layout) {
    return new Partition(values, layout.withLocation(location()), properties());
  }

  List<CatalogChange> changes() {
    return list(this::change);
  }

  private CatalogChange change() {
    String tag = text();
    return switch (tag) {
      case "put database" -> new CatalogChange.PutDatabase(database());
      case "drop database" -> new CatalogChange.DropDatabase(text());
      case "put table" -> new CatalogChange.PutTable(table());
      case "rename table" -> new CatalogChange.RenameTable(tableName(), tableName());
      case "drop table" -> new CatalogChange.DropTable(tableName());
      case "put partitions" -> new CatalogChange.PutPartitions(tableName(), partitions());
      case "drop partitions" -> new CatalogChange.DropPartitions(tableName(), list(this::texts));
      case "put function" -> new CatalogChange.PutFunction(function());
      case "drop function" -> new CatalogChange.DropFunction(text(), text());
      default -> throw ErrorCode.CATALOG_FAILED.raise("the journal holds a change '" + tag + "'");
    };
  }

  private List<Partition> partitions() {
    List<Storage> layouts = list(this::layout);
    return list(() -> partition(texts(), layouts.get(count())));
  }

  private StoredFunction.Resource resource() {
    return new StoredFunction.Resource(text(), text());
  }

  private TableName tableName() {
    return new TableName(text(), text());
  }

  private Bucketing bucketing() {
    return new Bucketing(count(), texts(), list(() -> new Bucketing.Order(text(), flag())));
  }

  private Constraint constraint() {
    return new Constraint(
        text(),
        Constraint.Kind.valueOf(text()),
        texts(),
        flag(),
        flag(),
        flag() ? text() : null,
        flag() ? new Constraint.Parent(tableName(), texts()) : null);
  }

  private TableColumn column() {
    return new TableColumn(text(), type(), flag() ? text() : null);
  }

  private DataType type() {
    String tag = text();
    return switch (tag) {
      case "DECIMAL" -> new DecimalType(count(), count());
      case "CHAR" -> new CharType(count());
      case "VARCHAR" -> new VarcharType(count());
      case "ARRAY" -> new ArrayType(type());
      case "MAP" -> new MapType(type(), type());
      case "STRUCT" -> new StructType(list(() -> new Field(text(), type())));
      case "UNION" -> new UnionType(list(this::type));
      default -> PrimitiveType.valueOf(tag);
    };
  }

  private String location() {
    return flag() ? warehouse + text() : text();
  }

  private Map<String, String> properties() {
    Map<String, String> properties = new HashMap<>();
    for (int left = count(); left > 0; left--) {
      properties.put(text(), text());
    }
    return Map.copyOf(properties);
  }

  private List<String> texts() {
    return list(this::text);
  }

  private <T> List<T> list(Supplier<T> reader) {
    List<T> items = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      items.add(reader.get());
    }
    return List.copyOf(items);
  }

  private String text() {
    byte[] utf8 = new byte[count()];
    bytes.get(utf8);
    return new String(utf8, StandardCharsets.UTF_8);
  }

  private boolean flag() {
    return number() != 0;
  }

  private int count() {
    return Math.toIntExact(number());
  }

  private long number() {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes.get();
      number |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return number;
      }
    }
  }
}
