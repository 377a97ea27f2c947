package dev.skep.semantic.ddl.table;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.scan.LooseFiles;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.FormatClauses;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.PartitionTransform;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.ddl.clause.DdlSettings;
import dev.skep.semantic.ddl.clause.PartitionTransforms;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * STORED BY ICEBERG and PARTITIONED BY SPEC in one CREATE.
 *
 * @param model the table after LIKE
 */
public record IcebergClauses(AstNode statement, @Nullable Table model, AnalysisContext context) {
  private static final Set<String> FILE_FORMATS = Set.of("parquet", "orc", "avro");

  /** The table as it is, or else as the Iceberg table that the statement asks for. */
  public Table applyTo(Table plain) {
    if (!areWanted()) {
      refuse(AstKind.TOK_TABLEPARTCOLSBYSPEC, "PARTITIONED BY SPEC without STORED BY ICEBERG");
      if (IcebergRecord.is(plain)) {
        throw ErrorCode.INVALID_STATEMENT.at(
            statement.child(0).position(), "an Iceberg table needs STORED BY ICEBERG");
      }
      return plain;
    }
    refuse(AstKind.KW_TEMPORARY, "a temporary Iceberg table");
    refuse(AstKind.KW_TRANSACTIONAL, "TRANSACTIONAL for an Iceberg table");
    refuse(AstKind.TOK_ALTERTABLE_BUCKETS, "CLUSTERED BY for an Iceberg table (use a bucket SPEC)");
    refuse(AstKind.TOK_TABLESKEWED, "SKEWED BY for an Iceberg table");
    refuse(AstKind.TOK_TABLEROWFORMAT, "ROW FORMAT DELIMITED for an Iceberg table");
    refuse(AstKind.TOK_TABLEFILEFORMAT, "INPUTFORMAT for an Iceberg table");
    if (!plain.storage().format().serde().equals(IcebergRecord.FORMAT.serde())) {
      refuse(AstKind.TOK_TABLESERIALIZER, "another SerDe for an Iceberg table");
    }
    Map<String, String> properties = properties(plain);
    for (TableColumn column : plain.allColumns()) {
      if (!IcebergRecord.storable(column).equals(column)) {
        context
            .warnings()
            .add(
                "Iceberg stores tinyint and smallint as int, and char and varchar as string",
                () -> column.field().toString());
      }
    }
    Table placed = plain.withStorage(plain.storage().withLocation(location(plain)));
    return IcebergRecord.define(
        placed.withProperties(properties), transforms(plain), fileFormat(properties));
  }

  /**
   * Keeps a table of another layout out of the folder that a renamed Iceberg table still has, where
   * its first overwrite would delete that table.
   */
  Table apartFromOthers(Table table) {
    String usual = table.storage().location();
    return IcebergRecord.is(table) || table.temporary() || !holdsMetadata(usual)
        ? table
        : table.withStorage(table.storage().withLocation(usual + "-" + UUID.randomUUID()));
  }

  private boolean holdsMetadata(String location) {
    try {
      return new LooseFiles(context.settings())
          .dataFiles(Locations.child(location, "metadata")).stream()
              .anyMatch(file -> file.name().contains(".metadata.json"));
    } catch (SkepException reportedWhenTheFolderIsMade) {
      return false;
    }
  }

  private boolean areWanted() {
    Optional<AstNode> clause = statement.find(AstKind.TOK_STORAGEHANDLER);
    String handler;
    if (clause.isPresent()) {
      AstNode name = clause.get().child(0);
      handler = name.is(AstKind.StringLiteral) ? name.stringValue().strip() : name.text();
    } else if (statement.has(AstKind.TOK_TABLEROWFORMAT)
        || statement.has(AstKind.TOK_TABLESERIALIZER)
        || statement.has(AstKind.TOK_TABLEFILEFORMAT)
        || statement.has(AstKind.TOK_FILEFORMAT_GENERIC)
        || statement.has(AstKind.KW_TEMPORARY)) {
      return false;
    } else if (model != null) {
      return IcebergRecord.is(model);
    } else {
      handler = context.settings().get(DdlSettings.DEFAULT_HANDLER).strip();
      if (handler.isEmpty()) {
        return false;
      }
    }
    if (!handler.equalsIgnoreCase("iceberg") && !handler.equals(IcebergRecord.HANDLER)) {
      throw ErrorCode.UNSUPPORTED.at(
          clause.orElse(statement).position(), "the storage handler " + handler);
    }
    return true;
  }

  private Map<String, String> properties(Table plain) {
    Map<String, String> properties = new TreeMap<>();
    if (model != null && IcebergRecord.is(model)) {
      properties.putAll(model.properties());
      properties.keySet().removeIf(key -> !describesFiles(key));
    }
    statement
        .find(AstKind.TOK_STORAGEHANDLER)
        .ifPresent(
            clause -> properties.putAll(FormatClauses.propertiesIn(clause, context.settings())));
    properties.putAll(plain.properties());
    // Files that were there before the table go with it only if it says so.
    if (plain.storage().columns().isEmpty()
        || properties.containsKey(IcebergRecord.METADATA_LOCATION)) {
      properties.putIfAbsent(IcebergRecord.PURGE, "FALSE");
    }
    return properties;
  }

  /** What LIKE copies. Two tables must not share a folder for their files. */
  private static boolean describesFiles(String key) {
    return key.equals("format-version")
        || (key.startsWith("write.") && !key.endsWith(".path") && !key.endsWith("-location"));
  }

  private String fileFormat(Map<String, String> properties) {
    Optional<AstNode> clause = statement.find(AstKind.TOK_FILEFORMAT_GENERIC);
    String format =
        clause
            .map(named -> named.child(0).name().replaceFirst("(?<=orc|parquet|avro)file$", ""))
            .orElse(properties.getOrDefault(IcebergRecord.FILE_FORMAT, "parquet"))
            .toLowerCase(Locale.ROOT);
    String written =
        FormatClauses.propertiesIn(statement, context.settings())
            .getOrDefault(IcebergRecord.FILE_FORMAT, format);
    if (!FILE_FORMATS.contains(format)) {
      throw ErrorCode.UNSUPPORTED.at(
          clause.orElse(statement).position(), "an Iceberg table stored as " + format);
    } else if (!written.equalsIgnoreCase(format)) {
      throw ErrorCode.INVALID_STATEMENT.at(
          clause.orElse(statement).position(),
          "STORED AS contradicts the property " + IcebergRecord.FILE_FORMAT);
    }
    return format;
  }

  private List<PartitionTransform> transforms(Table plain) {
    Optional<AstNode> spec = statement.find(AstKind.TOK_TABLEPARTCOLSBYSPEC);
    if (spec.isPresent()) {
      refuse(AstKind.TOK_TABLEPARTCOLS, "PARTITIONED BY beside PARTITIONED BY SPEC");
      refuse(AstKind.TOK_TABLEPARTCOLNAMES, "PARTITIONED BY beside PARTITIONED BY SPEC");
      return PartitionTransforms.parse(spec.get(), plain.allColumns());
    } else if (model != null && !plain.isPartitioned()) {
      return IcebergRecord.partitioning(model);
    }
    return plain.partitionColumnNames().stream().map(PartitionTransform::identity).toList();
  }

  /**
   * A renamed or dropped table may have left its files at the usual place. In a shared folder, each
   * table would take the other's files for orphans.
   */
  private String location(Table plain) {
    String usual = plain.storage().location();
    return statement.has(AstKind.TOK_TABLELOCATION)
            || plain.properties().containsKey(IcebergRecord.CATALOG)
            || new LooseFiles(context.settings()).matches(usual).isEmpty()
        ? usual
        : usual + "-" + UUID.randomUUID();
  }

  private void refuse(AstKind kind, String what) {
    statement
        .find(kind)
        .ifPresent(
            clause -> {
              throw ErrorCode.UNSUPPORTED.at(clause.position(), what);
            });
  }
}
